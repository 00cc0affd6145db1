"""What the table needs from the world. Lamps, captions and the window just listen to events."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from companion.table.buttons import Button
from companion.table.effects import Effect
from companion.table.events import Speaking
from companion.table.line import Line

CLIP_GAP = 0.15  # seconds of silence before each clip


class Edge(NamedTuple):
    """A contact closing or opening, bounce and all."""

    source: tuple[str, int]  # the panel, as "gpio" or "usb PORT", and its number for the contact
    button: Button | None  # None for a contact that stands for no button
    down: bool
    t: float
    at_start: bool = False  # found already down when the panel was opened


class Speech(NamedTuple):
    """Clips that are ready to play, with their caption."""

    text: str
    clips: tuple[Path, ...]
    seconds: float
    pauses: tuple[float, ...] = ()  # after each clip
    speakers: tuple[Speaking, ...] = ()


class Inputs(Protocol):
    """The clock and the panels."""

    def now(self) -> float: ...

    def stalled(self) -> float:
        """The seconds so far for which the program has not run. Ask after every wait."""

    def wait(self, until: float) -> list[Edge]:
        """Block until there are edges or the time has come. May return early with none."""


class Speaker(Protocol):
    """Plays speech, effects and music."""

    music_allowed: bool

    @property
    def lost(self) -> bool:
        """True while nobody could follow the game, so that play must hold."""

    def speak(self, speech: Speech) -> None: ...

    def hush(self) -> None: ...

    def play(self, effect: Effect) -> None: ...

    def music(self, *, on: bool, tension: int = 0) -> None: ...

    def set_volume(self, level: int) -> None: ...


class Utterance(Protocol):
    """Lines on their way to becoming speech."""

    def ready(self) -> bool:
        """False while waiting a little longer would give better speech."""

    def speech(self, within: float = ...) -> Speech:
        """The best that can be said right now, with no family's recording longer than `within`."""


class Voice(Protocol):
    """Turns lines into speech."""

    def prepare(self, lines: Sequence[Line]) -> Utterance: ...

    def has(self, line: Line) -> bool:
        """Whether the script has that line."""

    def is_owners(self, line: Line) -> bool:
        """Whether the owner has reworded or recorded it."""

    def seconds(self, lines: Sequence[Line]) -> float:
        """About how long they would take, if they were said next."""
