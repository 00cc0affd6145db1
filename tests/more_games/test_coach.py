"""Lessons, steps, owed instructions and help, as a family meets them."""

import json

import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.coach import ENOUGH, Coach
from companion.table.events import Ask, Lesson, Say, Start, as_json
from companion.table.line import Line
from tests.more_games import ladder
from tests.more_games.ladder import LADDER, LINES

GAME = "--game ladder --players "
GOAL, HOLD, JUMP = "The top is the goal.", "The leader holds", "Your own colour is a jump"
HOW, SHORT, TIDY = "White means that", "Remember the jump.", "Red, pick up your shoe."
IN_THE_LOBBY = (GREEN, RED, BLUE, WHITE)


@pytest.fixture(autouse=True)
def _ladder(register):
    register(LADDER, LINES)


def lessons(family):
    family.heard()
    return [lesson.rule.removeprefix("ladder.") for lesson in family.seen(Lesson)]


def to_the_end(family):
    """What is said before each press."""
    said = [family.heard()]
    while family.ask and family.ask.id != "lobby.rematch":
        said.append(family.press(WHITE).heard())
    return said


def turns_with(words, said):
    return [turn for turn, text in enumerate(said) if words in text]


def cut_short(family, button=WHITE):
    assert family.ask
    family.advance(0.7)
    family.tap(button)
    family.advance(0.1)
    return family


def test_each_prompt_has_one_rule_at_most_in_order_for_its_role_and_when_due(play):
    said = to_the_end(play(GAME + "red,blue"))
    assert said[0] == f"{GOAL} Red, climb. White means that you have climbed."
    turns = [turns_with(words, said) for words in (GOAL, HOLD, JUMP, "windy")]
    assert turns == [[0], [1], [2], [9]]


def test_a_lesson_event_comes_before_its_words_and_its_ask(play):
    family = play(GAME + "red")
    to_the_end(family)
    events = family.seen(Lesson | Say | Ask)
    places = [n for n, event in enumerate(events) if isinstance(event, Lesson)]
    assert len(places) == 6
    for place in places:
        assert [type(event) for event in events[place : place + 3]] == [Lesson, Say, Ask]
    assert events[1].text.startswith(GOAL)
    sent = json.loads(as_json(events[0]))
    assert (sent["event"], sent["rule"]) == ("lesson", "ladder.goal")


def test_a_rule_comes_back_shorter_until_it_was_heard_three_times(play):
    said = to_the_end(play(GAME + "red"))
    assert (turns_with(JUMP, said), turns_with(SHORT, said)) == ([2], [10, 18])


def test_a_rule_does_not_come_back_once_its_act_is_done(play):
    family = play(GAME + "red").press(WHITE, WHITE)
    assert JUMP in family.heard()
    assert turns_with(SHORT, to_the_end(family.press(RED))) == []


def test_an_act_done_by_accident_does_not_replace_its_lesson(play):
    assert turns_with(JUMP, to_the_end(play(GAME + "red").press(RED))) != []


def test_a_rule_that_is_cut_short_comes_again_and_one_that_is_heard_does_not(play):
    family = cut_short(cut_short(play(GAME + "red")))
    assert lessons(family) == ["goal"] * 3
    family.advance(family.room.silent_at - family.now - 1)  # into the question
    family.tap(WHITE)
    assert lessons(family)[3:] == ["hold"]


def test_mashing_through_a_whole_game_skips_nothing_for_good(play, state):
    family = play(state=state).press(*IN_THE_LOBBY, GREEN)
    while family.ask.id != "lobby.rematch":
        cut_short(family)
    said = to_the_end(play(GAME + "red,blue", state=state))
    assert all(turns_with(words, said) for words in (GOAL, HOLD, JUMP, HOW))


@pytest.mark.parametrize(("seconds", "again"), [(0.7, True), (6, False)])
def test_a_pause_repeats_a_lesson_only_if_it_broke_into_it(play, seconds, again):
    family = play(GAME + "red")
    family.heard()
    family.advance(seconds)
    family.tap(MENU)
    assert (GOAL in family.press(WHITE).heard()) is again
    assert GOAL not in family.press(WHITE).heard()


def test_a_lesson_given_to_a_lost_speaker_is_given_again(play):
    family = play(GAME + "red")
    family.heard()
    family.room.lost = True
    family.advance(8)
    family.room.lost = False
    family.advance(5)
    assert GOAL in family.heard()


