"""The games that the box hosts. Each is a folder, its lines in the script, and an entry here."""

from typing import Any

from companion.games.game import Game
from companion.games.mia_london import MIA_LONDON
from companion.games.mimose_sam import MIMOSE_SAM

# The lobby offers them in this order, on red, yellow, green and blue.
GAMES: dict[str, Game[Any]] = {game.id: game for game in (MIA_LONDON, MIMOSE_SAM)}
