"""Requests that must be refused, and changes that must lose nothing."""

import concurrent.futures
import errno
import io
import itertools
import json
import os
import shutil
import socket
import stat
import zipfile
from typing import get_args

import pytest

from companion.backup.layout import Cause
from companion.page.wording import LANGUAGES, Words
from companion.table.buttons import COLOURS
from tests.family import MIMOSE
from tests.page.screens import QUESTIONS, some_evenings_later
from tests.page.site import Site, hum

PARTS = ["/", "/children", "/box", "/casebook", "/health", "/backup"]
READS = [
    *PARTS,
    "/health/report",
    "/health/buttons",
    "/backup/download",
    "/hear/red",
    "/hear/box.hello",
    "/hear/mia-london/1",
    "/none",
    *QUESTIONS,
]
CHANGES = [
    "/settings/pace",
    "/settings/limits.code",
    "/children",
    "/seats/red/new",
    "/seats/red/nobody",
    "/seats/red/blue",
    "/children/red/name",
    "/children/red/spelling",
    "/recordings/red",
    *QUESTIONS,
    "/backup/restore",
]


@pytest.fixture
def site(site):
    some_evenings_later(site)
    return site


@pytest.fixture
def unchanged(site):
    before = site.stored()
    yield
    assert site.stored() == before


def everything(site, headers, reads=READS):
    yield from (site.get(path, headers) for path in reads)
    yield from (site.post(path, headers, value="3", was="Léa", remove="1") for path in CHANGES)


def household(switch_on):
    home = switch_on().home
    assert not home.store.set_aside_files()
    return home.roster, home.records


@pytest.mark.parametrize("cookie", ["", "companion=" + "a" * 32, "companion=", 'a="; companion=é'])
def test_a_browser_that_was_not_let_in_gets_only_the_waiting_page(site, unchanged, cookie):
    site.box.locked, site.box.let_in, site.box.touches = True, ["b" * 32], 0
    (page,) = {(answer.status, answer.body) for answer in everything(site, {"Cookie": cookie})}
    assert page[0] == 403
    assert b"Press green on the box" in page[1]
    assert b"Siobhan" not in page[1]
    assert site.box.touches == 0


def test_green_lets_in_only_the_browser_that_knocked(site):
    site.box.locked = True
    given = [site.get("/").headers["Set-Cookie"] for _ in range(2)]
    assert all("HttpOnly" in cookie and "SameSite=lax" in cookie for cookie in given)
    assert site.box.knocks == []
    ours, theirs = ({"Cookie": f"other=1; {cookie.partition(';')[0]}"} for cookie in given)
    site.get("/", ours)
    site.box.let_in += site.box.knocks
    assert (site.get("/", ours).status, site.get("/", theirs).status) == (200, 403)


@pytest.mark.parametrize("path", ["/health/buttons", "/box?again"])
def test_what_the_script_asks_by_itself_neither_keeps_the_page_open_nor_knocks(site, path):
    site.box.touches = 0
    site.get(path)
    assert site.box.touches == 0
    site.get("/box")
    assert site.box.touches == 1
    site.box.locked = True
    assert site.get(path, {"Cookie": "companion=" + "a" * 32}).status == 403
    assert site.box.knocks == []


@pytest.mark.parametrize("path", PARTS)
def test_a_link_from_another_app_opens_the_page(site, path):
    headers = {"Referer": "android-app://com.example.mail/", "Sec-Fetch-Site": "cross-site"}
    assert site.get(path, headers).status == 200


@pytest.mark.parametrize(
    ("header", "value", "cause"),
    [
        ("Host", "elsewhere.example", "not the box's address"),
        ("Host", "{host}.elsewhere.example", "not the box's address"),
        ("Host", "", "not the box's address"),
        ("Origin", "http://elsewhere.example", "from another site"),
        ("Origin", "http://{host}0", "from another site"),
        ("Origin", "null", "from another site"),
        ("Referer", "http://elsewhere.example/http://{host}/", "from another site"),
        ("Sec-Fetch-Site", "cross-site", "from another site"),
        ("Sec-Fetch-Site", "same-site", "from another site"),
    ],
)
def test_a_wrong_host_or_another_site_is_refused(site, unchanged, header, value, cause):
    reads = READS if header in ("Host", "Origin") else [path for path in READS if path not in PARTS]
    for answer in everything(site, {header: value.format(host=site.host)}, reads):
        assert answer.status == 403
        assert cause in answer.text
        assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "path",
    [
        "/../state/preferences.json",
        "/hear/../../preferences.json",
        "/hear/..%2f..%2fpreferences.json",
        "/hear/%00",
        "/hear/%ff/1",
        "/hear/mia-london/" + "9" * 5000,
        "/recordings/..%2fpreferences.json/remove",
        "/recordings/%2e%2e/remove",
        "/templates/page.css",
        "/settings/buttons.red",
        "/settings/names.red",
        "/seats/white/red",
        "/children/white/remove",
        "/children/child-00000000/remove",
    ],
    ids=lambda path: path[:40],
)
def test_a_path_that_is_not_the_pages_is_refused(site, unchanged, path):
    assert site.get(path).status == site.post(path, value="4").status == 404


