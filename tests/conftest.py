import os

import pytest

from tests.family import Family


@pytest.fixture(autouse=True)
def _own_environment(tmp_path, monkeypatch):
    """No test sees this machine's settings, saves, screen or speaker."""
    for name in list(os.environ):
        if name.startswith(("COMPANION_", "SDL_", "GPIOZERO_")):
            monkeypatch.delenv(name)
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "NOTIFY_SOCKET", "AUDIODEV", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "xdg-config"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg-cache"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "xdg-state"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr("companion.paths.SERVICE_RUNTIME", tmp_path / "run")
    monkeypatch.setattr("companion.devices.buttons.add_ons.BOOT_CONFIG", tmp_path / "config.txt")


@pytest.fixture
def state(tmp_path):
    return tmp_path / "state"


@pytest.fixture
def play(tmp_path, caplog):
    """Switches a box on. The host survives bugs, so any that it logged fail the test here."""
    families = []

    def switch_on(flags="", *, settings=None, kind=Family, **options):
        config = None
        if settings is not None:
            config = tmp_path / "companion.toml"
            config.write_text(settings, encoding="utf-8")
        families.append(kind(flags, config=config, **options))
        return families[-1]

    yield switch_on
    for family in families:
        family.pull_the_plug()
    bugs = [record.exc_info[1] for record in caplog.get_records("call") if record.exc_info]
    for bug in bugs:
        if str(bug) != "planted":
            raise bug
