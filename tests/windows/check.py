"""`make windows-check`: a family's first evening on a Windows laptop, under Wine.

Steps may be named, as in `python -m tests.windows.check page`, once a whole run has installed it.
"""

import array
import functools
import io
import shutil
import socket
import subprocess
import sys
import urllib.request
import wave
from pathlib import Path

import av

from companion.family import Household
from companion.store import Store
from tests.driver import drive, eager
from tests.real_box import RATE
from tests.waiting import eventually
from tests.windows.wine import Window, copy_of_the_project, laptop, windows

WORK = Path("build/windows").absolute()
PROJECT = WORK / "Jeux d'été (1)" / "table companion"
BAT = ("cmd", "/c", "play-on-windows.bat")
COMPANION = PROJECT / ".venv-laptop/Scripts/companion.exe"  # as `pip install .` makes it
NAME = "Maximiliana"  # it has no shipped clip


def double_click(machine, *flags, **variables):
    return machine.start(*BAT, *flags, cwd=PROJECT / "deploy", **variables)


def advice(machine):
    """With no Python, and with no network, the file says what to do and waits for a key."""
    shutil.rmtree(PROJECT, ignore_errors=True)
    copy_of_the_project(PROJECT)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        no_network = {"PIP_INDEX_URL": f"http://127.0.0.1:{deaf.getsockname()[1]}/"}
        no_python = {"WINEPATH": windows(WORK)}  # an empty one makes cmd run nothing at all
        for variables, words in ((no_python, "needs Python"), (no_network, "Internet")):
            status, output = machine.run(*BAT, cwd=PROJECT / "deploy", **variables)
            assert status == 1, output
            assert words in output, output
            assert "any key" in output, output


def play_out(box):
    drive(box, eager, event="result")
    status, output = box.finish()
    assert status == 0, output
    assert "Traceback" not in output, output
    samples = array.array("h", box.sound.read_bytes())
    assert sum(abs(sample) > 1500 for sample in samples) > RATE, "there is no speech in the sound"


def mia(machine):
    """The double-click file installs the box, and a whole game of Mia London is played."""
    flags = ("--game", "mia-london", "--seed", "1")
    play_out(Window(machine, WORK, functools.partial(double_click, machine, *flags)))


def mimose(machine):
    """Mimose & Sam, in French, is killed and then resumed. A second copy is refused meanwhile."""
    start = functools.partial(machine.start, COMPANION, "--language", "fr", "--seed", "1")
    box = Window(machine, WORK, functools.partial(start, "--game", "mimose-sam"))
    drive(box, eager, event="move")
    status, output = machine.run(COMPANION, "simulate", "--state", windows(machine.state))
    assert (status, "another companion" in output) == (2, True), output
    box.kill()
    play_out(Window(machine, WORK, functools.partial(start, "--resume")))
    status, output = machine.run(COMPANION, "records")
    assert (status, "mimose-sam/box-dice: 1 played" in output) == (0, True), output


def fetch(address, data=None, headers=None):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(address, data, headers or {}), timeout=120) as answer:
        return answer.url, answer.read()


def upload(address, content):
    head = b'--edge\r\nContent-Disposition: form-data; name="file"; filename="sent"\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=edge"}
    return fetch(address, head + content + b"\r\n--edge--\r\n", form)


def phones_recording():
    """An m4a that is large enough to wait on the disk as it is uploaded."""
    spoken, file = WORK / "name.wav", io.BytesIO()
    subprocess.run(["espeak-ng", "-w", spoken, NAME], check=True)
    with av.open(spoken) as source, av.open(file, "w", format="ipod") as target:
        target.metadata["comment"] = "long " * 50_000
        stream = target.add_stream("aac", rate=22_050, layout="mono")
        for frame in (*source.decode(audio=0), None):
            target.mux(stream.encode(frame))
    return file.getvalue()


def page(machine):
    """The page opens in the browser, takes a name and a recording, and backs up and restores."""
    opened, browser = WORK / "opened", WORK / "browser.bat"
    opened.write_text("")
    browser.write_text(f"@echo %1>{windows(opened)}\r\n")
    box = Window(machine, WORK, functools.partial(double_click, machine, BROWSER=windows(browser)))
    box.next("ask")
    box.press("menu", seconds=3.5)
    box.press("blue")
    box.next("ask", id="page")
    address = eventually(lambda: opened.read_text().strip())
    assert address.startswith("http://127.0.0.1:"), address
    fetch(f"{address}children/red/name", f"was=&value={NAME}".encode())
    child = Household(WORK / "none.toml", Store(machine.state, writes="never")).players["red"].child
    upload(f"{address}recordings/{child}", phones_recording())
    for part in ("children", "box", "casebook", "health", "backup", "hear/box.hello"):
        assert fetch(address + part)[1]
    _, backup = fetch(f"{address}backup/download")
    fetch(f"{address}children/yellow/name", b"was=&value=Forgotten")
    question, _ = upload(f"{address}backup/restore", backup)
    fetch(question, b"")
    children = fetch(f"{address}children")[1].decode()
    assert (NAME in children, "Forgotten" in children) == (True, False)
    box.press("menu")
    box.next("ask", id="lobby.game")
    box.press("red")
    box.next("ask", id="lobby.players")
    box.press("red")
    drive(box, lambda _: "green", event="ask", id="lobby.players")
    assert any(NAME in event.get("text", "") for event in box.events), "the recording is not used"
    box.kill()


def backup(machine):
    """The laptop's backup restores on Linux, with the name, the recording and the wins."""
    file, pi = WORK / "laptop.zip", WORK / "pi"
    status, output = machine.run(COMPANION, "backup", windows(file))
    assert status == 0, output
    shutil.rmtree(pi, ignore_errors=True)
    files = ["--config", pi / "card/companion.toml", "--state", pi / "state"]
    subprocess.run([sys.executable, "-m", "companion", "restore", file, *files], check=True)
    there, here = (
        Household(pi / "card/companion.toml", Store(state, writes="never"))
        for state in (machine.state, pi / "state")
    )
    assert here.players["red"].text == NAME
    assert here.records == there.records != type(here.records)()
    with wave.open(str(here.recording(here.players["red"].child))) as recording:
        assert recording.getnframes() > RATE / 2


def no_voice(machine):
    """Wine has no voices: doctor says so and nothing else, and a name gives way to its colour."""
    _, output = machine.run(COMPANION, "doctor", SDL_AUDIODRIVER="dummy")
    to_mend = [line for line in output.splitlines() if line.startswith("MEND")]
    assert len(to_mend) == 1, output
    assert "cannot speak names" in to_mend[0], output
    assert "is writable" in output, output
    config = WORK / "named.toml"
    config.write_text(f'[names]\nred = "{NAME}"\n')
    flags = ["--config", windows(config), "--state", windows(machine.state / "other")]
    box = Window(machine, WORK, functools.partial(machine.start, COMPANION, *flags))
    for ask in ("lobby.game", "lobby.players"):
        box.next("ask", id=ask)
        box.press("red")
    said = box.next("say")["text"]
    assert ("Red" in said, NAME in said) == (True, False), said
    box.kill()


STEPS = {step.__name__: step for step in (advice, mia, mimose, page, backup, no_voice)}


def main(names):
    WORK.mkdir(parents=True, exist_ok=True)
    with laptop(WORK) as machine:
        for name in names or STEPS:
            STEPS[name](machine)
            print("ok:", STEPS[name].__doc__, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