def test_the_name_of_an_uploaded_file_is_not_used(site, tmp_path):
    assert site.upload("/recordings/red", hum(1), name="../../stray.wav").status == 303
    assert not list(tmp_path.rglob("*stray*"))
    assert os.listdir(site.state / "voices") == ["red.wav"]


@pytest.mark.parametrize("chapter", ["mia-london/6", "mia-london/0", "chess/1"])
def test_a_chapter_to_come_is_not_played(site, chapter):
    assert "not heard that chapter yet" in site.get(f"/hear/{chapter}").text


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("children/red/name", "x" * 31, "30 characters at most"),
        ("children/red/name", "a\nb", "on one line"),
        ("children/red/name", b"\xff", "did not understand"),
        ("settings/audio.max_volume", "11", "a whole number from 1 to 10"),
        ("settings/pace", "nan", "a number from 0.2 to 10"),
        ("settings/limits.games", "2,5", "a whole number from 0 to 100"),
        ("settings/limits.code", "red", "did not understand"),
        ("settings/language", "../xx", "not one of the choices"),
        ("settings/tips", "maybe", "not one of the choices"),
        ("children", " ", "type a name first"),
        ("seats/red/new", "x" * 31, "30 characters at most"),
        ("seats/red/yellow", "", "not one of the choices"),
        ("children/yellow/remove", "", "not one of the choices"),
        ("children/yellow/spelling", "Zo", "a name first"),
        ("recordings/red", "", "Choose a file first"),
    ],
)
def test_a_bad_value_is_refused_with_its_cause(site, unchanged, path, value, cause):
    answer = site.post(f"/{path}", value=value, was="Léa")
    assert answer.status == 400
    assert cause in answer.text


def test_a_form_that_is_cut_short_is_refused(site, unchanged):
    kind = {"Content-Type": "multipart/form-data; boundary=cut"}
    answer = site.send("POST", "/backup/restore", b"--cut\r\nContent-Disposi", kind)
    assert answer.status == 400
    assert "did not understand" in answer.text


