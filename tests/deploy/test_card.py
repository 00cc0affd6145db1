"""The choices that the box makes about its card. `make rehearse` installs for real."""

import runpy
import subprocess
import zipfile
from pathlib import Path

import pytest

from deploy.installer import card, finding, releases, report

PROJECT = Path(__file__).parents[2]
HOOK = PROJECT / "deploy" / "vendor-data"
JUNE, JULY = (2026, 6, 1, 0, 0, 0), (2026, 7, 1, 0, 0, 0)


def zipped(path, files, made=JUNE):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, made), content, zipfile.ZIP_DEFLATED)
    return path


def program(path, version, code="", made=JUNE, top="table-companion-main/"):
    files = {
        "companion/cli.py": code,
        "deploy/install.sh": "",
        "pyproject.toml": f'[project]\nversion = "{version}"',
        "sounds/card/damaged.wav": "a notice",
        "sounds/voice/en/1.ogg": bytes(range(256)),
    }
    return zipped(path, {top + name: content for name, content in files.items()}, made)


def backup(path):
    return zipped(path, {"table-companion.json": "{}", "saves/records.json": "{}"})


class Box:
    """The real `Visit`, with the system's side of it stood in for."""

    def __init__(self, folder, monkeypatch):
        self.card, self.state = folder / "card", folder / "state"
        self.card.mkdir()
        self.state.mkdir()
        self.version, self.status, self.stays_up, self._on_trial = None, 0, True, None
        self._current = folder
        places = {
            "CARD": self.card,
            "STATE": self.state,
            "CURRENT": folder,
            "COMMAND": folder / "companion",
            "SEEN": folder / "seen",
            "UNPACKED": folder / "unpacked",
            "REPORT": self.card / "report.txt",
        }
        for name, value in (places | {"_run": self._run, "releases": self}).items():
            monkeypatch.setattr(card, name, value)
        for module in ("card", "speech"):
            monkeypatch.setattr(f"deploy.installer.{module}.say", lambda it: self.said.append(it))
        monkeypatch.setattr("os.sync", lambda: None)

    def boot(self):
        self.said, self.is_running, self.was_stopped = [], True, False
        card.Visit().run()
        assert self.is_running
        return self.said

    def reported(self):
        lines = (self.card / "report.txt").read_text("utf-8-sig").splitlines()
        return [line for line in lines if line.startswith(("Version:", "File:", "Result:"))]

    def _run(self, *command):
        if command[0] == "env" and self.status == 0:
            source = command[-1].parents[1]
            assert not list(source.rglob("._*"))
            self._on_trial = (source / "pyproject.toml").read_text().split('"')[1]
            (self._current / "fingerprint").write_text(finding.fingerprint_of(source))
            (self._current / "companion").touch()
        if command[1] == "restore":
            (self.state / "records.json").write_text(command[2].name)
        return subprocess.CompletedProcess(command, self.status, "the log")

    def settle(self):
        tried, self._on_trial = self._on_trial, None
        if tried and not self.stays_up:
            (self._current / "fingerprint").unlink()
            return False
        self.version = tried or self.version
        return True

    def stop_box(self):
        self.is_running, self.was_stopped = False, True

    def start_box(self):
        self.is_running = True

    def proven_version(self):
        return self.version

    BOX = releases.BOX
    name_the_proven = remove_unused = is_on_trial = staticmethod(lambda: None)


@pytest.fixture
def new_box(tmp_path, monkeypatch):
    return Box(tmp_path, monkeypatch)


@pytest.fixture
def box(new_box):
    program(new_box.card / "first.zip", "4.9.0")
    assert new_box.boot() == ["getting_ready"]
    return new_box


def test_with_nothing_new_the_box_and_the_report_are_left_alone(box):
    assert box.boot() == []
    assert not box.was_stopped
    assert box.reported() == ["Version: 4.9.0", "File: first.zip", "Result: installed"]


def test_the_highest_version_is_taken_whatever_its_name_and_date(box):
    program(box.card / "-main (1).ZIP", "4.10.0")
    program(box.card / "z.zip", "4.9.1", made=JULY)
    (box.card / "._-main (1).ZIP").write_bytes(b"\0\5\26\7")
    (box.card / "__MACOSX").mkdir()
    zipped(box.card / "holiday.zip", {"beach.jpg": ""})
    assert box.boot() == ["updating", "updated"]
    assert box.reported()[:3] == ["Version: 4.10.0", "File: -main (1).ZIP", "Result: updated"]
    assert box.boot() == []


def test_an_older_zip_is_only_reported(box):
    program(box.card / "old.zip", "4.8.0", made=JULY)
    assert box.boot() == []
    assert not box.was_stopped
    assert box.reported() == ["Version: 4.9.0", "File: old.zip", "Result: older"]


def test_of_changed_zips_with_the_same_version_the_latest_is_installed_once(box):
    program(box.card / "a.zip", "4.9.0", "a")
    program(box.card / "b.zip", "4.9.0", "b", made=JULY)
    assert box.boot() == ["updating", "updated"]
    assert "File: b.zip" in box.reported()
    assert box.boot() == []


@pytest.mark.parametrize("inside", ["", "table-companion-main"])  # as Safari and Windows unpack
def test_a_folder_is_the_same_as_its_zip(box, inside):
    archive = program(box.card / "new.zip", "5.0.0")
    with zipfile.ZipFile(archive) as opened:
        opened.extractall(box.card / inside)
    (box.card / inside / "table-companion-main/companion/._cli.py").write_text("a Mac's")
    archive.rename(box.state / "away")
    assert box.boot() == ["updating", "updated"]
    assert box.reported()[:2] == ["Version: 5.0.0", "File: table-companion-main"]
    program(archive, "5.0.0", top="")
    assert box.boot() == []


