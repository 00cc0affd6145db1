"""The registry: the games that the box hosts. Nothing else imports a game."""

from companion.games.game import AnyGame, on_colours
from companion.games.mia_london import MIA_LONDON
from companion.games.mimose_sam import MIMOSE_SAM
from companion.voice.library import is_shipped


def registry(*games: AnyGame) -> dict[str, AnyGame]:
    """Refuses a game that the lobby has no button, or no words, for."""
    for game in on_colours(games, "games").values():
        on_colours(game.modes, f"modes of {game.id}")
        if not is_shipped(game.script):
            raise ValueError(f"{game.id} has no lines: write config/lines/{game.script}/en.toml")
    return {game.id: game for game in games}


# The lobby offers them in this order, on red, yellow, green and blue.
GAMES = registry(MIA_LONDON, MIMOSE_SAM)
