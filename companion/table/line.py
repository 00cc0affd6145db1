from collections.abc import Sequence
from typing import NamedTuple

from companion.table.buttons import Button


class Name(NamedTuple):
    """What a child or a card is called."""

    text: str
    spelling: str = ""  # what the voice is given in place of `text`
    child: str = ""  # her id, since two children may share a name and not a recording

    @property
    def key(self) -> str:
        """What its recording is found by."""
        return f"child/{self.child}" if self.child else self.text


class Line:
    """Something to say: the id of a line in the script, and the values of its slots.

    `own` is the owner's text to say in its place, provided that it can be voiced in time.
    """

    __slots__ = ("id", "own", "slots")

    def __init__(self, id: str, *, own: Name | str | None = None, **slots: object) -> None:  # noqa: A002
        self.id = id
        self.own = Name(own) if isinstance(own, str) else own
        self.slots = slots


def naming(line_id: str, players: Sequence[Button]) -> Line:
    """A sentence about one player or several: the script has a `_one` and a `_many` form."""
    if len(players) == 1:
        return Line(f"{line_id}_one", player=players[0])
    return Line(f"{line_id}_many", players=tuple(players))
