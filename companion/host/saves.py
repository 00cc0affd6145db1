"""The game in progress, as it is saved: facts and their history."""

import os
from typing import Annotated, Any

import msgspec

from companion.games import GAMES
from companion.games.game import Frozen, Lineup, Options, require
from companion.store import Format, Store
from companion.table.buttons import Button

MOST_TAKE_BACKS = 60


class SavedGame(Frozen, frozen=True):
    """A game's line-up and facts, and the states that take-back returns to."""

    id: str
    lineup: Lineup
    state: Any  # the game's own type
    history: tuple[Any, ...] = ()  # the states from which decisions were taken, oldest first
    tips_told: tuple[str, ...] = ()
    taught: tuple[tuple[Button, str], ...] = ()  # each colour and role that has had a lesson
    in_steps: bool = True
    chapter: Annotated[int, msgspec.Meta(ge=1)] | None = None  # of the casebook
    told: tuple[str, ...] = ()  # the lines of its stories that have been heard


def new_game(lineup: Lineup, options: Options, chapter: int | None) -> SavedGame:
    state = GAMES[lineup.game].start(lineup, options)
    return SavedGame(os.urandom(8).hex(), lineup, state, chapter=chapter)


def require_playable(lineup: Lineup) -> None:
    require(lineup.game in GAMES, "the game is known")
    game = GAMES[lineup.game]
    require(lineup.mode in game.modes, "the mode is known")
    require(len(lineup.players) >= game.fewest_players, "there are enough players")


def _parse(content: object) -> SavedGame:
    save = msgspec.convert(content, SavedGame)
    require_playable(save.lineup)
    game = GAMES[save.lineup.game]
    state, *history = (msgspec.convert(each, game.state) for each in (save.state, *save.history))
    require(all(map(game.decision, history)), "history holds decisions")
    return msgspec.structs.replace(save, state=state, history=tuple(history))


def _from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    game = GAMES.get(content["lineup"]["game"])
    if not game or not (migrate := game.state_migrations.get(1)):
        return content
    history = [migrate(state) for state in content.get("history", ())]
    return content | {"state": migrate(content["state"]), "history": history}


GAME = Format("game", _parse, (_from_version_1,))


def load_game(store: Store) -> SavedGame | None:
    return store.load(GAME)
