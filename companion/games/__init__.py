"""The registry: the games that the box hosts. Nothing else imports a game."""

from typing import Any

from companion.games.game import Game, on_colours
from companion.games.mia_london import MIA_LONDON
from companion.games.mimose_sam import MIMOSE_SAM


def registry(*games: Game[Any]) -> dict[str, Game[Any]]:
    """Refuses more games, or modes, than the lobby has buttons for."""
    for game in on_colours(games, "games").values():
        on_colours(game.modes, f"modes of {game.id}")
    return {game.id: game for game in games}


# The lobby offers them in this order, on red, yellow, green and blue.
GAMES = registry(MIA_LONDON, MIMOSE_SAM)
