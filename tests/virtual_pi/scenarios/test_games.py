"""Whole games by pin edges, led by the `ask` events that docs/commands.md promises."""

import itertools
import time

import pytest

from tests.driver import drive, eager
from tests.virtual_pi.machine import until
from tests.virtual_pi.recording import SCRIPT, clip_of

QUICK = "pace = 0.5\nmusic = false\n"


@pytest.mark.parametrize("game", ["mia-london", "mimose-sam"])
def test_a_whole_game(box, pi, game):
    box.start(QUICK, f"--game {game} --players red,green")
    presses = []  # where each came in the recording
    drive(box, lambda ask: presses.append(pi.recording.end()) or eager(ask), event="result")
    assert until(lambda: box.fact("ActiveState") == "inactive")
    assert box.fact("Result") == "success"

    # Presses cut the prompts short, so it is the ending that is heard in full.
    asked = box.events("ask")[-1]["t"]
    ending = " ".join(say["text"] for say in box.events("say") if say["t"] > asked)
    longest = max(
        (each for each in SCRIPT.sentences() if each.text in ending),
        key=lambda each: len(each.text),
    )
    assert pi.recording.gain_of(clip_of(longest), presses[-1]), longest


def test_no_card_goes_unheard_after_a_stall(box):
    box.start("pace = 1.5", "--game mia-london --mode by-ear")
    drive(box, event="card")
    box.stall(5)
    time.sleep(6)
    gaps = [b["t"] - a["t"] for a, b in itertools.pairwise(box.events("card"))]
    assert len(gaps) >= 3
    assert max(gaps) > 6, "the stall came on top of a whole beat"
    assert min(gaps) > 1


def test_a_recording_on_the_boot_partition_is_heard_through_the_sandbox(box, pi, undo):
    folder = "/boot/firmware/table-companion/recordings"
    sentence = next(SCRIPT.fillings("box.sorry"))  # stands in for a parent's voice
    shipped = "/opt/table-companion/current/source/sounds/voice/en"
    undo(f"rm -r {folder}")
    pi.shell(f"mkdir {folder}; cp {shipped}/{clip_of(sentence).name} {folder}/lobby.game.ogg")
    began = pi.recording.end()
    box.start()
    assert box.next("ask")
    cache = "find /var/lib/table-companion -name '*.wav' -o -name '*.refused'"
    assert until(lambda: time.sleep(2) or pi.shell(cache), 90).endswith(".wav")
    box.press("blue")  # it is not lit, so the question is asked again
    assert until(lambda: time.sleep(2) or pi.recording.gain_of(clip_of(sentence), began), 90)
