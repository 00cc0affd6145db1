import itertools
from random import Random

import pytest

from companion.games.mimose_sam.events import Move
from companion.table.buttons import BLUE, FIVE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.effects import Effect
from companion.table.events import Lamps, Say, Sound
from tests.family import MIA, MIMOSE
from tests.listening import says


def ticks(family, since):
    return [s.t for s in family.seen(Sound) if s.name is Effect.TICK and s.t >= since]


def test_lamps_show_the_buttons_that_work(play):
    family = play(MIMOSE + "red,green").go_to("mimose.move")
    assert family.seen(Lamps)[-1].lit == family.ask.buttons == (RED, WHITE)


def test_a_press_is_heard_at_once_and_cuts_the_prompt_short(play):
    family = play(MIA + "red").go_to("mia.ready")
    pressed_at, prompt_ends = family.now, family.room.silent_at
    family.tap(WHITE)
    assert family.seen(Sound)[-1].name is Effect.WHITE
    assert family.seen(Sound)[-1].t == pytest.approx(pressed_at, abs=0.01)
    assert family.seen(Say)[-1].text == "Ready, steady, go!"
    assert family.seen(Say)[-1].t < prompt_ends


def test_an_unlit_button_is_soft_and_repeats_the_short_prompt(play):
    family = play(MIMOSE + "red,green").go_to("mimose.roll")
    family.heard()
    family.press(BLUE)
    assert family.seen(Sound)[-1].name is Effect.NOT_NOW
    assert family.heard() == "It is the thief's turn. Red, press your colour to roll the dice."
    assert family.ask.id == "mimose.roll"


def test_an_unlit_button_does_not_wipe_out_an_instruction(play):
    family = play(MIA + "red").go_to("setup")
    family.heard()
    family.tap(RED)
    family.advance(1)
    assert family.heard() == ""


@pytest.mark.parametrize("buttons", [(WHITE,), (WHITE, RED, YELLOW, GREEN, BLUE)])
def test_mashing_answers_one_prompt_and_no_more(play, buttons):
    family = play(MIMOSE + "red,green --mode real-dice").press(BLUE).go_to("mimose.move")
    asked = len(family.seen(Move))
    for button in itertools.islice(itertools.cycle(buttons), 100):
        family.tap(button)
        family.advance(0.3)
    assert len(family.seen(Move)) == asked + 1
    assert (family.ask.player, family.ask.pawn) == (GREEN, 1)


def test_menu_works_in_the_middle_of_mashing(play):
    family = play(MIA + "red").go_to("setup")
    for button in (RED, YELLOW, MENU):
        family.tap(button)
    assert family.ask.id == "pause"


def test_a_game_ending_question_must_be_heard_out(play):
    family = play(MIMOSE + "red,green").go_to("mimose.move").press(RED)
    family.advance(1)
    family.tap(GREEN)
    assert family.ask.id == "mimose.fruits"
    assert family.heard().endswith("That was too soon. Press it again now.")


def test_a_press_that_began_too_early_does_not_count_by_being_held(play):
    family = play(MIMOSE + "red,green").go_to("mimose.move").press(RED)
    family.tap(GREEN, seconds=9)
    assert family.ask.id == "mimose.fruits"


def test_players_who_press_together_are_all_counted(play):
    family = play(MIA + "red,yellow,green,blue").go_to("mia.right")
    for player in (RED, BLUE, GREEN):
        family.tap(player, seconds=0.03)
    assert family.ask.buttons == (YELLOW, WHITE)


@pytest.mark.parametrize(
    ("ask", "first", "afterwards"),
    [
        ("mimose.die", 10, ["box.menu_short"]),
        ("mimose.move", 20, ["mimose.to_claim", "box.menu_short", "mimose.to_claim"]),
    ],
)
def test_three_reminders_come_and_then_all_is_quiet(play, ask, first, afterwards):
    family = play(MIMOSE + "red,green").go_to(ask)
    ended, said = family.room.silent_at, len(family.seen(Say))
    assert family.room.music_on is (ask == "mimose.move")
    family.advance(1000)
    reminders = family.seen(Say)[said:]
    for place, line in enumerate(afterwards, 1):
        assert says(reminders.pop(place).text, line, thief=RED)
    assert [say.t - ended for say in reminders] == pytest.approx([first, 50, 110], abs=0.01)
    assert all("The dice show" in say.text for say in reminders)
    assert not family.room.music_on


def test_a_held_button_blocks_nothing_and_is_named_once(play):
    family = play(MIMOSE + "red,green").go_to("mimose.roll")
    family.edge(BLUE, down=True)
    family.advance(25)
    family.press(RED)
    family.advance(100)
    assert family.heard().count("The blue button seems to be stuck") == 1
    assert family.ask.id == "mimose.move"


def test_the_last_five_seconds_tick_and_a_late_answer_is_wrong(play):
    family = play(MIA + "red --mode buttons", settings="answer_seconds = 8").go_to("mia.answer")
    live = family.now
    family.advance(8.1)
    assert [t - live for t in ticks(family, live)] == pytest.approx([3, 4, 5, 6, 7], abs=0.01)
    assert "Time is up!" in family.heard()
    family.go_to("mia.boxed").press(WHITE, WHITE, WHITE, WHITE)
    assert family.result.scores == {RED: 3}


def test_a_pause_stops_the_clock(play):
    family = play(MIA + "red --mode buttons", settings="answer_seconds = 20").go_to("mia.answer")
    family.advance(12)
    family.tap(MENU)
    family.advance(300)
    family.press(WHITE)
    assert family.ask.buttons == FIVE
    family.advance(7.9)
    assert not family.heard().has("mia.time_up")
    family.advance(0.2)
    assert "Time is up" in family.heard()


def test_one_clock_runs_for_everyone_in_booklet_mode(play):
    family = play(MIA + "red,green", settings="answer_seconds = 10").go_to("mia.locked")
    deadline = family.room.silent_at + 10
    family.press(RED).advance(20)
    assert next(s.t for s in family.seen(Say) if "Time is up" in s.text) == pytest.approx(
        deadline, abs=0.01
    )


@pytest.mark.parametrize("loose", [BLUE, MENU])
@pytest.mark.parametrize("gaps", [(0.2, 0.2), (0.4, 0.4), (0.02, 0.7)])
def test_a_rattling_wire_is_named_once_and_ignored_until_it_is_still(play, loose, gaps):
    family, chance = play(MIMOSE + "red,green").go_to("mimose.roll"), Random(0)

    def rattle(seconds):
        until = family.now + seconds
        while family.now < until:
            family.tap(loose, seconds=0.02)
            family.advance(chance.uniform(*gaps))

    rattle(40)
    assert family.heard().count(f"The {loose} button keeps rattling") == 1
    asked = family.ask.id
    family.tap(loose, seconds=0.02)
    family.tap(family.ask.buttons[-1])
    rattle(5)
    assert family.ask.id != asked
    family.advance(3)
    sounds = len(family.seen(Sound))
    family.tap(loose)
    assert len(family.seen(Sound)) > sounds


def test_a_stall_uses_up_no_time_to_answer(play):
    family = play(MIA + "red --mode buttons", settings="answer_seconds = 8").go_to("mia.answer")
    family.advance(2)
    family.room.stall(30)
    family.advance(5.9)
    assert not family.heard().has("mia.time_up")
    family.advance(0.2)
    assert "Time is up" in family.heard()
