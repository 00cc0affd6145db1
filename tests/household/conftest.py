import pytest

from companion.family import Household
from companion.store import Store


@pytest.fixture
def home(tmp_path, state):
    """Opens the household, after writing its settings file if one is given."""

    def opened(settings=None):
        if settings is not None:
            (tmp_path / "companion.toml").write_text(settings, encoding="utf-8")
        return Household(tmp_path / "companion.toml", Store(state))

    return opened
