import re
from collections import Counter

import pytest

from companion.games.mia_london.events import Card
from companion.table.asking import DOING
from companion.table.buttons import BLUE, FIVE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask, Lamps, Result, Sound
from tests.benchmarks.turns import NotingFamily
from tests.family import MIA, solve_by_ear
from tests.listening import follow, says
from tests.transcripts.scenarios import first_case

NAMED_HATS = '[cards]\nhat = ["Flower", "Feather", "Star", "Spots", "Stripes"]'


def sounds(family):
    return [sound.name for sound in family.seen(Sound)]


def test_the_rulebooks_example_is_played_and_explained(play):
    family = play(MIA + "red,yellow,green").go_to("mia.right")
    family.press(RED, YELLOW, WHITE, YELLOW, WHITE, RED, YELLOW, GREEN, WHITE, RED, GREEN, WHITE)
    assert (family.result.winners, family.result.scores) == ((RED,), {RED: 3, YELLOW: 3, GREEN: 2})
    assert "The bow tie card decides it. The winner is Red!" in family.heard()
    assert family.status is True


def test_the_box_names_who_is_missing_and_goes_on_when_all_are_done(play):
    family = play(MIA + "red,green,blue").go_to("mia.locked").press(GREEN)
    assert family.heard().endswith("We are waiting for Red and Blue.")
    assert family.press(GREEN).ask.buttons == (RED, BLUE, WHITE)
    assert family.press(RED, BLUE).ask.id == "mia.ready"


def test_after_the_first_deck_a_slower_child_is_named_only_by_the_help(play):
    family = play(MIA + "red,green").go_to("mia.locked").press(RED, GREEN)
    family.go_to("mia.locked").press(GREEN)
    assert family.heard().endswith("Which glasses had no twin?")
    family.advance(DOING + 15)
    assert "waiting for Red. Which glasses had no twin? Press your colour" in family.heard()


@pytest.mark.parametrize(
    ("claims", "verdict", "found"),
    [
        ([RED, WHITE, GREEN], ["goal_tie", "see_winner", "decider", "winner", "found"], ("hat",)),
        ([GREEN, WHITE, GREEN], ["winning_score", "winner", "found_none"], None),
        ([GREEN, WHITE, RED, GREEN], ["winning_score", "winner", "found"], ("glasses",)),
    ],
)
def test_a_tie_is_explained_and_the_loser_hears_what_she_found(play, claims, verdict, found):
    family = play(MIA + "red,green", kind=NotingFamily).go_to("mia.right")
    family.press(*claims, WHITE, WHITE).heard()
    said = follow(family, {})
    lines = [line.removeprefix("mia.").removesuffix("_one") for line in family.heard().lines]
    assert lines[1 : lines.index("clap")] == verdict
    assert says(said, f"mia.{verdict[-1]}", player=RED, found=found)
    assert family.result.winners == (GREEN,)


def test_with_nothing_right_the_scoundrel_gets_away(play):
    family = play(MIA + "red,green").go_to("mia.right").press(*[WHITE] * 4)
    assert family.result.winners == ()
    assert "got away" in family.heard()


@pytest.mark.parametrize(("right", "words"), [(2, "two out of four"), (4, "four out of four")])
def test_a_lone_player_hears_the_count_and_the_fanfare_is_kept_for_four(play, right, words):
    family = play(MIA + "red").go_to("mia.right")
    family.press(*[RED, WHITE] * right, *[WHITE] * (4 - right))
    assert words in family.heard()
    assert ("fanfare" in sounds(family)) is (right == 4)


@pytest.mark.parametrize("right", range(4))
def test_a_lone_child_is_not_told_that_she_won_when_the_scoundrel_escaped(play, right):
    answers = "right " * right + "wrong " * (4 - right)
    lobby = first_case("red", "blue", {"mia.twins": "blue", "lobby.rematch": "white off"})
    said = follow(family := play(), lobby | {"mia.answer": answers * 2})
    assert len(family.seen(Result)) == 2
    assert re.findall(r"\b(?:won|wins?|winner|caught)\b", said) == []


