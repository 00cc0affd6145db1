import shutil

import pytest

from companion import paths
from companion.games import GAMES


@pytest.fixture
def shipped_lines(tmp_path, monkeypatch):
    """A copy of config/lines, which the box takes for its own."""
    folder = shutil.copytree(paths.SHIPPED_LINES, tmp_path / "shipped")
    monkeypatch.setattr(paths, "SHIPPED_LINES", folder)
    return folder


@pytest.fixture
def register(shipped_lines):
    """Puts a game on the green button, whatever other games the box has."""
    games = dict(GAMES)

    def as_the_third(game, lines=None):
        GAMES.clear()
        GAMES.update([*list(games.items())[:2], (game.id, game)])
        if lines:
            (shipped_lines / game.script).mkdir(exist_ok=True)
            (shipped_lines / game.script / "en.toml").write_text(lines, "utf-8")

    yield as_the_third
    GAMES.clear()
    GAMES.update(games)