@pytest.mark.parametrize(
    ("path", "size", "locked"),
    [
        ("/recordings/red", 100_000, True),
        ("/children/red/name", 100_000, False),
        ("/backup/restore", 100_000, True),
    ],
)
def test_an_oversized_upload_is_refused_before_any_of_it_is_sent(site, path, size, locked):
    site.box.locked = locked
    address, port = site.host.split(":")
    with socket.create_connection((address, port), timeout=30) as connection:
        head = f"POST {path} HTTP/1.1\r\nHost: {site.host}\r\nContent-Length: {size}\r\n\r\n"
        connection.sendall(head.encode())
        assert connection.recv(12).endswith(b" 413")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"Dear diary", "is not a recording"),
        (hum(2)[:9000], "cut short"),
        (hum(1, loudness=0), "is silent"),
        (hum(5), "longer than 3 seconds"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_recording_leaves_the_earlier_one(site, content, cause):
    (site.state / "voices").mkdir()
    (site.state / "voices" / "red.wav").write_bytes(hum(1))
    before = site.stored()
    assert cause in site.upload("/recordings/red", content, replace="yes").text
    assert site.stored() == before


def test_a_name_that_the_box_would_leave_out_is_not_passed_off_as_heard(site):
    site.name("red", "★")
    assert "The box cannot say that" in site.get("/hear/red").text


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def with_files(good, files):
    with zipfile.ZipFile(io.BytesIO(good)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | files)


_LATER = json.dumps({"version": 99})
BAD_BACKUPS = {
    "cut": (lambda good: good[: len(good) // 2], "cut short or damaged"),
    "a photo": (lambda good: b"\xff\xd8\xff\xe0 JFIF", "not a backup of this box"),
    "another zip": (lambda good: zipped({"notes.txt": "milk"}), "not a backup of this box"),
    "too new": (lambda good: with_files(good, {"table-companion.json": _LATER}), "newer version"),
    "a new save": (lambda good: with_files(good, {"saves/records.json": _LATER}), "newer version"),
    "inflating": (
        lambda good: with_files(good, {"saves/records.json": bytes(30_000_000)}),
        "would unpack to more",
    ),
    "climbing": (lambda good: with_files(good, {"saves/../../x": "x"}), "no place in a backup"),
}


@pytest.mark.parametrize("kind", BAD_BACKUPS)
def test_a_bad_backup_changes_nothing_and_its_cause_is_named(site, unchanged, kind):
    spoil, cause = BAD_BACKUPS[kind]
    answer = site.upload("/backup/restore", spoil(site.get("/backup/download").body))
    assert answer.status == 400
    assert cause in answer.text


def test_two_phones_at_once_lose_nothing(site, switch_on):
    names = {colour: colour * 2 for colour in COLOURS}
    changes = {"pace": 4, "audio.max_volume": 5, "limits.games": 3, "limits.minutes": 20}
    with concurrent.futures.ThreadPoolExecutor(len(names) + len(changes)) as phones:
        naming = phones.map(site.name, names, names.values())
        list(phones.map(site.choose, changes, changes.values()))
        list(naming)
    home = switch_on().home
    assert {colour: name.text for colour, name in home.players.items()} == names
    assert {name: home.known_settings[name].value_in(home.settings) for name in changes} == changes


JOBS = {
    "add": lambda site, _: site.post("/children", value="Zoé"),
    "name": lambda site, _: site.post("/children/yellow/name", value="Zoé", was=""),
    "rename": lambda site, _: site.post("/children/red/name", value="Zoé", was="Léa"),
    "respell": lambda site, _: site.post("/children/red/spelling", value="Laya"),
    "move": lambda site, _: site.post("/seats/yellow/red"),
    "swap": lambda site, _: site.post("/seats/green/red"),
    "seat nobody": lambda site, _: site.post("/seats/red/nobody"),
    "seat somebody new": lambda site, _: site.post("/seats/red/new", value="Zoé"),
    "start afresh": lambda site, _: site.post("/children/red/afresh"),
    "remove": lambda site, _: site.post("/children/red/remove"),
    "record": lambda site, _: site.upload("/recordings/green", hum(1)),
    "record again": lambda site, _: site.upload("/recordings/red", hum(2), replace="yes"),
    "choose": lambda site, _: site.post("/settings/pace", value="4"),
    "restore": Site.restore,
}


@pytest.fixture
def another_backup(tmp_path):
    other = Site(tmp_path / "other")
    other.config.write_text('[names]\nblue = "Ada"\n')
    other.name("red", "Zoé")
    content = other.get("/backup/download").body
    other.close()
    return content


def room_for(writes):
    """An fsync for a disk that fills up after that many files."""
    taken = itertools.count()

    def fsync(descriptor):
        if stat.S_ISREG(os.fstat(descriptor).st_mode) and next(taken) >= writes:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    return fsync


@pytest.mark.parametrize("job", JOBS)
def test_a_disk_that_fills_at_any_write_is_named_and_nothing_changes(
    site, switch_on, another_backup, monkeypatch, job
):
    switch_on(MIMOSE + "red,green").go_to("mimose.move").pull_the_plug()
    site.upload("/recordings/red", hum(1))
    before = site.stored()
    for writes in range(30):
        monkeypatch.setattr(os, "fsync", room_for(writes))
        if (answer := JOBS[job](site, another_backup)).status == 303:
            break
        assert "full" in answer.text
        assert site.stored() == before
    assert (answer.status, writes > 0) == (303, True)
    assert site.stored() != before


def test_a_recording_can_be_removed_from_a_full_disk(site, monkeypatch):
    site.upload("/recordings/red", hum(1))
    monkeypatch.setattr(os, "fsync", room_for(0))
    assert site.post("/recordings/red/remove").status == 303
    assert os.listdir(site.state / "voices") == []


@pytest.mark.parametrize("job", ["rename", "swap", "seat somebody new", "restore"])
def test_a_power_cut_leaves_all_of_a_change_or_none(
    site, switch_on, another_backup, monkeypatch, tmp_path, job
):
    """The disk is copied before each rename, and a box is started on each copy."""
    folders, cuts = (site.state, site.config.parent), []

    def copying_first(act):
        def step(*paths, **options):
            cuts.append(tmp_path / f"cut-{len(cuts)}")
            for folder in folders:
                shutil.copytree(folder, cuts[-1] / folder.name)
            return act(*paths, **options)

        return step

    before = household(switch_on)
    with monkeypatch.context() as patch:
        for name in ("replace", "rename"):
            patch.setattr(os, name, copying_first(getattr(os, name)))
        assert JOBS[job](site, another_backup).status == 303
    after = household(switch_on)
    assert after != before
    assert len(cuts) > 1
    for cut in cuts:
        for folder in folders:
            shutil.rmtree(folder)
            (cut / folder.name).rename(folder)
        assert household(switch_on) in (before, after)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_cause_of_a_bad_backup_has_words(language):
    assert all(Words(language)(f"refused.backup.{each}", name="x") for each in get_args(Cause))
