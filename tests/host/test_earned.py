"""What a family has earned is owed until it has been heard, whatever cuts it off."""

import json
import shutil

import pytest

from companion.cli import main
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Say
from tests.family import MIA
from tests.host.test_casebook import (
    CHASE,
    KNOWN,
    MIA_BY_EAR,
    ONE_GAME,
    at_chapter,
    chapters,
    glasses,
)
from tests.listening import events, follow, says

ALL_RIGHT = {"mia.answer": "right " * 8}


def accuse_at_once(family):
    return family.go_to("mimose.move", player=GREEN).press(GREEN, GREEN, WHITE, GREEN)


def at_the_last_prompt(play, state):
    family = play(state=state, steps=True).press(RED, RED, GREEN, WHITE, KNOWN, RED, RED)
    return family.go_to("mia.right").press(RED).go_to("mia.winner")


def records(state, capsys):
    capsys.readouterr()
    main(["records", "--state", str(state)])
    return capsys.readouterr().out


def test_an_envelope_waits_for_a_second_round_and_is_opened_once(play, state):
    family = accuse_at_once(at_chapter(play, state, 3, CHASE))
    assert not says(family.heard(), "story.envelope")
    family = play(state=state).press(WHITE).go_to("surprise")
    assert says(family.heard(), "story.envelope")
    assert [event["name"] for event in events(family, "surprise")] == ["witness"]
    family.press(RED).go_to("mimose.move", player=RED).press(RED, GREEN, WHITE, GREEN).heard()
    family = play(state=state).press(WHITE).go_to("mimose.move")
    for _ in range(40):
        family.step()
    assert not says(family.heard(), "story.envelope")


@pytest.mark.parametrize("cut", ["left", "unplugged"])
def test_an_ending_that_was_cut_off_comes_before_the_next_story_and_only_once(play, state, cut):
    family = at_the_last_prompt(play, state)
    assert not says(family.heard(), "mia_casebook.caught_1")
    if cut == "left":
        family.press(MENU, BLUE, GREEN, WHITE)
    else:
        family.pull_the_plug()
        family = play(state=state).press(RED, GREEN, WHITE)
    said = family.heard()
    assert says(said, "mia_casebook.caught_1")
    assert says(said, "mia_casebook.hook_1")
    assert says(said, "mia_casebook.crime_1" if cut == "left" else "mia_casebook.opening_2")
    said = family.go_to("mia.ready").press(MENU, BLUE, GREEN, WHITE).heard()
    assert says(said, "mia_casebook.crime_1")
    assert not says(said, "mia_casebook.hook_1")


def test_a_hook_that_a_power_cut_broke_into_is_told_again(play, state):
    family = play(state=state).press(*CHASE).go_to("mimose.move", player=GREEN)
    family.press(GREEN, GREEN, WHITE, GREEN)
    family.run_until(lambda: says(family.seen(Say)[-1].text, "mimose_casebook.hook_1"))
    family.pull_the_plug()
    said = play(state=state).press(WHITE).heard()
    assert says(said, "mimose_casebook.hook_1")
    assert not says(said, "mimose_casebook.caught_1")


def test_an_ending_that_was_heard_is_not_told_again(play, state):
    accuse_at_once(play(state=state).press(*CHASE)).heard()
    assert not says(play(state=state).press(WHITE).heard(), "mimose_casebook.hook_1")


def test_new_players_in_a_game_begun_by_flags_hear_their_chapter(play, state):
    play(MIA + "red --mode by-ear", state=state).go_to("mia.ready").pull_the_plug()
    family = play(state=state).press(GREEN, MENU, RED, RED, YELLOW, WHITE, KNOWN, RED)
    assert says(family.heard(), "mia_casebook.opening_1")
    assert chapters(family) == [1]


def test_a_win_that_reached_the_game_file_alone_is_counted(play, state, capsys):
    at_the_last_prompt(play, state).pull_the_plug()
    for file in state.glob("records*"):
        file.unlink()
    play(state=state).press(RED, GREEN, WHITE).heard()
    assert "wins: red 1" in records(state, capsys)


def test_an_unfinished_game_does_not_bring_a_cleared_rank_back(play, state, capsys):
    at_rank(state, 6)
    play(MIA + "red --mode career", state=state).go_to("mia.answer").pull_the_plug()
    main(["records", "--clear", "--state", str(state)])
    assert follow(play("--resume", state=state), {})
    assert "career" not in records(state, capsys)


def at_rank(state, rung):
    shutil.rmtree(state, ignore_errors=True)
    state.mkdir()
    content = {"progress": {"mia-london": {"rungs": {"red": rung}}}, "chapters": {"mia-london": 2}}
    (state / "records.json").write_text(json.dumps({"version": 2, "content": content}))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_lightning_is_faster_at_the_top_rank_and_its_calls_still_fit(play, state, language):
    at_rank(state, 9)
    family = play(f"--language {language}", state=state).press(RED, RED, WHITE, KNOWN, BLUE)
    family.go_to("surprise").press(GREEN).go_to("mia.answer")
    assert glasses(family) == (9, 0.9)
    assert all(call.seconds <= 0.88 for call in family.seen(Say)[-10:-1])


def test_the_owners_own_story_and_ending_are_told_beside_the_chapter(play, tmp_path):
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines" / "en.toml").write_text(
        '[mia]\nstory = "Grandma has lost her hat."\ncaught = "Grandma bakes a cake."\n'
    )
    said = follow(play(settings="").press(*MIA_BY_EAR), ONE_GAME | ALL_RIGHT)
    assert "Grandma has lost her hat." in said
    assert "Grandma bakes a cake." in said
    assert says(said, "mia_casebook.opening_1")
    assert says(said, "mia_casebook.caught_1")