def test_keyed_answers_rotate_and_are_judged(play):
    family = play(MIA + "red,green,blue --mode buttons")
    for _ in range(12):
        family.go_to("mia.answer")
        family.press({RED: YELLOW, GREEN: WHITE, BLUE: RED}[family.ask.player])
    family.go_to("mia.boxed").press(YELLOW)
    assert "picture number two, the yellow button" in family.heard()
    family.press(WHITE, WHITE, BLUE)
    assert family.result.scores == {RED: 1, GREEN: 2, BLUE: 0}
    turns = [ask.player for ask in family.seen(Ask) if ask.id == "mia.answer"]
    assert turns[::3] == [RED, GREEN, BLUE, RED]


def test_the_first_reveal_seals_the_answers(play):
    family = play(MIA + "red --mode buttons").go_to("mia.open")
    assert family.take_back().ask.id == "mia.answer"
    family.press(GREEN, WHITE, BLUE).take_back()
    assert (family.ask.id, family.ask.accessory) == ("mia.boxed", "hat")
    assert RED not in family.press(MENU).ask.buttons
    family.press(WHITE, WHITE, WHITE, WHITE, GREEN)
    assert family.result.scores == {RED: 4}


def test_a_claim_is_taken_back_even_by_a_double_press_of_red(play):
    family = play(MIA + "red,green").go_to("mia.right").press(GREEN, RED, MENU)
    family.tap(RED)
    family.advance(0.1)
    family.tap(RED)
    assert family.ask.buttons == (RED, WHITE)


def test_by_ear_each_card_has_its_word_lamp_and_note(play):
    family = play(MIA + "red --mode by-ear").go_to("mia.answer")
    said = family.heard()
    assert " ".join(f"The {card.face} card." for card in family.seen(Card)) in said
    for card in family.seen(Card):
        assert Lamps((card.face,), t=card.t) in family.events
        assert Sound(card.face.value, t=card.t) in family.events


def test_by_ear_the_card_heard_once_is_the_right_answer(play):
    family = solve_by_ear(play(MIA + "red,blue --mode by-ear"), wrong={BLUE: 1})
    assert family.result.scores == {RED: 4, BLUE: 3}
    assert len(family.seen(Card)) == 36


def test_a_new_deal_keeps_the_hidden_card_and_changes_the_order(play, state):
    first = play(MIA + "red --mode by-ear", state=state).go_to("mia.ready").press(WHITE)
    first.run_until(lambda: len(first.seen(Card)) == 9)
    first.pull_the_plug()
    second = play("--resume", state=state).go_to("mia.answer")
    assert "The hidden card is the same" in second.heard()
    second.take_back().go_to("mia.answer")
    faces = tuple(card.face for card in first.seen(Card) + second.seen(Card))
    deals = {faces[:9], faces[9:18], faces[18:]}
    assert len(deals) == 3
    assert all(Counter(deal) == Counter(faces[:9]) for deal in deals)


def test_renamed_cards_are_read_out_and_then_called_by_name(play):
    family = play(MIA + "red --mode by-ear", settings=NAMED_HATS).go_to("mia.ready")
    assert "Red. Flower. Yellow. Feather." in family.heard()
    names = dict(zip(FIVE, ["Flower.", "Feather.", "Star.", "Spots.", "Stripes."], strict=True))
    said = family.press(WHITE).heard()
    assert " ".join(names[card.face] for card in family.seen(Card)) in said


def test_a_career_starts_small_and_climbs_while_plain_by_ear_stays_whole(play, state):
    def game(mode, wrong=0):
        family = solve_by_ear(play(f"{MIA}red --mode {mode}", state=state), wrong={RED: wrong})
        first, second, *_ = cards = family.seen(Card)
        return len(cards) // 4, round(second.t - first.t, 1), family.heard()

    cards, pace, said = game("career")
    assert (cards, pace) == (5, 3.0)
    assert "next badge! Your rank is Busy Squirrel." in said
    assert game("career")[:2] == (5, 2.0)
    assert game("by-ear")[:2] == (9, 2.0)
    assert game("career", wrong=4)[:2] == (7, 3.0)
    assert game("career")[:2] == (5, 2.0)
