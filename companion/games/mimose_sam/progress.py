"""What Mimose & Sam remembers: how fast the box is as each table's thief."""

from typing import Self

from msgspec.structs import replace

from companion.games.game import Progress
from companion.games.lineup import team_of
from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import TOP_LEVEL, Chase
from companion.games.staircase import Standing


class Levels(Progress, frozen=True):
    """By the detectives' colours, such as "red,green"."""

    levels: dict[str, Standing] = {}

    def after(self, chase: Chase) -> Self:
        standing = rules.next_standing(chase)
        if not standing:
            return self
        return replace(self, levels=self.levels | {team_of(chase.detectives): standing})

    def describe(self) -> list[str]:
        return [
            f"the thief against {team}: level {standing.within(TOP_LEVEL).level} of {TOP_LEVEL}"
            for team, standing in sorted(self.levels.items())
        ]

    def faults(self) -> list[str]:
        return [
            f"the thief against {team} is at level {standing.level}, and there are {TOP_LEVEL}"
            for team, standing in self.levels.items()
            if standing != standing.within(TOP_LEVEL)
        ]