def test_a_rule_waits_for_a_prompt_with_fewer_remarks(play, register):
    def chatty(climb, table):
        table.preface(*[Line("ladder.where")] * (12 if climb.turn == 0 else 1))
        return ladder.play(climb, table)

    register(LADDER._replace(play=chatty))
    assert turns_with(GOAL, to_the_end(play(GAME + "red --mode short"))) == [1]


def test_lessons_outlive_a_power_cut_and_a_take_back(play, state):
    play(GAME + "red", state=state).press(WHITE).pull_the_plug()
    family = play("--resume", state=state)
    assert lessons(family) == ["hold"]
    assert lessons(family.press(WHITE).take_back().take_back()).count("goal") == 0


def test_a_second_game_has_no_lessons_and_says_the_buttons_only_as_help(play, state):
    assert turns_with(HOW, to_the_end(play(GAME + "red", state=state))) == [*range(20)]
    family = play(GAME + "red", state=state)
    assert family.heard() == "Red, climb."
    assert HOW in family.press(YELLOW).heard()
    to_the_end(family)
    assert lessons(family) == []


def test_a_newcomer_gets_short_rules_on_their_own_turns(play, state):
    to_the_end(play(GAME + "red", state=state))
    said = to_the_end(play(GAME + "red,blue", state=state))
    assert set(said[:20:2]) == {"Red, climb."}
    assert (turns_with(GOAL, said), turns_with(JUMP, said), turns_with(HOLD, said)) == ([1], [], [])
    assert turns_with(SHORT, said)[0] == 3


def test_the_menu_turns_every_lesson_off_or_on(play, state):
    to_the_end(play(GAME + "red", state=state))
    family = play(GAME + "red", state=state).press(MENU, GREEN, BLUE, WHITE, WHITE)
    assert turns_with(GOAL, to_the_end(family))
    family = play(GAME + "blue", state=state).press(MENU, GREEN, BLUE, WHITE, WHITE)
    assert set(to_the_end(family.press(WHITE))[1:-1]) == {"Blue, climb."}


def owing(play, state):
    family = play(GAME + "red,blue", state=state)
    family.heard()
    assert family.press(RED).heard().startswith(f"{TIDY} Blue, climb.")
    return family


def test_an_owed_instruction_takes_the_place_of_a_lesson_and_must_be_heard_out(play, state):
    family = play(GAME + "red,blue", state=state).press(RED)
    family.advance(0.3)
    family.tap(WHITE)
    assert (family.ask.player, lessons(family)) == (BLUE, ["goal"])
    assert TIDY in family.press(YELLOW).heard(), "in the help"
    assert TIDY not in family.press(WHITE).heard()


def test_it_is_owed_through_power_cuts_until_it_is_answered(play, state):
    owing(play, state).pull_the_plug()
    for _ in range(2):
        family = play(state=state)
        assert TIDY not in family.heard()
        assert family.press(GREEN).heard().startswith(f"We are on the ladder. {TIDY} Blue, climb.")
        family.pull_the_plug()
    family = play("--resume", state=state).press(WHITE)
    family.pull_the_plug()
    assert TIDY not in play("--resume", state=state).heard()


@pytest.mark.parametrize("visit", [(WHITE,), (YELLOW, WHITE), (GREEN, WHITE, WHITE)])
def test_a_pause_begins_with_it_and_it_is_still_owed_afterwards(play, state, visit):
    family = owing(play, state)
    assert family.press(MENU).heard().startswith(TIDY)
    assert TIDY not in family.press(*visit[:-1]).heard()
    assert family.press(visit[-1]).heard().count(TIDY) == 1


def test_it_is_owed_after_switching_off(play, state):
    family = owing(play, state)
    family.tap(MENU, seconds=3.1)
    family.press(GREEN).heard()
    assert TIDY in play("--resume", state=state).heard()


def test_it_goes_with_the_move_that_is_taken_back(play, state):
    family = owing(play, state)
    family.press(MENU).heard()
    assert TIDY not in family.press(RED).heard()
    family.pull_the_plug()
    assert TIDY not in play("--resume", state=state).heard()


def test_it_goes_with_a_game_that_is_left(play, state):
    owing(play, state).pull_the_plug()
    family = play(state=state).press(GREEN)
    family.press(MENU).heard()
    assert TIDY not in family.press(BLUE, GREEN, WHITE).heard()


