"""The installed command on mock pins, with the real mixer and real pyttsx3."""

import os
import signal
import socket
from pathlib import Path

import numpy as np
import pytest

from companion import paths
from companion.devices.sdl import pygame
from companion.voice.library import Library
from tests.driver import drive, eager
from tests.real_box import RATE, RealBox

FAST = (60, 0.2)  # the synthesiser works in real time, so it is given plenty


def occurrences(box, path):
    """How often a sound is in the captured output, by normalised cross-correlation."""
    pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    sound = np.frombuffer(pygame.Sound(path).get_raw(), np.int16).astype(float)
    pygame.mixer.quit()
    # The capture may stop a buffer short of the last sound's trailing silence.
    output = np.pad(np.frombuffer(box.samples(), np.int16), (0, RATE // 10))
    size = 4 << len(sound).bit_length()
    pattern, found = np.fft.rfft(sound, size).conj(), []
    for start in range(0, len(output) - len(sound), size - len(sound)):
        block = output[start : start + size].astype(float)
        match = np.fft.irfft(np.fft.rfft(block, size) * pattern)
        energy = np.cumsum(block**2)
        energy = energy[len(sound) :] - energy[: -len(sound)]
        likeness = match[: len(energy)] / np.sqrt((energy + 1e6) * (sound @ sound))
        found.extend(start + np.flatnonzero(likeness > 0.8))
    return int((np.diff(found, prepend=-RATE) > RATE / 10).sum())


def times_spoken(box, line_id):
    """How often the output has the recorded opening of this line, in any of its wordings."""
    library = Library(Path("/nowhere"))
    script = library.scripts("en")[0]
    openings = {script.fill(line_id, script.pieces(each)[0], {}) for each in script.lines[line_id]}
    return sum(occurrences(box, library.clip("en", script.clip_name(o)).path) for o in openings)


def test_a_whole_game_of_mia_london(tmp_path):
    settings = 'pace = 1.0\nmusic = false\nnames.red = "Ysé"\naudio.volume = 10'
    flags = "--game mia-london --players red,green"
    with RealBox(tmp_path, flags, settings=settings, clock=FAST) as box:
        drive(box, eager)
        assert box.process.wait() == 0
    assert box.seen("result")[0]["scores"] == {"red": 4, "green": 4}
    assert occurrences(box, paths.EFFECTS / "tick.wav") >= len(box.seen("card")) == 36
    assert times_spoken(box, "mia.count_in") == 4
    assert occurrences(box, paths.EFFECTS / "fanfare.wav") == 1
    [name] = tmp_path.glob("state/speech/*.wav")
    assert occurrences(box, name) >= 1
    assert np.abs(np.array(box.samples(), np.int32)).max() < 32767
    assert "companion:" not in box.errors.read_text()


def test_a_whole_game_of_mimose_and_sam_in_the_voice_of_pyttsx3(tmp_path):
    flags = "--game mimose-sam --players red,green,blue --language fr"
    with RealBox(tmp_path, flags, settings='voice = "pyttsx3"', clock=FAST) as box:
        drive(box, eager)
        assert box.process.wait() == 0
    assert box.seen("result")[0]["winners"] == ["green", "blue"]
    assert occurrences(box, paths.EFFECTS / "fanfare.wav") == 1
    ending = max(tmp_path.glob("state/speech/*.wav"), key=lambda path: path.stat().st_mtime)
    assert occurrences(box, ending) == 1


def test_a_speaker_unplugged_in_a_deal_comes_back_and_the_deal_starts_again(tmp_path):
    flags = "--game mia-london --mode by-ear"
    with RealBox(tmp_path, flags, settings="pace = 4", clock=(15, 1)) as box:
        drive(box, event="ask", id="mia.ready")
        box.press("white")
        box.next("card")
        box.order("unplug")
        box.next("lamps", lit=["red", "yellow", "green", "blue", "white"])
        assert box.next("ask")["id"] == "mia.ready"
        assert box.next("say"), "the reminder, by which time the question has been spoken"
    assert times_spoken(box, "mia.regather_ear") == 1


def test_it_notifies_systemd_and_sigterm_ends_it_in_mid_sentence(tmp_path):
    address = f"companion-test-{os.getpid()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("\0" + address)
        manager.settimeout(60)
        env = {"NOTIFY_SOCKET": "@" + address, "WATCHDOG_USEC": "400000"}
        with RealBox(tmp_path, "--game mia-london", env=env) as box:
            assert [manager.recv(99), manager.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
            box.next("say")
            box.process.send_signal(signal.SIGTERM)
            assert box.next("say") is None
            assert box.process.wait() == 0
    assert (tmp_path / "state" / "game.json").exists()


def test_a_hung_synthesiser_never_freezes_the_buttons(tmp_path):
    (tmp_path / "pyttsx3.py").write_text("import time; time.sleep(999)")
    env = {"PYTHONPATH": f"{tmp_path}:{Path(__file__).parent.parent / 'fingers'}"}
    settings = 'voice = "pyttsx3"'
    with RealBox(tmp_path, "--game mimose-sam", settings=settings, env=env, clock=(60, 60)) as box:
        drive(box, eager)
        assert box.process.wait() == 0
    assert times_spoken(box, "mimose.detective_wins") == 1


@pytest.mark.parametrize(
    ("env", "flags", "notice"),
    [
        ({"GPIOZERO_PIN_FACTORY": "none-such"}, "", "I cannot reach the pins"),
        ({}, "--state /proc/state", "I cannot save"),
    ],
)
def test_a_headless_box_says_its_faults_aloud(tmp_path, env, flags, notice):
    with RealBox(tmp_path, f"--game mia-london {flags}", env=env, clock=FAST) as box:
        # A failed write is noticed a scene later.
        drive(box, eager, until=lambda event: notice in event.get("text", ""))
        assert not box.seen("card"), "the notice comes before the first deal"
