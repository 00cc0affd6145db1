"""What Mia London remembers: each player's rank and first games, and each table's target."""

from typing import Self

from companion.games.game import Progress
from companion.games.mia_london import career, rules
from companion.games.mia_london.case import ACCESSORIES, Case
from companion.games.staircase import Standing
from companion.table.buttons import COLOURS, Button


class Careers(Progress, frozen=True):
    """Rungs count from 0. A target's key is its mode and team, such as "by-ear/red,green"."""

    rungs: dict[Button, int] = {}
    targets: dict[str, Standing] = {}
    # The games with real cards, only for those who had a first case.
    games_since_first: dict[Button, int] = {}

    def after(self, case: Case) -> Self:
        rungs = rules.next_rungs(case)
        if case.team_career and not case.alone:  # a team's fall is nobody's own
            rungs = {p: max(rung, self.rungs.get(p, 0)) for p, rung in rungs.items()}
        target = rules.next_target(case)
        targets = {rules.target_key(case.mode, case.players): target} if target else {}
        games = dict(self.games_since_first)
        for player in case.players:
            if case.first_case or case.clue.sorted_to:  # or one that format version 4 saved
                games[player] = 0
            elif player in games and not case.by_ear:
                games[player] += 1
        return type(self)(self.rungs | rungs, self.targets | targets, games)

    def ranks(self) -> dict[Button, int]:
        return {p: career.on_the_ladder(self.rungs[p]) for p in COLOURS if p in self.rungs}

    def describe(self) -> list[str]:
        return [
            f"career of {player}: rank {rung + 1} of {len(career.LADDER)}, "
            f"{career.LADDER[rung].cards} cards at {career.LADDER[rung].pace} s"
            for player, rung in self.ranks().items()
        ] + [
            f"target together in {key}: {target.within(_most(key)).level} of {_most(key)}"
            for key, target in sorted(self.targets.items())
        ]

    def faults(self) -> list[str]:
        return [
            f"the career of {player} is at rank {rung + 1}, and there are {len(career.LADDER)}"
            for player, rung in self.rungs.items()
            if rung != career.on_the_ladder(rung)
        ] + [
            f"the target in {key} is {target.level}, and there are {_most(key)} answers"
            for key, target in self.targets.items()
            if target != target.within(_most(key))
        ]


def _most(key: str) -> int:
    return len(ACCESSORIES) * len(key.split(","))
