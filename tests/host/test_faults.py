import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.games.mimose_sam import scenes
from companion.games.mimose_sam.chase import Phase
from companion.games.mimose_sam.events import Roll
from companion.host.lobby import Lobby
from companion.store import Store
from companion.table.buttons import GREEN, RED, WHITE, YELLOW
from tests.family import MIA, MIMOSE

TESTS = Path(__file__).parent.parent


def edited(**changes):
    def edit(text):
        save = json.loads(text)
        save["content"]["state"].update(changes)
        return json.dumps(save)

    return edit


DAMAGE = {
    "empty": lambda _: "",
    "cut short": lambda text: text[: len(text) // 2],
    "zeros": lambda text: "\0" * len(text),
    "a list": lambda _: "[1, 2]",
    "no content": lambda _: '{"version": 1}',
    "endless nesting": lambda _: '{"version": 1, "content": ' + "[" * 100_000,
    "newer": lambda text: text.replace('"version":', '"version":9'),
    "unknown game": lambda text: text.replace("mimose-sam", "chess"),
    "no such pawn": edited(moved=7),
    "thief twice": edited(detectives=["red"]),
    "no die": edited(die=[]),
}


def plant(*_):
    raise RuntimeError("planted")


def test_five_hundred_power_cuts_lose_at_most_the_last_decision(state):
    command = [sys.executable, "-m", "tests.host.power_cuts", state, "500"]
    done = subprocess.run(command, cwd=TESTS.parent, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert done.stdout.startswith("500 kills")


def test_the_saved_die_and_seed_win_over_new_settings(play, state):
    first = play(MIMOSE + "red,green", state=state, settings="[mimose]\ndie = [4, 5, 6]")
    first.go_to("mimose.move").take_back().heard()
    resumed = play("--resume --seed 99", state=state, settings="").go_to("mimose.move")
    assert resumed.seen(Roll)[0].dice == first.seen(Roll)[0].dice


def test_a_deal_that_was_cut_short_is_gathered_and_dealt_again(play, state):
    play(MIA + "red", state=state).go_to("mia.ready").press(WHITE).advance(8)
    said = play("--resume", state=state).heard()
    assert "Gather those cards" in said
    assert "The one in the box stays there" in said


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_set_aside_and_the_one_before_is_used(play, state, damage):
    play(MIMOSE + "red,green", state=state).go_to("mimose.move").pull_the_plug()
    broken = DAMAGE[damage]((state / "game.json").read_text())
    (state / "game.json").write_text(broken)
    family = play(state=state)
    assert "put it to one side. I will use the copy from just before." in family.heard()
    assert family.press(GREEN, GREEN).ask.id == "mimose.move"
    assert [path.read_text() for path in state.glob("game.unreadable-*")] == [broken]


def test_with_every_file_damaged_the_box_still_starts(play, state):
    play(MIMOSE + "red,green", state=state).go_to("mimose.move").press(RED, GREEN).heard()
    play(MIA + "red", state=state).go_to("mia.ready").pull_the_plug()
    for path in state.iterdir():
        path.write_text("{")
    family = play(state=state)
    assert family.heard().count("put it to one side") == 1
    assert family.ask.id == "lobby.game"


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_disk_that_fails_is_mentioned_once_and_play_goes_on(play, state, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    family = play(MIMOSE + "red,green", state=state).go_to("mimose.roll")
    monkeypatch.setattr(os, "fsync", fail)
    family.go_to("mimose.move").press(RED, GREEN)
    assert family.heard().count("I cannot save") == 1
    assert family.result.winners == (RED,)


def test_a_power_cut_just_after_the_result_does_not_count_the_game_twice(play, state, monkeypatch):
    with monkeypatch.context() as before_the_save_is_cleared:
        before_the_save_is_cleared.setattr(Store, "clear", lambda *_: None)
        play(MIMOSE + "red,green", state=state).go_to("mimose.move").press(RED, GREEN).heard()
    family = play("--resume", state=state)
    assert family.result.winners == (RED,)
    assert family.home.records.modes["mimose-sam/box-dice"].played == 1


def test_a_bug_in_a_scene_is_logged_and_apologised_for_and_the_save_is_kept(
    play, state, monkeypatch, caplog
):
    with monkeypatch.context() as bug:
        bug.setitem(scenes._SCENES, Phase.SHARE, plant)
        family = play(state=state).press(YELLOW, RED, GREEN, WHITE, RED, RED)
        family.go_to("sorry").advance(600)
        assert family.heard().count("I am sorry") == 1
        assert caplog.text.count("RuntimeError: planted") == 1
        assert family.press(WHITE).ask.id == "lobby.resume"
        only = play("--resume", state=state)
        assert (only.ask, only.status) == (None, False)
    assert play("--resume", state=state).ask.id == "mimose.die"


def test_a_bug_in_the_lobby_waits_for_a_press(play, monkeypatch):
    monkeypatch.setattr(Lobby, "choose", plant)
    family = play()
    family.advance(600)
    assert family.heard().count("I am sorry") == 1


def test_bad_settings_are_announced_once_with_their_line(play, caplog):
    family = play(settings="music = true\npase = 1\n[buttons]\nred = 18")
    said = family.press(RED, RED, WHITE, RED).go_to("mia.ready").heard()
    assert said.count("Look at line 2, pase.") == 1
    assert "Please check pin 18. That pin is kept for sound cards" in said
    assert len(caplog.messages) == 2
