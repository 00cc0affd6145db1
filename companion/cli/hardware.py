"""Opening the real devices, in the order that gets the first sound out soonest."""

import contextlib
import functools
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from companion.cli.assembly import assemble
from companion.cli.flags import UsageError
from companion.devices.sdl import Sdl
from companion.devices.sound.sound_output import SoundOutput
from companion.devices.sound.speaker import MixerSpeaker
from companion.devices.switchboard import Switchboard
from companion.devices.system import memory, power, systemd
from companion.family import Household, open_recordings
from companion.host.context import Context
from companion.operating_system import STOP_SIGNALS
from companion.problem import Problem
from companion.table.events import Listener
from companion.voice.synthesis import Pyttsx3

_SOUND_CHECK_LASTS = 10  # seconds
_HAS_TERMINAL = sys.platform != "win32"

log = logging.getLogger(__name__)


def panels_at_hand() -> list[str]:
    service = systemd.is_the_service()
    pins = service or "GPIOZERO_PIN_FACTORY" in os.environ or _is_a_pi()
    desktop = _on_a_desktop()
    present = {
        "gpio": pins,
        "usb": True,
        "window": desktop and not service,
        "terminal": _HAS_TERMINAL and not service and (os.isatty(0) or not (pins or desktop)),
    }
    return [panel for panel, there in present.items() if there]


@contextlib.contextmanager
def with_real_devices(
    home: Household, *, asked: Sequence[str], seed: int, listeners: Sequence[Listener]
) -> Iterator[Context]:
    if "terminal" in asked and not _HAS_TERMINAL:
        raise UsageError("--panel terminal: on Windows, use the window")
    with contextlib.ExitStack() as stack:
        board = Switchboard()
        for number in STOP_SIGNALS:
            stack.callback(signal.signal, number, signal.signal(number, lambda *_: board.stop()))

        panels = set(asked or panels_at_hand())
        sdl = stack.enter_context(contextlib.closing(Sdl(want_window="window" in panels)))
        board.chores += [sdl.pump, systemd.Watchdog(board.now).feed]
        if "window" in panels and not sdl.has_screen:
            if asked:
                raise UsageError("--panel window: there is no screen to open a window on")
            panels = panels - {"window"} | (set() if "gpio" in panels else {"terminal"})

        speaker = _open_speaker(stack, home, board, sdl, captioned=bool(panels - {"gpio", "usb"}))
        listeners = [*listeners, *_open_panels(stack, home, board, sdl, panels)]
        memory.return_sound_buffers()
        voice = stack.enter_context(contextlib.closing(Pyttsx3(home.paths.speech_cache)))
        yield assemble(
            home,
            inputs=board,
            speaker=speaker,
            synthesiser=voice,
            family=open_recordings(home, home.paths.recordings_cache),
            listeners=listeners,
            seed=seed,
            in_use=_watch_for_other_users(stack),
        )


def _watch_for_other_users(stack: contextlib.ExitStack) -> Callable[[], bool]:
    if sys.platform == "linux" and systemd.is_the_service():
        from companion.devices.system.mice import Mice

        mice = stack.enter_context(contextlib.closing(Mice()))
        return lambda: mice.moved() or power.is_in_use()
    return lambda: False


def _open_speaker(
    stack: contextlib.ExitStack, home: Household, board: Switchboard, sdl: Sdl, *, captioned: bool
) -> MixerSpeaker:
    audio = home.settings.audio
    output = stack.enter_context(contextlib.closing(SoundOutput(audio, board.now)))
    speaker = MixerSpeaker(output, volume=audio.volume, captioned=captioned)

    @functools.lru_cache(maxsize=1)  # reading the card's mixer runs a program
    def check_sound(*_occasion: object) -> list[Problem]:
        from companion.health.devices import sound_in_use  # only the page asks for it

        return list(sound_in_use(output, home.settings.audio))

    output.on_open.append(lambda: home.problems.extend(output.faults()))
    home.device_checks.append(
        lambda: check_sound(board.now() // _SOUND_CHECK_LASTS, output.is_open)
    )
    output.check()
    if not output.is_open:
        outcome = "playing on with captions" if captioned else "waiting for one"
        log.warning("no sound device (%s); %s", output.error, outcome)
    sdl.handlers.append(output.handle)
    board.chores += [output.check, speaker.swell_music]
    return speaker


def _open_panels(
    stack: contextlib.ExitStack, home: Household, board: Switchboard, sdl: Sdl, panels: set[str]
) -> Iterator[Listener]:
    keyboards = None
    # a panel that is not in use costs no time and no memory
    if "gpio" in panels:
        from companion.devices.buttons.gpio import GpioPanel

        pins = stack.enter_context(
            contextlib.closing(GpioPanel(board, home.settings, home.problems))
        )
        board.chores.append(pins.retry)
        home.device_checks.append(pins.faults)
        yield pins.show
    if "usb" in panels:
        from companion.devices.buttons.keyboards import Keyboards
        from companion.devices.buttons.usb import Joysticks, UsbContacts

        contacts = UsbContacts(
            board, lambda: home.preferences.usb or {}, lambda: home.preferences.usb_ports or {}
        )
        sdl.handlers.append(Joysticks(board, contacts).handle)
        if not sdl.has_screen and not _on_a_desktop():  # there, keys are for the focused window
            keyboards = stack.enter_context(contextlib.closing(Keyboards(board, contacts)))
            board.chores.append(keyboards.poll)
    if "window" in panels:
        from companion.devices.screen.window.panel import WindowPanel

        window = WindowPanel(board, home.players, lambda: home.settings.language)
        sdl.handlers.append(window.handle)
        board.chores.append(window.redraw)
        yield window.show
    if sys.platform != "win32" and "terminal" in panels:
        from companion.devices.screen.terminal import TerminalPanel

        yield stack.enter_context(contextlib.closing(TerminalPanel(board, keyboards))).show


def _on_a_desktop() -> bool:
    return bool(sys.platform != "linux" or os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY"))


def _is_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in Path("/proc/device-tree/model").read_bytes()
    except OSError:
        return False
