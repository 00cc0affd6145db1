from collections.abc import Sequence

from companion.table.buttons import Button


class Line:
    """Something to say: the id of a line in the script, and the values of its slots.

    `own` is the owner's text to say in its place, provided that it can be voiced in time.
    """

    __slots__ = ("id", "own", "slots")

    def __init__(self, id: str, *, own: str | None = None, **slots: object) -> None:  # noqa: A002
        self.id = id
        self.own = own
        self.slots = slots


def naming(line_id: str, players: Sequence[Button]) -> Line:
    """A sentence about one player or several: the script has a `_one` and a `_many` form."""
    if len(players) == 1:
        return Line(f"{line_id}_one", player=players[0])
    return Line(f"{line_id}_many", players=tuple(players))
