import io
import zipfile

import pytest

from companion import backup
from companion.cli import main
from companion.devices.system.lock import only_box
from companion.family import Child
from tests.backup.boxes import SAMPLES, Box
from tests.family import Family

SAVES = sorted(f"{p.parent.name}/{p.name}" for p in SAMPLES.glob("version-*/*"))


def greeting(box):
    family = Family(state=box.state, config=box.config)
    try:
        return family.heard()
    finally:
        family.pull_the_plug()


def test_the_commands_carry_everything_to_a_new_box(ours, tmp_path):
    file, new = str(tmp_path / "family.zip"), Box(tmp_path / "new")
    new.card.rmdir()
    assert main(["backup", file, *ours.flags]) == 0
    assert main(["restore", file, *new.flags]) == 0
    assert new.facts() == ours.facts()
    assert new.config.read_bytes() == ours.config.read_bytes()


def test_caches_and_litter_stay_behind(ours):
    for name in ("state/speech/a.wav", "state/recordings/a.wav", "card/voice/.cache/a"):
        ours.put(name, "cache")
    ours.put("card/recordings/._Zoé.m4a", "cache")
    with zipfile.ZipFile(ours.back_up()) as archive:
        contents = [archive.read(name) for name in archive.namelist()]
    assert b"her name" in contents
    assert b"cache" not in contents


@pytest.mark.usefixtures("either_card")
def test_a_restore_replaces_everything_and_can_be_undone(ours, theirs):
    before = theirs.facts()
    outcome = theirs.restore(ours.back_up())
    assert theirs.facts() == ours.facts() != before
    assert "Hello from the backup." in greeting(theirs)
    theirs.restore(outcome.undo)
    assert theirs.facts() == before


@pytest.mark.usefixtures("either_card")
def test_only_the_copy_that_undoes_the_last_restore_is_kept(ours, theirs):
    theirs.put("state/before-restore-8/records.json", "left by an earlier release")
    for _ in range(3):
        before = theirs.facts()
        outcome = theirs.restore(ours.back_up())
        theirs.put("state/voices/red.wav", str(outcome.undo))
    assert [name for name in theirs.files() if "restore-" in name] == [
        "state/before-restore-11/backup.zip"
    ]
    theirs.restore(backup.undo_file(theirs.state))
    assert theirs.facts() == before


def test_the_latest_restore_is_undone_when_an_earlier_copy_could_not_be_removed(theirs):
    for number in (9, 10):
        theirs.put(f"state/before-restore-{number}/backup.zip", "a backup")
    assert backup.undo_file(theirs.state).parent.name == "before-restore-10"


def test_what_no_backup_can_hold_is_kept_itself_until_the_next_restore(ours, theirs, capsys):
    theirs.put("state/records.json", "damaged")
    before = set(theirs.files().values())
    assert main(["restore", str(ours.back_up()), *theirs.flags]) == 0
    assert "they are in before-restore-1" in capsys.readouterr().out
    assert before <= set(theirs.files().values())
    theirs.restore(ours.back_up())
    assert b"damaged" not in theirs.files().values()


@pytest.mark.parametrize("sample", SAVES)
@pytest.mark.usefixtures("either_card")
def test_saves_of_every_format_version_are_restored(box, theirs, sample):
    old = box("old", sample, {"card/companion.toml": "pace = 4\n"})
    theirs.restore(old.back_up())
    assert theirs.facts() == old.facts()
    assert theirs.open().take_problems() == []


def test_no_older_copy_comes_back_where_the_backup_has_no_save(box, theirs):
    game = (theirs.state / "game.json").read_text()
    theirs.put("state/game.previous.json", game)
    theirs.put("state/game.unreadable-0", game)
    empty = box("empty")
    theirs.restore(empty.back_up())
    assert theirs.facts() == empty.facts()


