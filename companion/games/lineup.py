"""Who plays which game, and how a game has its own part of that chosen."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.games.facts import Frozen, require
from companion.table.buttons import COLOURS, Button, in_order
from companion.table.events import Start
from companion.table.table import Table

Choices = Mapping[str, str | int | bool]


class Lineup(Frozen, frozen=True):
    """All that is chosen before a game starts."""

    game: str
    mode: str
    players: tuple[Button, ...]
    thief: Button | None = None  # this and `head` are only for games with `has_thief`
    head: Button | None = None
    choices: Choices = {}  # the game's own
    teach: bool | None = None  # what a table that was new to the game answered in the lobby

    def __post_init__(self) -> None:
        require(self.players == in_order(set(self.players) & set(COLOURS)), "players are colours")
        require(len(self.players) > 0, "somebody plays")
        require({self.thief, self.head} <= {None, *self.players}, "thief and head are players")

    def moved(self, places: Mapping[Button, Button]) -> "Lineup":
        """With each player at the colour that `places` gives."""
        thief, head = (places[seat] if seat else None for seat in (self.thief, self.head))
        return replace(self, players=in_order(places.values()), thief=thief, head=head)


def team_of(players: Iterable[Button]) -> str:
    """The key under which these players' progress is kept, such as "red,green"."""
    return ",".join(in_order(players))


class Flag(NamedTuple):
    """A game's own `--name`, which takes one of `values`. With none it is a switch."""

    name: str
    help: str
    values: tuple[str, ...] = ()


def _start(lineup: Lineup, _state: object) -> Start:
    return Start(lineup.game, lineup.mode, lineup.players)


class Seating(NamedTuple):
    """How a game completes a line-up that has its players and mode."""

    flags: tuple[Flag, ...] = ()
    # From the flags that were given. A ValueError names what is wrong with them.
    from_flags: Callable[[Lineup, Choices], Lineup] = lambda lineup, given: replace(
        lineup, choices=given
    )
    choose: Callable[[Lineup, Table], Lineup] = lambda lineup, _table: lineup  # in the lobby
    again: Callable[[Lineup], Lineup] = lambda lineup: lineup  # for the game after this one
    start_event: Callable[[Lineup, Any], Start] = _start  # also given the game's state
    # In place of `choose` for a table that asks to be taught. With none, the lobby does not ask.
    first_case: Callable[[Lineup], Lineup] | None = None
    # The same players as one team, if they can be. It is offered to a child who keeps losing.
    together: Callable[[Lineup], Lineup | None] = lambda _lineup: None
