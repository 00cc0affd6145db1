"""Children sit where they like, and visitors borrow a colour, with the buttons alone."""

import pytest

from companion.table.buttons import BLUE, COLOURS, GREEN, RED, WHITE, YELLOW
from companion.table.events import Ask, Lesson, Start
from tests.family import MIA, MIMOSE, solve_by_ear
from tests.listening import answer, follow, says

TWO = '[names]\nred = "Zoé"\nyellow = "Leo"\n'
MIA_LONDON, YES, NO, KNOWN, CAREER = RED, GREEN, RED, RED, BLUE


@pytest.fixture
def evening(play, state):
    """A box that has just been asked for Mia London."""
    return lambda settings=TWO, flags="": play(flags, state=state, settings=settings).press(RED)


def questions(family):
    family.heard()
    return [(ask.player, ask.name) for ask in family.seen(Ask) if ask.id == "lobby.who"]


def win_a_career_game(family):
    family.press(WHITE)
    if family.ask.id == "lobby.teach":
        family.press(KNOWN)
    return solve_by_ear(family.press(CAREER))


def wins(family):
    home = family.home
    counts = home.records.modes["mia-london/career"].wins
    return {home.roster.label(child): count for child, count in counts.items()}


def test_the_usual_children_and_an_unnamed_friend_are_asked_nothing(evening):
    assert questions(evening().press(RED, YELLOW, GREEN, WHITE)) == []


def test_a_family_with_no_names_is_never_asked_and_four_need_no_white(evening):
    family = evening("").press(RED)
    assert RED not in family.ask.buttons
    assert family.press(YELLOW, GREEN, BLUE).ask.id == "lobby.teach"


@pytest.mark.parametrize(
    ("flags", "question", "then"),
    [
        ("", "Green, are you Leo? Press green for yes", "Now Zoé and Leo are playing."),
        ("--language fr", "Le vert, est-ce que tu es Leo ?", "Zoé et Leo sont dans la partie."),
    ],
)
def test_an_unnamed_colour_is_asked_about_an_absent_child(evening, flags, question, then):
    family = evening(flags=flags)
    assert answer(family, RED, GREEN).replace("\N{NO-BREAK SPACE}", " ").startswith(question)
    assert (family.ask.id, family.ask.buttons) == ("lobby.who", (GREEN, RED))
    assert answer(family, YES).startswith(then)


def test_a_child_takes_her_rank_to_another_colour_and_is_not_asked_there_again(evening):
    win_a_career_game(evening().press(YELLOW))
    family = win_a_career_game(evening().press(GREEN, NO, YES))
    assert says(family.heard(), "mia.rank", rank=2)
    assert questions(family) == [(GREEN, "Zoé"), (GREEN, "Leo")]
    assert wins(family) == {"Leo (green)": 2}
    assert questions(evening().press(GREEN)) == []


def test_a_visitor_borrows_a_colour_for_the_evening(evening):
    win_a_career_game(evening().press(RED))
    family = evening().press(RED)
    family.advance(12)
    assert says(family.heard(), "lobby.not_you")
    assert answer(family, RED, NO, NO).startswith("All right, I will call you Red. Red is playing.")
    solve_by_ear(win_a_career_game(family).press(WHITE))
    assert "Zoé" not in family.heard()
    assert questions(family) == [(RED, "Zoé"), (RED, "Leo")]
    assert wins(family) == {"Zoé (red)": 1, "a visitor at red": 2}
    assert "Zoé is playing" in evening().press(RED).heard()


@pytest.mark.parametrize(("presses", "zoe"), [([YES], 1), ([NO, NO], 0)])
def test_like_last_time_asks_whether_the_visitor_has_gone(evening, play, state, presses, zoe):
    win_a_career_game(evening().press(RED, RED, NO, NO))
    family = play(state=state, settings=TWO).press(WHITE)
    assert (family.ask.id, family.ask.name) == ("lobby.who", "Zoé")
    assert wins(solve_by_ear(family.press(*presses))).get("Zoé (red)", 0) == zoe


