"""What Mia London remembers: the careers."""

from typing import Any, Self

from msgspec.structs import replace

from companion.games.game import Progress
from companion.games.mia_london import career, rules
from companion.games.mia_london.case import Case


class Careers(Progress, frozen=True):
    """Each team's rung, by its colours: "red" or "red,green"."""

    careers: dict[str, int] = {}

    def after(self, case: Case) -> Self:
        if case.rung is None:
            return self
        rung = career.climb(case.rung, rules.scores(case).values())
        return replace(self, careers=self.careers | {",".join(case.players): rung})

    def describe(self) -> list[str]:
        rungs = {team: career.on_the_ladder(rung) for team, rung in sorted(self.careers.items())}
        return [
            f"career of {team}: rank {rung + 1} of {len(career.LADDER)}, "
            f"{career.LADDER[rung].cards} cards at {career.LADDER[rung].pace} s"
            for team, rung in rungs.items()
        ]

    def faults(self) -> list[str]:
        return [
            f"the career of {team} is at rank {rung + 1}, and there are {len(career.LADDER)}"
            for team, rung in self.careers.items()
            if rung != career.on_the_ladder(rung)
        ]


def from_version_1(records: dict[str, Any]) -> dict[str, Any]:
    return {"careers": records.pop("careers", {})}
