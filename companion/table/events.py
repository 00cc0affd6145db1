"""The one stream that captions, lamps, the window and `--events` all read. See docs/commands.md."""

from collections.abc import Callable

import msgspec

from companion.table.buttons import Button
from companion.table.effects import Effect


class Event(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event", tag=str.lower
):
    """Something that happened. A game adds fields by subclassing with the same `tag`."""

    t: float = -1.0  # the loop stamps the real time as it emits


class Speaking(msgspec.Struct, frozen=True):
    """A character speaks, from and until these seconds into the speech."""

    voice: str
    name: str
    start: float
    end: float


class Say(Event, frozen=True):
    """Speech begins."""

    text: str
    seconds: float
    speakers: tuple[Speaking, ...] = ()  # the narrator has the rest


class Ask(Event, frozen=True):
    """A prompt goes live."""

    id: str
    buttons: tuple[Button, ...]
    player: Button | None = None
    choices: dict[Button, str] | None = None  # in the lobby, what each button stands for


class Lesson(Event, frozen=True):
    """A rule is taught in the prompt that follows."""

    rule: str


class Close(Event, frozen=True):
    """The open prompt was answered, timed out or paused. It never tells how."""

    id: str


class Lamps(Event, frozen=True):
    """The lamps change."""

    lit: tuple[Button, ...]


class Sound(Event, frozen=True):
    """An effect plays."""

    name: Effect


class Start(Event, frozen=True):
    """A game begins or is taken up again."""

    game: str
    mode: str
    players: tuple[Button, ...]


class Chapter(Event, frozen=True):
    """A chapter of a game's casebook opens."""

    game: str
    number: int


class Surprise(Event, frozen=True):
    """A surprise is offered."""

    name: str


class Score(Event, frozen=True):
    """The scores so far, from what is already revealed."""

    scores: dict[Button, int]


class Result(Event, frozen=True):
    """The game is over."""

    winners: tuple[Button, ...]
    scores: dict[Button, int] | None = None


class Goodnight(Event, frozen=True):
    """A limit was reached, and the box switches off."""


Listener = Callable[[Event], None]


def as_json(event: Event) -> bytes:
    return msgspec.json.encode(event) + b"\n"
