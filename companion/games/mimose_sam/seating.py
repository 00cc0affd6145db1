"""Who is the thief: a player, or the box."""

from msgspec.structs import replace

from companion.games import thief
from companion.games.lineup import Choices, Flag, Lineup, Seating
from companion.games.mimose_sam.chase import TOP_LEVEL, Chase
from companion.games.mimose_sam.events import ChaseStart
from companion.table.buttons import COLOURS, WHITE
from companion.table.events import Start
from companion.table.interruptions import TakeBack
from companion.table.line import Line
from companion.table.table import Table

_BOX = "box"
_LEVELS = tuple(str(level) for level in range(1, TOP_LEVEL + 1))


def _from_flags(lineup: Lineup, given: Choices) -> Lineup:
    if given.get("thief") != _BOX:
        if "level" in given:
            raise ValueError("--level needs --thief box")
        if len(lineup.players) == 1:
            raise ValueError(f"{lineup.game} needs at least 2 players, or --thief box")
        return thief.from_flags(lineup, given)
    if lineup.players == COLOURS:
        raise ValueError("--thief box needs a free colour, so it takes three players at most")
    level = {"level": int(given["level"])} if "level" in given else {}
    return replace(
        lineup, head=thief.player_in(lineup, given, "head"), choices={_BOX: True, **level}
    )


def _choose(lineup: Lineup, table: Table) -> Lineup:
    return thief.with_head(_with_thief(lineup, table), table, Line("mimose.pick_head"))


def _with_thief(lineup: Lineup, table: Table) -> Lineup:
    against_the_box = replace(lineup, choices={_BOX: True})
    if len(lineup.players) == 1:
        if not table.confirm("lobby.alone", Line("mimose.box_alone")):
            raise TakeBack
        return against_the_box
    choices = dict.fromkeys(lineup.players, "hider") | {WHITE: f"{lineup.game}/{_BOX}"}
    while (pressed := table.choose("lobby.thief", choices, Line("mimose.pick_thief"))) is WHITE:
        if lineup.players != COLOURS:
            return against_the_box
        pairs = dict.fromkeys(COLOURS, "players") | {WHITE: "no"}
        question, way_out = Line("mimose.share_pawn"), Line("mimose.share_pawn_no")
        if (sharer := table.choose("lobby.share", pairs, question, more=[way_out])) is not WHITE:
            return replace(against_the_box, players=tuple(p for p in COLOURS if p is not sharer))
    return replace(lineup, thief=pressed)


def _first_case(lineup: Lineup) -> Lineup:
    if lineup.players == COLOURS:
        return replace(lineup, thief=COLOURS[-1])  # who carries the thief's figure for the box
    return replace(lineup, head=lineup.players[0], choices={_BOX: True})


def _together(lineup: Lineup) -> Lineup | None:
    if lineup.players == COLOURS:  # the box would have no button
        return None
    return replace(lineup, thief=None, choices={_BOX: True})


def _again(lineup: Lineup) -> Lineup:
    choices = {name: value for name, value in lineup.choices.items() if name != "level"}
    return thief.with_next_thief(replace(lineup, choices=choices))


def _start(lineup: Lineup, chase: Chase) -> Start:
    return ChaseStart(lineup.game, lineup.mode, lineup.players, chase.thief, chase.level)


SEATING = Seating(
    flags=(
        thief.THIEF._replace(values=(*COLOURS, _BOX)),
        thief.HEAD,
        Flag("level", "the speed of --thief box, for this game", _LEVELS),
    ),
    from_flags=_from_flags,
    choose=_choose,
    again=_again,
    start_event=_start,
    first_case=_first_case,
    together=_together,
)
