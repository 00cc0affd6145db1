import os
import shutil
import zipfile
from pathlib import Path

import msgspec
import pytest

from companion import backup
from companion.family import Household, Paths, files_in_use, files_under, load_game
from companion.store import Store

SAMPLES = Path(__file__).parent.parent / "samples"


class Box:
    """One box's card and saves."""

    def __init__(self, folder, sample=None, files=()):
        self.folder, self.card, self.state = folder, folder / "card", folder / "state"
        self.config = self.card / "companion.toml"
        self.flags = ["--config", str(self.config), "--state", str(self.state)]
        self.card.mkdir(parents=True)
        if sample:
            shutil.copytree(SAMPLES / sample, self.state)
        for name in files:
            self.put(name, files[name])

    def put(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text, encoding="utf-8")

    def open(self):
        return Household(self.config, Store(self.state, writes="never"))

    def facts(self):
        """All that the box would go by if it started now."""
        home = self.open()
        files = files_in_use(home.paths)
        files |= files_under(self.state, "voices")
        own = {name: path.read_bytes() for name, path in files.items()}
        settings = msgspec.to_builtins(home.settings)
        return settings, home.preferences, home.records, load_game(home.store), own

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in paths}

    def back_up(self):
        file = self.folder.with_suffix(".zip")
        backup.write(Paths(self.config, self.state), file)
        return file

    def restore(self, file):
        return backup.restore(Paths(self.config, self.state), file)


@pytest.fixture
def box(tmp_path):
    return lambda name, *more: Box(tmp_path / name, *more)


@pytest.fixture
def ours(box):
    files = {
        "card/companion.toml": '# ours\n[names]\nred = "Zoé"\nblue = "Tom"\n',
        "card/lines/en.toml": '[box]\nhello = "Hello from the backup."\n',
        "card/voice/en/clip.ogg": "a clip",
        "card/recordings/Zoé.m4a": "her name",
        "card/recordings/fr/box.hello.wav": "bonjour",
        "state/voices/blue.wav": "his name",
    }
    return box("ours", "version-3/mia", files)


@pytest.fixture
def theirs(box):
    files = {
        "card/companion.toml": 'music = false\n[names]\ngreen = "Ali"\n',
        "card/lines/fr.toml": '[box]\nhello = "Salut."\n',
        "card/recordings/green.wav": "Ali",
        "state/voices/green.wav": "Ali again",
    }
    return box("theirs", "version-2/mimose", files)


@pytest.fixture
def read_only_cards(monkeypatch):
    """The tests may run as root, whom no permission stops."""
    access = os.access

    def refusing(path, mode, **options):
        return not (mode == os.W_OK and Path(path).name == "card") and access(path, mode, **options)

    monkeypatch.setattr(os, "access", refusing)


@pytest.fixture(params=["writable", "read-only"])
def either_card(request):
    if request.param == "read-only":
        request.getfixturevalue("read_only_cards")


@pytest.fixture
def rezipped(ours, tmp_path):
    """Our backup, with some files added, replaced or, for None, removed."""

    def rezip(changes=None, top="", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(ours.back_up()) as source:
            files = {top + name: source.read(name) for name in source.namelist()}
        with zipfile.ZipFile(tmp_path / "again.zip", "w", method) as archive:
            for name, data in (files | (changes or {})).items():
                if data is not None:
                    archive.writestr(name, data)
        return tmp_path / "again.zip"

    return rezip
