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
def register(monkeypatch):
    return lambda game: monkeypatch.setitem(GAMES, game.id, game)
