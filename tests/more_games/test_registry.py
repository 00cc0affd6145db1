"""What the registry and mypy refuse in a new game."""

import subprocess
import sys
from pathlib import Path

import pytest

from companion.games import GAMES, registry
from tests.more_games.ladder import LADDER, LINES


def test_a_game_with_no_lines_is_refused_by_name(register):
    with pytest.raises(ValueError, match="ladder has no lines: write config/lines/ladder/en"):
        registry(LADDER)
    register(LADDER, LINES)
    assert registry(*GAMES.values()) == GAMES


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([LADDER, LADDER], "two games have the id ladder"),
        ([LADDER._replace(modes=())], "no mode"),
    ],
)
def test_a_game_that_the_lobby_could_not_offer_is_refused(register, games, cause):
    register(LADDER, LINES)
    with pytest.raises(ValueError, match=cause):
        registry(*games)


MISSPELT = """
from companion.games.game import Game, GameSettings, Lineup, Options, Progress

class Dice(GameSettings, frozen=True):
    die: int = 6

class Other(GameSettings, frozen=True): ...

def start(lineup: Lineup, options: Options[Dice, Progress]) -> int:
    return options.settings.die + int(options.settings.dye)

def describe(game: Game[int, Other, Progress]) -> None:
    game._replace(start=start)
"""


def test_mypy_catches_a_misspelt_setting_and_another_games_settings(tmp_path):
    (tmp_path / "misspelt.py").write_text(MISSPELT)
    command = [sys.executable, "-m", "mypy", tmp_path / "misspelt.py"]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    errors = [line for line in done.stdout.splitlines() if ": error: " in line]
    assert len(errors) == 2, done.stdout + done.stderr
    assert '"Dice" has no attribute "dye"' in errors[0]
    assert 'Argument "start"' in errors[1]
