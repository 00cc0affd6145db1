"""Each for themselves, or all together."""

from msgspec.structs import replace

from companion.games.lineup import Flag, Lineup, Seating
from companion.games.mia_london.case import Case
from companion.games.mia_london.events import CaseStart
from companion.table.buttons import GREEN, RED, WHITE
from companion.table.events import Start
from companion.table.line import Line
from companion.table.table import Table


def _choose(lineup: Lineup, table: Table) -> Lineup:
    if len(lineup.players) > 1:
        choices = {RED: "leader", GREEN: "players", WHITE: "go-on"}
        if (
            table.choose(
                "lobby.together", choices, Line("mia.pick_together"), more=[Line("lobby.usual")]
            )
            is GREEN
        ):
            return replace(lineup, choices={"together": True})
    return lineup


def _start(lineup: Lineup, case: Case) -> Start:
    target = case.target.level if case.target else None
    return CaseStart(lineup.game, lineup.mode, lineup.players, target)


SEATING = Seating(
    (Flag("together", "play as one team"),),
    choose=_choose,
    start_event=_start,
    first_case=lambda lineup: lineup,  # with booklets, each for themselves
)
