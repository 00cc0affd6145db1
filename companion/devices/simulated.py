"""No devices at all: a virtual clock, and presses that arrive as lines of text."""

import logging
import math
from collections import deque
from collections.abc import Callable

import msgspec

from companion.table.buttons import Button
from companion.table.effects import Effect
from companion.table.events import Ask, Close, Event, Listener
from companion.table.interruptions import Quit
from companion.table.ports import Edge, Speech
from companion.voice.clips import Clip, unvoiced

LONGEST_WAIT = 86_400
_THINKING = 1.0
_TAP = 0.05

log = logging.getLogger(__name__)


class VirtualRoom:
    """The clock, the speaker and the synthesiser. Time jumps to whatever happens next."""

    lost = False
    responsive = True
    music_allowed = True

    def __init__(self) -> None:
        self.edges: deque[Edge] = deque()
        self.silent_at = 0.0
        self._now = self._stalled = 0.0

    def now(self) -> float:
        return self._now

    def stalled(self) -> float:
        return self._stalled

    def stall(self, seconds: float) -> None:
        self._now += seconds
        self._stalled += seconds

    def wait(self, until: float) -> list[Edge]:
        if self.edges and self.edges[0].t <= until:
            self._now = max(self._now, self.edges[0].t)
            return [self.edges.popleft()]
        self._now = max(self._now, until)
        return []

    def tap(self, button: Button, at: float) -> None:
        source = ("simulated", list(Button).index(button))
        self.edges += [
            Edge(source, button, down=True, t=at),
            Edge(source, button, False, at + _TAP),
        ]

    def speak(self, speech: Speech) -> None:
        self.silent_at = self._now + speech.seconds

    def hush(self) -> None:
        self.silent_at = min(self.silent_at, self._now)

    def clip(self, text: str, voice: str, *, urgent: bool) -> Clip:
        return unvoiced(text)

    def play(self, effect: Effect) -> None: ...

    def music(self, *, on: bool, tension: int = 0) -> None: ...

    def set_volume(self, level: int) -> None: ...


class Simulation(VirtualRoom):
    """Shows every event, and reads one line after each ask. An empty string is the end."""

    def __init__(self, read_line: Callable[[], str], show: Listener) -> None:
        super().__init__()
        self._read_line = read_line
        self._show = show
        self._open: Ask | None = None
        self._owed_a_line = False
        self._ask_again_at = math.inf

    def show(self, event: Event) -> None:
        self._show(event)
        if isinstance(event, Ask | Close):
            self._open = event if isinstance(event, Ask) else None
            self._owed_a_line = self._open is not None
            self._ask_again_at = math.inf
            if self.edges and self.edges[0].down:  # meant for a prompt whose time ran out
                self.edges.clear()

    def wait(self, until: float) -> list[Edge]:
        while self._open and (self._owed_a_line or self._ask_again_at < until):
            if not self._owed_a_line:
                self._now = max(self._now, self._ask_again_at)
                self.show(msgspec.structs.replace(self._open, t=round(self._now, 3)))
            self._owed_a_line = False
            self._obey(self._read_line())
        return super().wait(until)

    def _obey(self, line: str) -> None:
        if not line:
            raise Quit
        prompt_ends = max(self._now, self.silent_at)
        match line.lstrip("\ufeff").lower().split():
            case [name] if name in list(Button):
                self.tap(Button(name), at=prompt_ends + _THINKING)
            case ["wait", seconds] if 0 <= _number(seconds) <= LONGEST_WAIT:
                self._ask_again_at = prompt_ends + float(seconds)
            case _:
                expected = f"{', '.join(Button)}, or wait SECONDS (up to {LONGEST_WAIT})"
                log.warning("unknown line %r; expected %s", line.strip()[:80], expected)
                self._ask_again_at = -math.inf


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan
