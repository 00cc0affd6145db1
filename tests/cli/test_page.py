"""The real `companion page`, by hand and started by the real box. All on loopback."""

import contextlib
import http.cookiejar
import json
import os
import re
import signal
import socket
import subprocess
import time
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from companion.atomic_write import unfinished
from companion.family import FORMATS, GAME, RECORDS
from companion.store import Store
from tests.driver import drive, eager
from tests.family import MIMOSE
from tests.real_box import COMMAND, PINS, RealBox
from tests.waiting import eventually

NAME_FIELD = 'action="/children/red/name"'


class Browser:
    def __init__(self, address):
        self._address = address.rstrip("/")
        cookies = urllib.request.HTTPCookieProcessor(http.cookiejar.CookieJar())
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}), cookies)

    def fetch(self, path="/", form=None):
        try:
            answer = self._opener.open(self._address + path, form and form.encode())
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.read().decode()


@contextlib.contextmanager
def by_hand(state):
    command = [COMMAND, "page", "--port", "0", "--state", state]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as page:
        try:
            yield page, page.stdout.readline().strip()
        finally:
            page.kill()


def test_its_first_line_is_the_address_and_no_press_is_needed(state):
    with by_hand(state) as (page, address):
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
        assert NAME_FIELD in Browser(address).fetch()
        assert NAME_FIELD in Browser(address.replace("127.0.0.1", "localhost")).fetch()
        page.terminate()
        assert page.wait() == 0


def test_with_no_box_health_says_that_the_sound_was_not_checked(state):
    with by_hand(state) as (_, address):
        health = Browser(address).fetch("/health")
    assert "The speaker and the buttons were not checked." in health
    assert "All is well" not in health


def test_it_is_the_only_writer(state, companion):
    with by_hand(state):
        second = companion("page --port 0 --state", state)
    assert second.returncode == 2
    assert "another companion is using" in second.stderr


def test_a_port_in_use_is_named(companion):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = companion(f"page --port {port}")
    assert done.returncode == 2
    assert f"port {port}: Address already in use" in done.stderr


@pytest.mark.parametrize("port", ["65536", "-1", "http", ""])
def test_a_bad_port_is_refused(companion, port):
    done = companion("page", f"--port={port}")
    assert (done.returncode, done.stdout) == (2, "")
    assert "is not a number from 0 to 65535" in done.stderr


def open_page(box, *, at="lobby.game"):
    if at:
        box.next("ask", id=at)
    box.press("menu", seconds=3.3)
    box.press("blue")
    box.next("ask", id="page")
    return Browser(re.findall(r"the page is at (\S+)", box.errors.read_text())[-1])


def page_process(box):
    children = Path(f"/proc/{box.process.pid}/task/{box.process.pid}/children").read_text().split()
    return next(
        int(pid) for pid in children if b"page" in Path(f"/proc/{pid}/cmdline").read_bytes()
    )


