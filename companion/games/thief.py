"""The seating of a game in which one player is the thief and another leads the rest."""

from msgspec.structs import replace

from companion.games.lineup import Choices, Flag, Lineup, Seating
from companion.table.buttons import COLOURS, Button, next_clockwise
from companion.table.events import Start
from companion.table.line import Line
from companion.table.table import Table

THIEF = Flag("thief", "who is the thief", COLOURS)
HEAD = Flag("head", "the first Head Detective", COLOURS)


class StartWithThief(Start, frozen=True, tag="start"):
    """The `start` event of such a game."""

    thief: Button | None = None


def seating(script: str) -> Seating:
    """The game's lines must include `pick_thief` and `pick_head`."""

    def choose(lineup: Lineup, table: Table) -> Lineup:
        thief = _pick(
            table,
            "lobby.thief",
            dict.fromkeys(lineup.players, "hider"),
            Line(f"{script}.pick_thief"),
        )
        return with_head(replace(lineup, thief=thief), table, Line(f"{script}.pick_head"))

    return Seating((THIEF, HEAD), from_flags, choose, with_next_thief, _start)


def from_flags(lineup: Lineup, given: Choices) -> Lineup:
    head = player_in(lineup, given, "head")
    others = (player for player in lineup.players if player is not head)
    thief = player_in(lineup, given, "thief") or next(others, head)
    if thief is head:
        raise ValueError(f"{thief} cannot be both --thief and --head")
    return replace(lineup, thief=thief, head=head)


def player_in(lineup: Lineup, given: Choices, flag: str) -> Button | None:
    if flag in given and given[flag] not in lineup.players:
        raise ValueError(f"--{flag} {given[flag]} is not one of the players")
    return Button(str(given[flag])) if flag in given else None


def with_head(lineup: Lineup, table: Table, question: Line) -> Lineup:
    others = tuple(player for player in lineup.players if player is not lineup.thief)
    return replace(
        lineup, head=_pick(table, "lobby.head", dict.fromkeys(others, "leader"), question)
    )


def with_next_thief(lineup: Lineup) -> Lineup:
    return replace(lineup, thief=lineup.thief and next_clockwise(lineup.thief, lineup.players))


def _start(lineup: Lineup, _state: object) -> Start:
    return StartWithThief(lineup.game, lineup.mode, lineup.players, lineup.thief)


def _pick(table: Table, ask_id: str, among: dict[Button, str], question: Line) -> Button:
    return next(iter(among)) if len(among) == 1 else table.choose(ask_id, among, question)