@pytest.mark.parametrize(("status", "fault"), [(3, "no_network"), (4, "no_room")])
def test_a_fault_that_is_not_the_zips_is_tried_again(box, status, fault):
    program(box.card / "new.zip", "5.0.0")
    box.status = status
    assert box.boot() == ["updating", fault]
    assert box.reported()[::2] == ["Version: 4.9.0", f"Result: {fault.replace('_', ' ')}"]
    box.status = 0
    assert box.boot() == ["updating", "updated"]


@pytest.mark.parametrize(("status", "fault"), [(1, "failed"), (0, "went_back")])
def test_a_broken_zip_is_never_tried_again_under_any_name(box, status, fault):
    broken = program(box.card / "new.zip", "5.0.0")
    box.status, box.stays_up = status, False
    assert box.boot()[-1] == fault
    assert "the log" in (box.card / "report.txt").read_text("utf-8")
    broken.rename(box.card / "new (1).zip")
    assert box.boot() == []


def test_a_box_with_no_program_always_tries_again(new_box):
    program(new_box.card / "new.zip", "5.0.0")
    new_box.stays_up = False
    assert new_box.boot() == new_box.boot() == ["getting_ready", "failed"]
    assert new_box.reported()[0] == "Version: not installed"


def test_a_cut_zip_is_spoken_of_once_and_its_whole_copy_is_installed(box):
    path = program(box.card / "new.zip", "5.0.0")
    whole = path.read_bytes()
    path.write_bytes(whole[:-100])
    assert box.boot() == ["damaged"]
    assert box.reported()[1:] == ["File: new.zip", "Result: damaged"]
    assert box.boot() == []
    path.write_bytes(whole)
    assert box.boot() == ["updating", "updated"]


def test_a_zip_with_a_wrong_byte_gives_way_to_a_second_download(box):
    path = program(box.card / "a.zip", "5.0.0")
    data = bytearray(path.read_bytes())
    data[data.index(b"1.ogg") + 100] ^= 1
    path.write_bytes(data)
    assert box.boot() == ["updating", "damaged"]
    program(box.card / "b.zip", "5.0.0")
    assert box.boot() == ["updating", "updated"]


def test_a_backup_goes_into_a_new_box_once(new_box):
    program(new_box.card / "first.zip", "4.9.0")
    backup(new_box.card / "table-companion-backup.zip")
    assert new_box.boot() == ["getting_ready", "restored"]
    assert new_box.reported()[-2:] == ["File: table-companion-backup.zip", "Result: restored"]
    (new_box.state / "records.json").unlink()
    assert new_box.boot() == []


@pytest.mark.parametrize("progress", ["game.json", "records.previous.json", "voices/red.wav"])
def test_a_backup_never_goes_over_progress(box, progress):
    (box.state / progress).parent.mkdir(exist_ok=True)
    (box.state / progress).touch()
    backup(box.card / "backup.zip")
    assert box.boot() == []
    assert not box.was_stopped
    assert box.reported()[-1] == "Result: backup kept"


def test_names_and_choices_alone_do_not_keep_a_backup_out(new_box):
    """A first start saves the card's names, and a restore keeps a copy of whatever it replaces."""
    new_box.state.mkdir(parents=True, exist_ok=True)
    for name in ("children.json", "preferences.json"):
        (new_box.state / name).touch()
    program(new_box.card / "first.zip", "4.9.0")
    backup(new_box.card / "backup.zip")
    assert new_box.boot() == ["getting_ready", "restored"]


@pytest.mark.parametrize("result", report.WORDS)
def test_the_report_opens_in_notepad_and_a_name_stays_on_its_line(tmp_path, result):
    report.write(tmp_path / "r.txt", "4.0.0", [report.Entry(result, "é\nResult: \udcff.zip")])
    data = (tmp_path / "r.txt").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfTable Companion\r\nVersion: 4.0.0\r\n")
    assert "File: é?Result: ?.zip\r\n" in data.decode()
    for language in ("en", "fr"):
        assert report.WORDS[result][language].replace("\n", "\r\n") in data.decode()


def test_the_hook_is_what_cloud_init_runs():
    assert HOOK.read_bytes().startswith(b"#cloud-boothook\n#!/usr/bin/python3\n")
    assert HOOK.read_bytes().isascii()  # so that no editor's encoding can change it


def test_the_hook_gets_a_voice_out_of_a_cut_zip_and_nothing_outside_its_folder(tmp_path):
    files = {"x/deploy/say.sh": "say", "x/sounds/card/damaged.wav": "notice" * 99}
    files |= {"../deploy/a": "", "x/deploy/../../../b": "", "/deploy/c": ""}
    path = zipped(tmp_path / "cut.zip", files | {"x/sounds/voice/1.ogg": bytes(range(256))})
    path.write_bytes(path.read_bytes().partition(b"PK\1\2")[0][:-50])
    folder = tmp_path / "in"
    runpy.run_path(str(HOOK))["unpack_installer"](path, folder)
    made = {p: p.read_text() for p in tmp_path.rglob("*") if p.is_file() and p != path}
    assert made == {folder / name: text for name, text in files.items() if text}
