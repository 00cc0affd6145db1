"""The one stream that captions, lamps, the window and `--events` all read. See docs/commands.md."""

from collections.abc import Callable
from typing import Literal

import msgspec

from companion.table.buttons import Button
from companion.table.effects import Effect


class Event(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event", tag=str.lower
):
    t: float = -1.0  # the loop stamps the real time as it emits


class Say(Event, frozen=True):
    text: str
    seconds: float


class Ask(Event, frozen=True):
    id: str
    buttons: tuple[Button, ...]
    accessory: str | None = None
    player: Button | None = None
    pawn: int | None = None
    die: int | None = None


class Close(Event, frozen=True):
    """The open prompt was answered, timed out or paused. It never tells how."""

    id: str


class Lamps(Event, frozen=True):
    lit: tuple[Button, ...]


class Sound(Event, frozen=True):
    name: Effect


class Start(Event, frozen=True):
    """A game begins or is taken up again."""

    game: str
    mode: str
    players: tuple[Button, ...]
    thief: Button | None = None


class Card(Event, frozen=True):
    accessory: str
    number: int
    pile: int
    face: Button | None = None


class Roll(Event, frozen=True):
    side: Literal["thief", "detectives"]
    dice: tuple[int, ...]


class Move(Event, frozen=True):
    player: Button
    pawn: int
    spaces: int | None


class Score(Event, frozen=True):
    """The scores so far, from the clues that are already revealed."""

    scores: dict[Button, int]


class Result(Event, frozen=True):
    winners: tuple[Button, ...]
    scores: dict[Button, int] | None = None


Listener = Callable[[Event], None]


def as_json(event: Event) -> bytes:
    return msgspec.json.encode(event) + b"\n"
