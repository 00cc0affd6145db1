import json
import subprocess
import sys
from random import Random

import pytest

from companion.family import Household
from companion.store import Store
from companion.table.buttons import BLUE, FIVE, GREEN, MENU, RED, WHITE, YELLOW, Button
from companion.table.events import Goodnight, Result, Sound
from tests.driver import drive, scripted
from tests.family import MIA

LAST, GOODNIGHT = "limits.last_game", "Goodnight, and sweet dreams."
CODE = '[limits]\ncode = ["blue", "white", "blue"]\n'
RIGHT, WRONG = (BLUE, WHITE, BLUE), (RED, WHITE, BLUE)


def begin(family):
    return family.press(RED, RED, WHITE, RED, WHITE)


def finish(family):
    drive(family, event="result")
    return family


def test_the_last_game_is_announced_and_finished_and_then_the_box_switches_off(play):
    off = []
    family = play(settings="[limits]\ngames = 2", power_off=lambda: not off.append(True))
    assert not finish(begin(family)).heard().has(LAST)
    assert family.go_to("lobby.rematch").press(WHITE).heard().has(LAST)
    rest = finish(family).heard()
    assert not rest.has(LAST)
    assert rest.endswith(GOODNIGHT)
    assert (len(family.seen(Result)), len(family.seen(Goodnight))) == (2, 1)
    assert (family.ask, family.status, off) == (None, True, [True])


def test_a_result_that_is_taken_back_counts_once(play):
    family = finish(begin(play(settings="[limits]\ngames = 2")))
    assert not finish(family.go_to("lobby.rematch").take_back()).heard().has(LAST)
    assert family.ask


def test_time_that_runs_out_in_a_game_makes_it_the_last(play):
    family = begin(play(settings='[limits]\nminutes = "10 min"')).go_to("mia.ready")
    assert not family.heard().has(LAST)
    family.advance(600)
    heard = finish(family).heard()
    assert heard.lines.count(LAST) == 1
    assert heard.endswith(GOODNIGHT)


def test_a_pause_does_not_count_towards_the_minutes(play):
    family = begin(play(settings="[limits]\nminutes = 10")).go_to("mia.ready").press(MENU)
    family.advance(25 * 60)
    assert not finish(family.press(WHITE)).heard().has(LAST)
    assert family.ask


def test_the_minutes_start_again_when_the_box_is_woken(play, state):
    finish(begin(play(settings=CODE + "games = 1", state=state)))
    family = play(settings=CODE + "minutes = 10", state=state)
    family.advance(20 * 60)
    assert not finish(family.press(*RIGHT, WHITE)).heard().has(LAST)


@pytest.fixture
def cut_in_the_last_game(play, state):
    """Gives the box as it is switched on again, with those settings."""

    def switch_on(before, after=None):
        family = finish(begin(play(settings=before, state=state))).go_to("lobby.rematch")
        family.advance(600)
        assert family.press(WHITE).heard().has(LAST)
        family.pull_the_plug()
        return play(settings=after or before, state=state)

    return switch_on


@pytest.mark.parametrize("limit", ["games = 2", "minutes = 10"])
@pytest.mark.parametrize("presses", [[GREEN], [RED, GREEN, WHITE]], ids=["resumed", "replaced"])
def test_with_a_code_the_last_game_stays_the_last(cut_in_the_last_game, limit, presses):
    heard = finish(cut_in_the_last_game(CODE + limit).press(*presses)).heard()
    assert (heard.has(LAST), heard.endswith(GOODNIGHT)) == (True, True)


def test_a_cut_just_before_the_goodnight_gains_no_game(cut_in_the_last_game, play, state):
    family = cut_in_the_last_game(CODE + "games = 2").press(GREEN).go_to("mia.right")
    while family.home.records.modes["mia-london/booklet"].played < 2:
        family.press(WHITE)
    family.pull_the_plug()
    family = play(settings=CODE + "games = 2", state=state)
    assert family.press(RED, GREEN).heard().endswith(GOODNIGHT)
    woken = play(settings=CODE + "games = 2", state=state).press(*RIGHT)
    woken.press(GREEN if woken.ask.id == "lobby.resume" else WHITE)
    assert not finish(woken).heard().has(LAST)


@pytest.mark.parametrize(
    ("before", "after"), [("[limits]\ngames = 2", None), (CODE + "games = 2", CODE + "games = 3")]
)
def test_with_no_code_or_a_new_limit_the_count_starts_again(cut_in_the_last_game, before, after):
    assert not finish(cut_in_the_last_game(before, after).press(GREEN)).heard().has(LAST)


def test_leaving_a_game_gains_no_time(play):
    family = play(settings="[limits]\nminutes = 1")
    family.advance(60)
    assert begin(family).heard().has(LAST)
    assert family.press(MENU, BLUE, GREEN).heard().endswith(GOODNIGHT)


def test_a_single_game_has_no_limit(play):
    family = finish(play(MIA + "red", settings="[limits]\ngames = 1\nminutes = 0.1"))
    assert not family.heard().has(LAST)
    assert family.seen(Result)
    assert not family.seen(Goodnight)