def test_a_damaged_save_is_backed_up_from_its_previous_copy(ours, theirs, caplog, tmp_path):
    expected = ours.facts()
    (ours.state / "records.json").rename(ours.state / "records.previous.json")
    ours.put("state/records.json", "{")
    assert main(["backup", str(tmp_path / "b.zip"), *ours.flags]) == 0
    assert "records.previous.json" in caplog.text
    theirs.restore(tmp_path / "b.zip")
    assert theirs.facts() == expected


def test_a_file_that_could_not_be_restored_is_named_and_left_out(ours, theirs):
    expected = ours.facts()
    with (ours.card / "recordings/film.mov").open("wb") as film:
        film.truncate(21_000_000)
    ours.put("card/recordings/a/b/c/d/e/f/deep.wav", "too deep")
    contents = backup.gather(ours.open())
    deep, film = contents.left_out
    assert deep.file == "recordings/a/b/c/d/e/f/deep.wav"
    assert "film.mov' is left out: it is larger than 20 MB" in film.message
    theirs.restore(io.BytesIO(b"".join(backup.zipped(contents))))
    assert theirs.facts() == expected


def test_a_backup_that_a_mac_unzipped_and_zipped_again(ours, theirs, rezipped):
    changes = {
        "backup 2/": b"",
        "backup 2/.DS_Store": b"x",
        "__MACOSX/backup 2/._table-companion.json": b"x",
        "backup 2/settings/recordings/Zoé.m4a": None,
        "backup 2/settings/recordings/Zoe~~.m4a": b"her name",
    }
    file = rezipped(changes, top="backup 2/")
    # It writes decomposed UTF-8, without the flag that says so.
    file.write_bytes(file.read_bytes().replace(b"Zoe~~", "Zoe\N{COMBINING ACUTE ACCENT}".encode()))
    theirs.restore(file)
    assert theirs.facts() == ours.facts()


def test_a_backup_that_windows_zipped_again(ours, theirs, rezipped):
    changes = {
        "b/settings/recordings/Thumbs.db": b"x",
        "b/settings/recordings/Zoé.m4a": None,
        "b\\settings\\recordings\\Zo~.m4a": b"her name",
    }
    file = rezipped(changes, top="b/")
    file.write_bytes(file.read_bytes().replace(b"Zo~.m4a", "Zoé.m4a".encode("cp850")))
    theirs.restore(file)
    assert theirs.facts() == ours.facts()


@pytest.mark.usefixtures("either_card")
def test_a_recording_that_a_mac_named_stays_with_a_child_who_was_renamed(ours, theirs):
    recordings = ours.card / "recordings"
    (recordings / "Zoé.m4a").rename(recordings / "Zoe\N{COMBINING ACUTE ACCENT}.m4a")
    home = ours.start()
    home.keep_roster(home.roster.changed(Child("red", "Zouzou")))
    theirs.restore(ours.back_up())
    assert theirs.start().roster.card_recordings["recordings/Zoé.m4a"].children == ("red",)


def test_a_backup_that_was_left_unzipped(ours, theirs, tmp_path):
    with zipfile.ZipFile(ours.back_up()) as archive:
        archive.extractall(tmp_path / "unzipped")
    theirs.restore(tmp_path / "unzipped")
    assert theirs.facts() == ours.facts()


def test_a_running_box_can_be_backed_up_but_not_restored(ours, tmp_path, capsys):
    with only_box(ours.state, uses_devices=False):
        assert main(["backup", str(tmp_path / "b.zip"), *ours.flags]) == 0
        assert main(["restore", str(tmp_path / "b.zip"), *ours.flags]) == 2
    assert "another companion is using" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("no/b.zip", "No such file"),
        ("card", "not an ordinary"),
        ("card/companion.toml", "not a ZIP"),
    ],
)
def test_a_bad_place_for_a_backup_is_named(ours, target, cause, capsys):
    before = ours.files()
    assert main(["backup", str(ours.folder / target), *ours.flags]) == 2
    assert cause in capsys.readouterr().err
    assert ours.files() == before
