"""Mimose & Sam's own events. See docs/commands.md."""

from typing import Literal

from companion.table.buttons import Button
from companion.table.events import Ask, Event


class AskInChase(Ask, frozen=True, tag="ask"):
    """A prompt about one pawn or one die."""

    pawn: int | None = None
    die: int | None = None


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