def test_neither_an_update_nor_a_failed_power_off_gives_another_game(play):
    updating = [True]
    family = play(
        settings="[limits]\ngames = 1", power_off=lambda: False, is_updating=lambda: updating[0]
    )
    begin(family)
    while not family.seen(Goodnight):
        if family.open:
            family.step()
        family.advance(20)
    family.advance(300)
    assert family.open is None
    updating[0] = False
    assert family.ask.id == family.press(WHITE).ask.id == "unplug"


def test_the_program_sends_goodnight_and_exits_0(tmp_path):
    (config := tmp_path / "companion.toml").write_text("[limits]\ngames = 1")
    command = [sys.executable, "-m", "companion", "simulate", "--seed", "1", "--config", config]
    events, policy = [], scripted({"lobby.game": "red", "lobby.players": "red"})
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as box:
        for event in map(json.loads, box.stdout):
            events.append(event["event"])
            if event["event"] == "ask":
                box.stdin.write(f"{policy(event)}\n".encode())
                box.stdin.flush()
    assert box.returncode == 0
    assert [each for each in events if each in ("result", "goodnight")] == ["result", "goodnight"]


def test_with_no_code_the_box_plays_again_after_unplugging(play, state):
    finish(begin(play(settings="[limits]\ngames = 1", state=state)))
    assert play(settings="[limits]\ngames = 1", state=state).ask.id == "lobby.game"


def test_with_a_code_the_box_sleeps_until_it_is_pressed(play, state):
    def switch_on():
        return play(settings=CODE + "games = 1", state=state)

    finish(begin(switch_on()))
    family = switch_on()
    assert family.heard() == "I am asleep. A grown-up can wake me with the code."
    assert "That is not the code." in family.press(*WRONG).heard()
    assert family.press(MENU).ask.id == "asleep"
    family.pull_the_plug()
    family = switch_on().press(RED)
    family.advance(20)  # a try that is left unfinished is forgotten
    assert family.press(*RIGHT).ask.id == "lobby.game"
    family.pull_the_plug()
    assert switch_on().ask.id == "lobby.game"


def test_a_sleeping_box_switches_off_when_it_is_left_alone(play, state):
    finish(begin(play(settings=CODE + "games = 1", state=state)))
    family = play(settings=CODE, state=state)
    family.advance(31 * 60)
    assert family.ended
    assert play(settings=CODE, state=state).ask.id == "asleep"


def test_a_code_that_was_set_on_the_page_is_recovered_from_the_card(play, state, tmp_path):
    (config := tmp_path / "companion.toml").write_text(card := "[limits]\ngames = 1\ncode = []")
    Household(config, Store(state)).choose("limits.code", ["green", "green"])
    finish(begin(play(settings=card, state=state)))
    assert "line 2" in play(settings='[limits]\ncode = ["pink"]', state=state).heard().lower()
    family = play(settings='[limits]\ncode = ["red"]', state=state)
    assert family.ask.id == "asleep"
    assert family.press(RED).ask.id == "lobby.game"
    assert "Press" in play(settings=card, state=state).press(MENU, BLUE).heard()


@pytest.mark.parametrize(
    ("way_in", "proof"), [((MENU, GREEN, GREEN), "je parle français"), ((MENU, BLUE), "buttons")]
)
def test_the_code_guards_the_language_and_the_wiring_test(play, way_in, proof):
    family = play(settings=CODE).press(*way_in)
    assert family.heard().endswith("Please press the code.")
    refusal = family.press(*WRONG).heard()
    assert refusal.startswith("That is not the code.")
    assert proof not in refusal
    assert proof in family.press(way_in[-1], *RIGHT).heard()


@pytest.mark.parametrize("code", ["red blue blue green", "white red white white", "red white blue"])
def test_a_quick_code_is_taken_and_its_buttons_sound_alike(play, code):
    family = play(settings=f'[limits]\ncode = "{code}"')
    family.press(MENU, GREEN, GREEN).advance(5)
    before = len(family.seen(Sound))
    for button in map(Button, code.split()):
        family.tap(button)
        family.advance(0.2)
    assert len({sound.name for sound in family.seen(Sound)[before:]}) == 1
    assert "je parle français" in family.heard()


@pytest.mark.parametrize("answer", [(), (WHITE,), (GREEN,), (BLUE, RED), (BLUE, YELLOW, YELLOW)])
def test_a_language_that_is_not_confirmed_goes_back(play, answer):
    family = play().press(MENU, GREEN, GREEN)
    assert "Pour garder cette langue" in family.heard()
    family.press(*answer).advance(30)
    assert "Now I am speaking English." in family.heard()
    assert family.ask.id == "settings"


def test_a_language_on_trial_does_not_outlast_a_power_cut(play, state):
    play(state=state).press(MENU, GREEN, GREEN, BLUE).pull_the_plug()
    assert "detectives" in play(state=state).heard()


def test_green_reaches_a_third_language(play, tmp_path):
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines/de.toml").write_text('[settings]\nlanguage = "Jetzt spreche ich Deutsch."')
    family = play(settings="").press(MENU, GREEN, GREEN, GREEN, BLUE, YELLOW, RED)
    assert family.home.settings.language == "de"


@pytest.mark.parametrize("seed", range(20))
def test_forty_random_presses_in_the_settings_leave_the_language_alone(play, seed):
    family, chance = play().press(MENU, GREEN), Random(seed)
    for _ in range(40):
        family.press(chance.choice([*FIVE, Button.MENU]))
    assert family.home.settings.language == "en"
