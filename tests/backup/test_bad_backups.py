import random
import stat
import zipfile

import pytest

from companion.backup import BadBackup
from companion.cli import main

MANIFEST = "table-companion.json"
EMPTY_MOVE = b'{"version": 1, "content": {"preferences": {}, "records": {}, "game": {"id": 1}}}'


@pytest.fixture
def refused(theirs, capsys):
    """The kind and the command's one line, once it is seen that nothing has changed."""

    def refuse(file):
        before = theirs.files()
        with pytest.raises(BadBackup) as caught:
            theirs.restore(file)
        assert main(["restore", str(file), *theirs.flags]) == 2
        assert theirs.files() == before
        [line] = capsys.readouterr().err.splitlines()
        return caught.value.cause, line

    return refuse


@pytest.mark.parametrize(
    ("changes", "kind", "cause"),
    [
        ({MANIFEST: None}, "foreign", "not a backup"),
        ({MANIFEST: b"[]"}, "damaged", MANIFEST),
        ({MANIFEST: b'{"version": 3, "files": {}}'}, "too_new", "later release"),
        ({"saves/records.json": b'{"version": 99}'}, "too_new", "records.json"),
        ({"saves/game.json": b'{"version": 1, "content": 3}'}, "damaged", "game.json"),
        ({"saves/move.json": EMPTY_MOVE}, "damaged", "move.json"),
        ({"saves/children.json": b'{"version": 1, "content": 3}'}, "damaged", "children.json"),
        ({"saves/records.json": None}, "damaged", "records.json' is missing"),
        ({"settings/lines/en.toml/x": b"x"}, "damaged", "also a file"),
        ({"settings/companion.toml": bytes(2_000_000)}, "too_large", "larger than 1 MB"),
        ({"settings/lines/../../../escaped": b"x"}, "outside", "outside"),
        ({"..\\escaped": b"x"}, "outside", "outside"),
        ({"saves/moves.journal": b"[]"}, "outside", "moves.journal"),
        ({"settings/lines/" + "x" * 300: b"x"}, "outside", "outside"),
    ],
)
def test_a_bad_backup_changes_nothing(refused, rezipped, changes, kind, cause):
    found, line = refused(rezipped(changes))
    assert found == kind
    assert cause in line


def test_an_absolute_path_and_a_link(refused, rezipped, tmp_path):
    assert refused(rezipped({str(tmp_path / "escaped"): b"x"}))[0] == "outside"
    assert not (tmp_path / "escaped").exists()
    link = zipfile.ZipInfo("settings/lines/de.toml")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    assert refused(rezipped({link: str(tmp_path)}))[0] == "outside"


def test_a_backup_that_inflates(refused, rezipped, monkeypatch):
    file = rezipped({f"settings/recordings/{n}.wav": bytes(500_000) for n in range(3)})
    monkeypatch.setattr("companion.backup.reading.MOST_BYTES", 1_000_000)
    kind, line = refused(file)
    assert (kind, "would unpack to more than" in line) == ("too_large", True)


def test_a_file_that_is_larger_than_it_says(refused, rezipped):
    size = 5_432_109
    file = rezipped({"settings/recordings/red.wav": bytes(size)})
    file.write_bytes(file.read_bytes().replace(size.to_bytes(4, "little"), b"\x09\0\0\0"))
    assert refused(file)[0] == "damaged"


def test_a_compression_with_no_bound(refused, rezipped):
    assert refused(rezipped(method=zipfile.ZIP_BZIP2))[0] == "foreign"


def test_what_is_no_zip_file(refused, tmp_path):
    (tmp_path / "photo.jpg").write_bytes(b"\xff\xd8\xff" * 99)
    assert refused(tmp_path / "photo.jpg")[0] == refused(tmp_path)[0] == "foreign"
    assert refused(tmp_path / "none.zip")[0] == "unreadable"


def test_a_backup_cut_anywhere(refused, ours):
    file = ours.back_up()
    whole = file.read_bytes()
    for length in (*range(0, len(whole), 199), len(whole) - 1):
        file.write_bytes(whole[:length])
        assert "cut short" in refused(file)[1]


def test_a_changed_byte_is_refused_or_harmless(ours, theirs):
    file, chance = ours.back_up(), random.Random(1)
    whole, wanted, refusals = file.read_bytes(), ours.facts(), 0
    for _ in range(80):
        data, before = bytearray(whole), theirs.facts()
        data[chance.randrange(len(data))] ^= 1 << chance.randrange(8)
        file.write_bytes(data)
        try:
            theirs.restore(file)
            assert theirs.facts() == wanted
        except BadBackup:
            refusals += 1
            assert theirs.facts() == before
    assert refusals > 40