def has_ended(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def let_in(box, browser):
    for _ in range(2):  # the waiting page loads itself again
        assert NAME_FIELD not in browser.fetch()
    box.next("ask", id="page.knock")
    time.sleep(0.6)
    box.press("green")
    eventually(lambda: NAME_FIELD in browser.fetch())


def test_a_name_typed_on_the_boxs_page_is_said_when_it_closes(tmp_path):
    with RealBox(tmp_path) as box:
        browser = open_page(box)
        let_in(box, browser)
        browser.fetch("/children/red/name", "was=&value=Maximiliana")
        page = page_process(box)
        box.press("yellow")
        eventually(lambda: "yellow" in json.loads(browser.fetch("/health/buttons"))["pressed"])
        time.sleep(3.5)  # the phone has left the buttons
        box.press("menu")
        box.next("ask", id="lobby.game")
        assert has_ended(page)
        box.press("red")
        box.next("ask", id="lobby.players")
        box.press("red")
        assert eventually(lambda: "Maximiliana" in box.next("say")["text"])


def test_a_box_with_a_window_opens_its_page_in_the_browser_with_no_press(tmp_path):
    opened, program = tmp_path / "opened", tmp_path / "browser"
    opened.touch()
    program.write_text(f'#!/bin/sh\necho "$1" >"{opened}"\n')
    program.chmod(0o755)
    with RealBox(tmp_path, "--panel gpio,window", env={"BROWSER": str(program)}) as box:
        open_page(box)
        address = eventually(opened.read_text).strip()
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", address)
        assert NAME_FIELD in Browser(address).fetch()


@pytest.mark.parametrize("room_comes", ["while the page is open", "after it closes"])
def test_wins_that_wait_for_the_disk_are_shown_and_outlast_the_page(
    tmp_path, state, play, room_comes
):
    def make_room():
        for folder in in_the_way:
            folder.rmdir()

    def on_the_disk():
        store = Store(state, writes="never")
        records = store.load(RECORDS)
        return bool(store.load(GAME)), records.wins_of("green", "mimose-sam") if records else 0

    play(MIMOSE + "red,green", state=state).go_to("mimose.move").pull_the_plug()
    # A folder in place of each new file stops every write, even for root.
    in_the_way = [unfinished(state / f"{form.name}.json") for form in FORMATS]
    for folder in in_the_way:
        folder.mkdir()
    with RealBox(tmp_path) as box:
        box.next("ask", id="lobby.resume")
        box.press("green")
        assert drive(box, eager, event="result")["winners"] == ["green"]
        browser = open_page(box, at="lobby.rematch")
        let_in(box, browser)
        box.next("ask", id="page")
        assert "1 win at Mimose and Sam" in browser.fetch()
        assert "Not saved" in browser.fetch("/children/green/name", "was=&value=Refused")
        assert on_the_disk() == (True, 0)
        if room_comes == "while the page is open":
            make_room()
            assert "1 win at Mimose" in browser.fetch("/children/green/name", "was=&value=Tom")
        box.press("menu")
        assert box.next("ask")["id"] == "lobby.game"
        if room_comes == "after it closes":
            make_room()
        assert eventually(lambda: on_the_disk() == (False, 1))
    assert not any("Refused" in file.read_text() for file in state.glob("*.json"))


def test_health_has_what_the_running_box_knows_of_its_devices(tmp_path):
    with RealBox(tmp_path, settings='audio.device = "Gramophone"') as box:
        browser = open_page(box)
        let_in(box, browser)
        assert "Gramophone" in browser.fetch("/health/report")
        box.order(f"low {PINS['red']}")
        eventually(lambda: "the red button is stuck" in browser.fetch("/health/report"))
        box.order(f"high {PINS['red']}")
        eventually(lambda: "the red button" not in browser.fetch("/health/report"))


def test_a_real_box_with_no_speaker_opens_its_page_and_says_so_there(tmp_path):
    with RealBox(tmp_path, env={"SDL_AUDIODRIVER": "none-such"}) as box:
        box.next("lamps")
        browser = open_page(box, at=None)
        let_in(box, browser)
        assert "The box finds no speaker." in browser.fetch("/health")


def test_a_page_that_dies_is_reported_and_opens_again_with_nobody_let_in(tmp_path):
    with RealBox(tmp_path) as box:
        browser = open_page(box)
        let_in(box, browser)
        os.kill(page_process(box), signal.SIGKILL)
        assert NAME_FIELD not in open_page(box).fetch()
        assert any("went wrong with the page" in say["text"] for say in box.seen("say"))


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_page_does_not_outlive_the_box(tmp_path, ending):
    with RealBox(tmp_path) as box:
        open_page(box)
        page = page_process(box)
        box.process.send_signal(ending)
        box.process.wait()
        assert eventually(lambda: has_ended(page))


def test_the_box_loads_nothing_of_the_page(tmp_path):
    with RealBox(tmp_path, env={"PYTHONPROFILEIMPORTTIME": "1"}) as box:
        box.next("ask")
        loaded = set(re.findall(r"\| +(\S+)\n", box.errors.read_text()))
    assert "companion.host.host" in loaded
    assert not loaded & {"companion.page", "bottle", "waitress"}
