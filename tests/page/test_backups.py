"""Downloading a backup, being asked before a restore, and undoing it."""

import errno
import io
import os
import random
import tempfile
import zipfile

import pytest

from companion.backup import writing
from companion.family import ROSTER
from companion.store import Store
from tests.page.screens import some_evenings_later

RESTORE = "/backup/restore"
CODE = '[limits]\ncode = ["red", "blue"]\n'
OTHER_CODE = '[limits]\ncode = ["green"]\n'


def names(site):
    return [child.name for child in site.roster.children if child.name]


def question(site, content):
    """The address of the question about that file."""
    return site.upload(RESTORE, content).headers["Location"]


@pytest.fixture
def saved(site, tmp_path):
    """A backup with Léa, from a box that now calls her Zoé."""
    some_evenings_later(site)
    (file := tmp_path / "saved.zip").write_bytes(site.get("/backup/download").body)
    site.name("red", "Zoé")
    return file


@pytest.fixture
def asked(phone, site, saved):
    phone.open(f"{site.url}/backup")
    phone.pick("The backup file", saved)
    phone.tap("Restore this backup")
    phone.sees("Restore this backup?", "h1")


@pytest.mark.usefixtures("asked")
def test_a_restore_says_what_the_file_holds_and_can_be_undone(phone, site):
    assert "3 children: Léa, Tom, Siobhan" in phone.text("#then")
    assert "Mia London: 5 chapters" in phone.text("#then")
    assert "3 children: Zoé, Tom, Siobhan" in phone.text("#now")
    assert "Zoé" in names(site)
    phone.tap("Yes, restore")
    assert phone.news() == "The backup is restored."
    assert names(site) == ["Léa", "Tom", "Siobhan"]

    phone.tap("Undo the last restore")
    phone.sees("Zoé, Tom, Siobhan", "#then")
    phone.tap("Yes, undo")
    assert phone.news() == "The restore is undone."
    assert names(site) == ["Zoé", "Tom", "Siobhan"]


@pytest.mark.usefixtures("asked")
def test_no_changes_nothing(phone, site):
    before = site.stored()
    phone.tap("No, change nothing")
    phone.sees("Keep a copy")
    assert "Undo" not in phone.text()
    assert site.stored() == before


@pytest.mark.usefixtures("asked")
def test_back_cannot_restore_twice(phone, site):
    address = phone.run("return location.pathname")
    phone.tap("Yes, restore")
    assert phone.news() == "The backup is restored."
    site.name("red", "Ada")
    phone.driver.back()
    if "Yes, restore" in phone.text():  # the browser may show the question as it was left
        phone.tap("Yes, restore")
    phone.sees("answered already")
    assert site.post(address).status == 410
    assert "Ada" in names(site)


def test_a_stray_file_is_named_as_text(phone, site, saved):
    with zipfile.ZipFile(saved, "a") as archive:
        archive.writestr("<b>Noël {0}.jpg", "a photo")
    phone.open(f"{site.url}/backup")
    phone.pick("The backup file", saved)
    phone.tap("Restore this backup")
    assert "holds “<b>Noël {0}.jpg”, which has no place" in phone.news()
    assert "Zoé" in names(site)


def test_the_download_has_the_phones_date(phone, site, tmp_path):
    phone.open(f"{site.url}/backup")
    phone.run("Date.now = () => new Date(2031, 2, 4, 23, 59).getTime()")
    file = phone.download("Download a backup", tmp_path / "downloads")
    assert file.name == "table-companion-backup-2031-03-04.zip"
    assert site.upload(RESTORE, file.read_bytes()).status == 303


@pytest.mark.parametrize("date", ["", "soon", "2031-03-04%22%0D%0AX:1"])
def test_what_is_no_date_stays_out_of_the_name(site, date):
    headers = site.get(f"/backup/download?date={date}").headers
    assert headers["Content-Disposition"] == 'attachment; filename="table-companion-backup.zip"'


@pytest.mark.parametrize(
    ("then", "now", "told"),
    [
        ("", "", "still be no grown-ups' code"),
        (CODE, CODE, "code stays the same"),
        (CODE, "", "code will change"),
        (CODE, OTHER_CODE, "code will change"),
        ("", CODE, "code will be removed"),
    ],
)
def test_the_question_says_whether_the_code_will_change(site, then, now, told):
    site.config.write_text(then)
    content = site.get("/backup/download").body
    site.config.write_text(now)
    assert told in site.get(question(site, content)).text


def test_a_yes_restores_only_the_file_that_it_was_asked_about(site, saved):
    first = question(site, saved.read_bytes())
    question(site, site.get("/backup/download").body)
    assert site.post(first).status == 410
    assert "Zoé" in names(site)


def test_a_second_tap_does_not_undo_the_undo(site, saved):
    site.post(question(site, saved.read_bytes()))
    assert [site.post(f"{RESTORE}/before-restore-1").status for _ in range(2)] == [303, 410]
    assert "Zoé" in names(site)


def test_a_large_backup_is_downloaded_from_a_full_card(site, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    sound = random.Random(0).randbytes(3_000_000)
    (site.config.parent / "recordings").mkdir()
    (site.config.parent / "recordings/red.wav").write_bytes(sound)
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    monkeypatch.setattr(os, "fsync", full)
    with zipfile.ZipFile(io.BytesIO(site.get("/backup/download").body)) as archive:
        assert archive.read("settings/recordings/red.wav") == sound


def test_what_is_left_out_is_told_before_a_download_and_before_a_restore(site, saved):
    (site.config.parent / "recordings").mkdir()
    with (site.config.parent / "recordings/film.mov").open("wb") as film:
        film.truncate(21_000_000)
    (site.state / "records.json").write_text("{")
    for path in ("/backup", question(site, saved.read_bytes())):
        page = site.get(path).text
        assert "“recordings/film.mov”" in page
        assert "A damaged file of progress" in page
    assert "-incomplete.zip" in site.get("/backup/download").headers["Content-Disposition"]


@pytest.mark.parametrize("save", ["records.json", "children.json", "preferences.json"])
def test_a_save_that_cannot_be_opened_is_told_as_such_and_can_be_replaced(site, saved, save):
    site.config.write_text('[names]\nyellow = "Ada"\n')  # a change that waits to be saved
    (site.state / save).unlink(missing_ok=True)
    (site.state / save).symlink_to(save)  # not even root can open it
    for path in ("/backup", "/backup/download"):
        assert "cannot open its saved progress" in site.get(path).text
    address = question(site, saved.read_bytes())
    assert "This cannot be undone" in site.get(address).text
    assert site.post(address).status == 303
    assert "Léa" in names(site)


def test_too_many_recordings_are_told_as_such(site, saved, monkeypatch):
    monkeypatch.setattr(writing, "MOST_FILES", 2)
    assert "too many recordings" in site.get("/backup/download").text


def test_undoing_a_restore_brings_back_what_the_box_could_not_write(site, saved):
    roster = Store(site.state, writes="never").encoded(ROSTER)
    site.box.unwritten[ROSTER.name] = roster.replace("Zoé".encode(), b"Maya")
    site.post(question(site, saved.read_bytes()))
    assert "Léa" in names(site)
    site.post(f"{RESTORE}/before-restore-1")
    assert "Maya" in names(site)
