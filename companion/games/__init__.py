"""The registry: the games that the box hosts. Nothing else imports a game."""

from companion.games.game import AnyGame, on_colours
from companion.games.mia_london import MIA_LONDON
from companion.games.mimose_sam import MIMOSE_SAM
from companion.voice.library import is_shipped


def registry(*games: AnyGame) -> dict[str, AnyGame]:
    """Refuses a game that the lobby has no button, or no words, for."""
    known: dict[str, AnyGame] = {}
    for game in on_colours(games, "games").values():
        if not on_colours(game.modes, f"modes of {game.id}"):
            raise ValueError(f"{game.id} has no mode")
        if not is_shipped(game.script):
            raise ValueError(f"{game.id} has no lines: write config/lines/{game.script}/en.toml")
        if game.id in known:
            raise ValueError(f"two games have the id {game.id}")
        known[game.id] = game
    return known


# The lobby offers them in this order, on red, yellow, green and blue.
GAMES = registry(MIA_LONDON, MIMOSE_SAM)
