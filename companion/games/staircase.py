"""A difficulty that follows the table: up after two wins in a row, and down after a loss.

Whatever the players and the board, that settles where they win about seven games in ten.
"""

from typing import Self

from companion.games.facts import Frozen


class Standing(Frozen, frozen=True):
    """A table's level, counted from 1."""

    level: int = 1
    won_last: bool = False  # and at this level

    def after(self, *, won: bool, top: int) -> Self:
        if won and not self.won_last:
            return type(self)(self.level, won_last=True)
        return type(self)(self.level + (1 if won else -1)).within(top)

    def within(self, top: int) -> Self:
        return type(self)(min(max(self.level, 1), top), self.won_last)
