"""A panel for a laptop or SSH: captions, with a row of buttons that light up beneath them."""

import contextlib
import os
import re
import shutil
import sys
import termios
import textwrap
import threading
import time
import tty

from companion.devices.buttons.keyboards import Keyboards
from companion.devices.screen.captions import unbreakable
from companion.devices.screen.keys import KEYS, LABELS
from companion.devices.switchboard import Switchboard
from companion.table.buttons import MENU, Button
from companion.table.events import Ask, Event, Lamps, Say
from companion.table.ports import Edge

assert sys.platform != "win32"  # so mypy refuses an import of this on the portable path

_KEYSTROKE = re.compile(r"\x1b[\[O][0-9;]*.?|\x1b[^\x1b]|.", re.DOTALL)  # an arrow key is not Esc
_TAP = 0.02  # a terminal never tells when a key is let go
_BACKGROUNDS = dict(zip(Button, (41, 43, 42, 44, 47, 45), strict=True))
_CLEAR_LINE = "\r\x1b[K"
_FULL_ROW = 66  # columns


class TerminalPanel:
    """Reads keys from standard input, and prints captions and lamps."""

    def __init__(self, board: Switchboard, keyboards: Keyboards | None) -> None:
        self._board = board
        # On the machine's own console, a key that `keyboards` reads would arrive twice.
        on_the_console = os.isatty(0) and re.fullmatch(r"/dev/tty\d+", os.ttyname(0))
        self._same_keys = keyboards if on_the_console else None
        self._lit: tuple[Button, ...] = ()
        self._live = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
        self._modes = termios.tcgetattr(0) if os.isatty(0) else None
        if self._modes:
            tty.setcbreak(0)
        threading.Thread(target=self._read_keys, daemon=True).start()
        self._write("Keys: 1 2 3 4 the players, 5 or Space go on, M menu, Ctrl-C quit.\n\n")

    def show(self, event: Event) -> None:
        match event:
            case Say(text=text):
                width = min(shutil.get_terminal_size().columns - 3, 100)
                lines = textwrap.wrap(unbreakable(text), max(width, 20))
                self._write("\n  ".join(lines).replace("\N{NO-BREAK SPACE}", " ") + "\n")
            case Lamps(lit=lit):
                self._lit = lit
                self._write("")
            case Ask(buttons=buttons) if not self._live:
                self._write(" ".join(f"[{LABELS[button]} {button}]" for button in buttons) + "\n")

    def close(self) -> None:
        if self._live:
            self._live = False
            self._write(_CLEAR_LINE)
        if self._modes:
            with contextlib.suppress(termios.error):
                termios.tcsetattr(0, termios.TCSAFLUSH, self._modes)

    def _write(self, text: str) -> None:
        if self._live:
            text = _CLEAR_LINE + text + " ".join(map(self._draw, Button))
        try:
            sys.stdout.write(text)
            sys.stdout.flush()
        except OSError:  # the terminal has gone
            self._board.stop()

    def _draw(self, button: Button) -> str:
        roomy = shutil.get_terminal_size().columns >= _FULL_ROW
        label = f"{LABELS[button]} {button}" if roomy else LABELS[button]
        lit = button in self._lit
        if os.environ.get("NO_COLOR"):
            return f"[{label}]" if lit else f" {label} "
        colour = _BACKGROUNDS[button]
        if lit:
            return f"\x1b[{colour};30m[{label}]\x1b[0m"
        return f"\x1b[{colour - 10}{'' if button is MENU else ';2'}m {label} \x1b[0m"

    def _read_keys(self) -> None:
        with contextlib.suppress(OSError):
            while typed := os.read(0, 64):
                for key in _KEYSTROKE.findall(typed.decode(errors="replace")):
                    if button := KEYS.get(key.lower()):
                        self._tap(button)
        self._board.stop()

    def _tap(self, button: Button) -> None:
        if self._same_keys and self._same_keys.present:
            return
        source = ("terminal", list(Button).index(button))
        for down in (True, False):
            self._board.post(Edge(source, button, down, self._board.now()))
            time.sleep(_TAP)
