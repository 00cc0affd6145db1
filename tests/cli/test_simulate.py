import os
import subprocess
import sys

import pytest

from tests.real_box import COMMAND

CHASE = "simulate --seed 1 --game mimose-sam --players red,green "
THIEF_WINS = "blue\nred\nred\ngreen\n"


def test_a_whole_game_has_the_promised_events(companion):
    done = companion(CHASE, lines=THIEF_WINS)
    assert (done.returncode, done.stderr) == (0, "")
    times = [event.pop("t") for event in done.events]
    assert times == sorted(times)
    dice = next(event["dice"] for event in done.events if event["event"] == "roll")
    assert [e for e in done.events if e["event"] in ("ask", "roll", "move", "result")][1:] == [
        {"event": "ask", "id": "mimose.roll", "buttons": ["red"], "player": "red"},
        {"event": "roll", "side": "thief", "dice": dice},
        {"event": "move", "player": "red", "pawn": 1, "spaces": sum(dice)},
        {
            "event": "ask",
            "id": "mimose.move",
            "buttons": ["red", "white"],
            "player": "red",
            "pawn": 1,
        },
        {"event": "ask", "id": "mimose.fruits", "buttons": ["green", "red"]},
        {"event": "result", "winners": ["red"]},
    ]


def test_real_dice_have_null_spaces(companion):
    events = companion(CHASE + "--mode real-dice", lines="blue\n").events
    assert [event["spaces"] for event in events if event["event"] == "move"] == [None]


def test_a_press_comes_a_second_after_the_prompt_ends(companion):
    events = companion(CHASE, lines="blue\n").events
    say = [event for event in events if event["event"] == "say"][1]  # after the story
    press = next(event for event in events if event["event"] == "sound")
    assert press["t"] == pytest.approx(say["t"] + say["seconds"] + 1, abs=0.02)


@pytest.mark.parametrize("line", ["wait 0", "wait 45", "red", "Wait 2.5\r"])
def test_a_prompt_that_stays_open_is_asked_again(companion, line):
    done = companion(CHASE, lines=f"{line}\n")
    assert ([ask["id"] for ask in done.asks], done.stderr) == (["setup", "setup"], "")


@pytest.mark.parametrize(
    "line",
    ["purple", "", "wait", "wait -1", "wait nan", "wait 1e9", "x" * 5000],
    ids=lambda line: line[:9],
)
def test_an_unknown_line_is_named_and_the_prompt_asked_again(companion, line):
    done = companion(CHASE, lines=f"{line}\n")
    assert done.asks[0] == done.asks[1]
    assert done.stderr.count("\n") == 1
    assert f"unknown line {line[:80]!r}" in done.stderr


def test_it_saves_only_when_given_a_state(companion, state, tmp_path):
    companion(CHASE, lines="blue\nred\n")
    assert list(tmp_path.iterdir()) == []
    assert companion(CHASE, "--state", state, lines="blue\nred\n").returncode == 0
    done = companion("simulate --resume --state", state, lines="red\ngreen\n")
    assert done.events[-1]["winners"] == ["red"]
    assert companion("simulate --resume --state", state).returncode == 2


def test_the_same_seed_gives_the_same_game(companion):
    def rolls(seed):
        done = companion(CHASE.replace("--seed 1", f"--seed {seed}"), lines="white\nred\n" * 8)
        return [event["dice"] for event in done.events if event["event"] == "roll"]

    assert rolls(1) == rolls(1) != rolls(2)


@pytest.mark.parametrize("arguments", ["simulate", "--help"])
def test_no_device_library_is_loaded(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "companion", arguments]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert "companion.table" in done.stderr
    assert not any(name in done.stderr for name in ("pygame", "gpiozero", "pyttsx3", "numpy"))


def test_a_reader_that_stops_early_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [COMMAND, "simulate"], input=b"", stdout=writing, stderr=subprocess.PIPE, check=False
    )
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