def test_two_children_swap_at_the_table(evening):
    family = evening().press(RED, YELLOW, RED, NO, YELLOW, NO, YES, YES)
    assert family.heard().endswith("Now Leo and Zoé are playing. Anyone else? If not, press white.")


def test_a_second_press_by_mistake_costs_one_press_and_a_double_tap_none(evening):
    family = evening().press(RED)
    family.tap(RED)
    assert family.ask.id == "lobby.players"
    assert answer(family, RED, YES).startswith("Zoé is playing.")


def test_children_who_press_together_all_join_before_any_question(evening):
    family = evening()
    family.heard()
    family.advance(10)
    for colour in (GREEN, RED, YELLOW):
        family.tap(colour)
        family.advance(0.2)
    assert "Now Zoé, Leo and Green are playing." in family.heard()
    assert questions(family) == []


def test_the_fourth_player_can_be_a_visitor_too(evening):
    family = evening().press(YELLOW, GREEN, NO, BLUE, NO, RED, RED)
    assert (family.ask.player, family.ask.name) == (RED, "Zoé")
    family.press(NO, WHITE, KNOWN, WHITE, WHITE).heard()
    assert family.seen(Start)[0].players == COLOURS


def test_children_who_share_a_name_are_told_apart(evening):
    family = evening('[names]\nred = "Leo"\nyellow = "Leo"\n')
    assert "are you Leo? The one who usually plays red?" in answer(family, BLUE)
    assert "are you Leo? The one who usually plays yellow?" in answer(family, NO)


def test_a_name_that_cannot_be_said_is_asked_about_by_its_colour(evening):
    said = answer(evening('[names]\nred = "Анастасия"\n'), BLUE)
    assert said.lower().startswith("blue, are you the one who usually plays red?")


def told_before(family, ask_id, **fields):
    return family.go_to(ask_id, **fields).heard()


@pytest.mark.parametrize(
    ("mode", "lines"),
    [
        ("booklet", ["mia.goal", "mia.lay"]),
        ("buttons", ["mia.goal", "mia.lay", "mia.buttons_first", "mia.buttons_last"]),
        ("by-ear", ["mia.setup_ear_goal", "mia.try_ear"]),
    ],
)
def test_a_newcomer_hears_how_mia_london_works_before_the_first_card(play, state, mode, lines):
    flags = f"{MIA}red,yellow --mode {mode}"
    follow(play(flags, state=state, settings=TWO), {})
    cousin = TWO.replace("Leo", "Clara")
    family = play(flags, state=state, settings=cousin)
    said = told_before(family, "mia.ready")
    assert said.count("Clara, here is how we play.") == 1
    assert all(says(said, line) for line in lines)
    whole_game = follow(family, {})
    assert [lesson for lesson in family.seen(Lesson) if lesson.rule in lines] == []
    assert whole_game.count("here is how we play") == 1
    again = told_before(play(flags, state=state, settings=cousin), "mia.ready")
    assert not any(says(again, line) for line in lines)


@pytest.mark.parametrize(
    ("thief", "lines"),
    [
        ("red", ["goal_detectives", "tip_straight", "tip_house"]),
        ("green", ["goal", "tip_pick_up", "tip_straight"]),
    ],
)
def test_a_newcomer_hears_how_her_side_plays_before_her_first_move(play, state, thief, lines):
    family = play(MIMOSE + "red,yellow", state=state)
    family.go_to("mimose.move", player=YELLOW).go_to("mimose.move", player=RED)
    family.press(RED, GREEN).heard()
    family = play(f"{MIMOSE}red,green --thief {thief}", state=state)
    said = told_before(family, "mimose.move", player=GREEN)
    assert says(said, "lobby.newcomer_one", player=GREEN)
    assert [line for line in lines if not says(said, f"mimose.{line}")] == []
