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
        question, more = Line("mia.pick_together"), [Line("lobby.usual")]
        if table.choose("lobby.together", choices, question, more=more) is GREEN:
            return _together(lineup)
    return lineup


def _together(lineup: Lineup) -> Lineup:
    return replace(lineup, choices={"together": True})


def _start(lineup: Lineup, case: Case) -> Start:
    target = case.target.level if case.target else None
    return CaseStart(lineup.game, lineup.mode, lineup.players, target)


SEATING = Seating(
    (Flag("together", "play as one team"),),
    choose=_choose,
    start_event=_start,
    first_case=lambda lineup: lineup,  # with booklets
    together=_together,
)
