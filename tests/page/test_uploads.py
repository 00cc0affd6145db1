"""Files from a phone: large ones, and those that the box cannot keep."""

import errno
import tempfile
import tracemalloc

import numpy as np
import pytest

from companion.page import recordings
from companion.page.parts import backup
from tests.page.site import hum, seconds_of
from tests.voice.test_preparing import RATE, encoded, just_the_name, voice

HELLO = "/recordings/box.hello"


@pytest.fixture
def fill_the_disk(monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    return lambda: monkeypatch.setattr(tempfile, "TemporaryFile", full)


def test_a_name_is_kept_from_a_long_and_large_video_that_is_never_held_in_memory(site):
    sound = np.pad(voice(), (9 * RATE, 11 * RATE))
    film = encoded("mov", "aac", sound=sound, video="libx264")
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.mov"\r\n\r\n'
    pictures = [(140_000_008).to_bytes(4), b"free", *[bytes(1_000_000)] * 140]
    body = [head, film, *pictures, b"\r\n--cut--\r\n"]
    headers = {"Content-Type": "multipart/form-data; boundary=cut"}
    headers["Content-Length"] = sum(map(len, body))
    site.name("red", "Amelia")
    tracemalloc.start()
    answer = site.send("POST", "/recordings/red", body, headers)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (answer.status, peak < 10_000_000) == (303, True)
    assert seconds_of((site.state / "voices" / "red.wav").read_bytes()) == just_the_name()


@pytest.mark.parametrize("path", [HELLO, backup.RESTORE])
def test_an_upload_that_does_not_fit_is_told_as_such(site, fill_the_disk, path):
    fill_the_disk()
    answer = site.upload(path, bytes(20_000_000))
    assert (answer.status, "may be full" in answer.text) == (507, True)


@pytest.mark.parametrize("scripted", [True, False])
@pytest.mark.parametrize(("size", "cause"), [(30, "full"), (151, "The most is 150 MB")])
def test_a_browser_gets_the_refusal(site, phone, fill_the_disk, tmp_path, scripted, size, cause):
    with (film := tmp_path / "film.mov").open("wb") as file:
        file.truncate(size * 1_000_000)
    phone.devtools("Emulation.setScriptExecutionDisabled", value=not scripted)
    phone.open(f"{site.url}/box")
    fill_the_disk()
    form = f'form[action="{HELLO}"]'
    phone.tap("Record your own", "#hello")
    phone.all(f"{form} [type=file]")[0].send_keys(str(film))
    if not scripted:
        phone.tap("Send", form)
    phone.until(lambda: cause in phone.text("#news .refused, #cause"))
    assert not (site.state / "voices" / "box.hello.wav").exists()


@pytest.mark.parametrize(("part", "path"), [(recordings, HELLO), (backup, backup.RESTORE)])
def test_an_upload_that_is_too_large_is_not_stored(site, fill_the_disk, monkeypatch, part, path):
    monkeypatch.setattr(part, "UPLOAD", part.UPLOAD._replace(most=1_000_000))
    fill_the_disk()
    answer = site.upload(path, bytes(20_000_000))
    assert (answer.status, "The most is 1 MB" in answer.text) == (413, True)


def test_the_page_answers_while_an_upload_is_decoded(site, monkeypatch):
    meanwhile, prepare = [], recordings.prepare

    def after_another_request(*files, is_name):
        meanwhile.append(site.get("/box").status)
        return prepare(*files, is_name=is_name)

    monkeypatch.setattr(recordings, "prepare", after_another_request)
    assert (site.upload(HELLO, hum(1)).status, meanwhile) == (303, [200])


def test_a_recording_that_arrives_while_another_is_decoded_is_not_replaced(site, monkeypatch):
    prepare = recordings.prepare

    def after_another_upload(*files, is_name):
        monkeypatch.setattr(recordings, "prepare", prepare)
        site.upload(HELLO, hum(2))
        return prepare(*files, is_name=is_name)

    monkeypatch.setattr(recordings, "prepare", after_another_upload)
    assert site.upload(HELLO, hum(1)).status == 409
    assert seconds_of((site.state / "voices" / "box.hello.wav").read_bytes()) > 1.8


def test_the_picker_excludes_no_file_and_the_ending_does_not_matter(site):
    page = site.get("/box").body
    assert page.count(b" accept=") == page.count(b" capture=") == page.count(b'type="file"') / 2
    assert site.upload(HELLO, hum(1), name="memo.qta").status == 303
