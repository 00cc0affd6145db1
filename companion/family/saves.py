"""The game in progress, as it is saved: its state and the states before it."""

import os
from typing import Annotated, Any

import msgspec

from companion.family.seats import Seats
from companion.games import GAMES
from companion.games.game import Frozen, Lineup, Options, require
from companion.table.coach import Heard

MOST_TAKE_BACKS = 60


class SavedGame(Frozen, frozen=True):
    """A game's line-up and state, and the states that take-back returns to."""

    id: str
    lineup: Lineup
    state: Any  # the game's own type
    seats: Seats  # as the game began, less any child who has since been forgotten
    history: tuple[Any, ...] = ()  # the states from which decisions were taken, oldest first
    chapter: Annotated[int, msgspec.Meta(ge=1)] | None = None  # of the casebook
    side: Annotated[int, msgspec.Meta(ge=0)] = 0  # the side case that is told in its place
    told: tuple[str, ...] = ()  # the lines of its stories and steps that have been said
    heard: Heard = {}  # the lessons given in this game
    owed: tuple[tuple[str, dict[str, Any]], ...] = ()  # instructions still to say: ids and slots

    @property
    def children(self) -> tuple[str, ...]:
        """The ids of those who play."""
        return tuple(self.seats[player] for player in self.lineup.players if player in self.seats)


def new_game(lineup: Lineup, seats: Seats, options: Options[Any, Any]) -> SavedGame:
    state = GAMES[lineup.game].start(lineup, options)
    return SavedGame(os.urandom(8).hex(), lineup, state, seats)


def require_playable(lineup: Lineup) -> None:
    require(lineup.game in GAMES, "the game is known")
    game = GAMES[lineup.game]
    require(lineup.mode in game.modes, "the mode is known")
    require(len(lineup.players) >= game.fewest_players, "there are enough players")


def parse_game(content: object) -> SavedGame:
    save = msgspec.convert(content, SavedGame)
    require_playable(save.lineup)
    game = GAMES[save.lineup.game]
    state, *history = (msgspec.convert(each, game.state) for each in (save.state, *save.history))
    require(all(map(game.decision, history)), "history holds decisions")
    return msgspec.structs.replace(save, state=state, history=tuple(history))
