"""Mimose & Sam's own events. See docs/commands.md."""

from typing import Literal

from companion.games.thief import StartWithThief
from companion.table.buttons import Button
from companion.table.events import Ask, Event


class ChaseStart(StartWithThief, frozen=True, tag="start"):
    """With a `level`, the thief is the box."""

    level: int | None = None


class AskInChase(Ask, frozen=True, tag="ask"):
    """A prompt about a pawn, a die or the box's fruit, or a first case's check."""

    pawn: int | None = None
    die: int | None = None
    ripe: int | None = None
    about: str | None = None


class Roll(Event, frozen=True):
    """The box has rolled."""

    side: Literal["thief", "detectives"]
    dice: tuple[int, ...]


class Move(Event, frozen=True):
    """A pawn is to move."""

    player: Button
    pawn: int
    spaces: int | None


class Share(Event, frozen=True):
    """Who has each die so far, in the order of the roll."""

    players: tuple[Button, ...]
    pawns: tuple[int, ...]


class Clue(Event, frozen=True):
    """The box answers a question."""

    answer: bool
