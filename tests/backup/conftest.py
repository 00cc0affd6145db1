import zipfile

import pytest

from tests.backup.boxes import Box, cards_read_only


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
def read_only_cards():
    with cards_read_only():
        yield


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
