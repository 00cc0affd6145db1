"""The detective's career: a ladder of deals that grows with the child."""

from collections.abc import Collection
from typing import NamedTuple


class Rung(NamedTuple):
    """The size and speed of a deal."""

    cards: int
    pace: float


LADDER = (
    Rung(5, 3.0),
    Rung(5, 2.0),
    Rung(7, 3.0),
    Rung(7, 2.0),
    Rung(9, 2.6),
    Rung(9, 2.0),
    Rung(9, 1.7),
    Rung(9, 1.5),
    Rung(9, 1.3),
    Rung(9, 1.1),
)
TOP = len(LADDER) - 1
PAR = 3


def climb(rung: int, scores: Collection[int]) -> int:
    """Up above par and down below it, one rung at most, so players settle at three in four."""
    lead = sum(scores) - PAR * len(scores)
    return on_the_ladder(rung + (lead > 0) - (lead < 0))


def on_the_ladder(rung: int) -> int:
    return min(max(rung, 0), TOP)