def test_help_gives_the_rules_of_the_paused_prompt_one_by_one_and_then_plays_on(play, state):
    to_the_end(play(GAME + "red", state=state))
    family = play(GAME + "red", state=state).press(MENU)
    family.heard()
    pages = [family.press(YELLOW).heard() for _ in range(3)]
    assert [turns_with(words, pages) for words in (GOAL, HOLD, JUMP)] == [[0], [1], [2]]
    assert (turns_with("press yellow", pages), family.ask.buttons) == ([0, 1], (WHITE,))
    assert family.press(WHITE).heard() == "We are on the ladder. Red, climb."


def test_white_leaves_the_help_at_any_page(play):
    family = play(GAME + "red").press(MENU, YELLOW)
    assert family.ask.id == "pause.help"
    assert family.press(WHITE).ask.id == "ladder.climb"


@pytest.mark.parametrize("yes", [GREEN, WHITE])
def test_a_yes_to_teaching_asks_nothing_more_and_begins_with_the_steps(play, yes):
    family = play().press(*IN_THE_LOBBY)
    assert (family.ask.id, family.ask.buttons) == ("lobby.teach", (RED, GREEN, WHITE))
    assert "Fetch the ladder" in family.press(yes).heard()
    assert lessons(family.press(WHITE)) == ["hold"], "the step taught the goal"


def test_a_no_asks_the_usual_questions_and_teaches_only_what_the_box_adds(play):
    family = play().press(*IN_THE_LOBBY, RED)
    assert family.ask.id == "lobby.mode"
    said = to_the_end(family.press(RED))
    assert (lessons(family), turns_with("Fetch", said), HOW in said[0]) == (["wind"], [], True)


def test_a_yes_is_taught_though_the_tips_were_turned_off(play):
    family = play()
    family.context.prefer(tips=False)
    assert lessons(family.press(*IN_THE_LOBBY, GREEN, WHITE)) == ["hold"]


def test_the_question_and_the_steps_end_once_anyone_at_the_table_has_finished(play, state):
    family = play(state=state).press(*IN_THE_LOBBY, GREEN)
    to_the_end(family)
    assert family.press(WHITE).ask.id == "ladder.climb"
    to_the_end(family)
    assert play(state=state).press(GREEN, RED, YELLOW, WHITE).ask.id == "lobby.mode"
    assert play(state=state).press(GREEN, YELLOW, WHITE).ask.id == "lobby.teach"
    assert play(state=state).press(RED, RED, WHITE).ask.id == "lobby.teach"


def test_a_first_case_that_was_left_is_taught_again_and_a_resumed_one_goes_on(play, state):
    play(state=state).press(*IN_THE_LOBBY, GREEN, WHITE).pull_the_plug()
    family = play(state=state).press(GREEN)
    assert family.ask.id == "ladder.climb"
    assert "Fetch the ladder" in family.press(MENU, BLUE, GREEN, WHITE).heard()


def test_a_step_offers_its_way_round_and_blue_takes_it(play):
    family = play().press(*IN_THE_LOBBY, GREEN)
    family.heard()
    family.advance(9)
    assert "no ladder, press blue" in family.heard()
    family.press(BLUE).heard()
    assert [start.mode for start in family.seen(Start)] == ["long", "short"]


@pytest.fixture
def _jump_with_a_how(register):
    jump = ladder.COURSE.rules[2]._replace(short=None, how="ladder.jump_short")
    register(LADDER._replace(course=ladder.COURSE._replace(rules=[jump])), LINES)


@pytest.mark.usefixtures("_jump_with_a_how")
def test_a_rules_how_ends_the_prompt_and_comes_back_alone(play):
    said = to_the_end(play(GAME + "red"))
    assert said[0] == f"{JUMP}, and costs a shoe. Red, climb. {SHORT}"
    assert said[1].endswith("White means that you have climbed.")
    assert [said[turn] for turn in turns_with(SHORT, said)[1:]] == [f"Red, climb. {SHORT}"] * 2


@pytest.mark.usefixtures("_jump_with_a_how")
def test_a_rule_whose_how_was_cut_off_is_given_again_whole(play):
    family = play(GAME + "red")
    assert family.ask
    family.advance(family.room.silent_at - family.now - 0.3)
    family.heard()
    family.tap(WHITE)
    family.advance(0.1)
    assert family.heard().startswith(JUMP)


def test_one_newcomer_brings_back_what_to_press_in_a_prompt_for_everyone():
    known = {"ladder.how": ENOUGH}
    coach = Coach(players=(RED, GREEN), before={RED: known})
    assert coach.is_first_game_with("ladder.how")
    assert not coach.is_first_game_with("ladder.how", [RED])
