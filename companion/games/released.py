"""Names from the recipes of earlier releases, which the two games no longer use."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from companion.games import casebook
from companion.games.game import Outcome
from companion.games.lineup import team_of
from companion.table.buttons import Button
from companion.table.line import Line
from companion.table.table import Table

_TEAM_RUNGS = "team_rungs"  # beside a game's own progress in the records


class ReleasedTable(Table):
    """The table that the host gives to every game, so that an older game finds its verbs."""

    explain = Table.preface
    tell_opening = casebook.tell_opening
    tell_ending = casebook.tell_ending

    def teach(self, role: str, players: Collection[Button], *lines: Line) -> None:
        if self.coach.is_first_game_with(role, players):
            self.coach.learn(role, players)
            self.preface(*(line for line in lines if line.id not in self.told))
            self.told.update(line.id for line in lines)

    def tip(self, *tips: Line) -> None:
        for tip in tips:
            self.teach(tip.id, self.coach.players, tip)

    def step(self, *lines: Line) -> None:
        if lines:
            self.go_on("lesson", *lines, Line("box.go_on"))


def first_options(settings: Any, progress: Mapping[str, Any], players: Iterable[Button]) -> Any:  # noqa: ANN401
    """`die`, `card_names` and `rung`, which every game was once given in its `Options`."""
    cards = settings.cards
    return {
        "die": settings.mimose.die,
        "card_names": {deck: getattr(cards, deck) for deck in cards.__struct_fields__},
        "rung": max(progress.get(_TEAM_RUNGS, {}).get(team_of(players), 0), 0),
    }


def with_rung(progress: dict[str, Any], players: Iterable[Button], outcome: Outcome) -> Any:  # noqa: ANN401
    """Keeps `Outcome.rung`, which comes back as the same players' `Options.rung`."""
    if (rung := outcome.rung) is None:
        return progress
    return progress | {_TEAM_RUNGS: progress.get(_TEAM_RUNGS, {}) | {team_of(players): rung}}
