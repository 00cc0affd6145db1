import pytest

from companion.games.mia_london.events import Card
from companion.games.mimose_sam.events import Roll
from companion.table.buttons import BLUE, COLOURS, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask, Lesson, Say, Start
from tests.family import MIA, MIMOSE
from tests.listening import answer, said_until, says

KNOWN = RED  # the answer to lobby.teach
MIA_FOR_RED = (RED, RED, WHITE, KNOWN, RED)
MIMOSE_FOR_THREE = (YELLOW, RED, GREEN, BLUE, WHITE, KNOWN, RED, GREEN, RED)


def lineup(family):
    family.heard()
    start = family.seen(Start)[-1]
    return start.game, start.mode, start.players, getattr(start, "thief", None)


def thief_wins(family):
    family.go_to("mimose.move")
    family.press(family.ask.player, GREEN)
    return family.press(RED) if family.ask and family.ask.id == "after.together" else family


def test_colours_choose_the_game_players_mode_thief_and_head(play):
    family = play().press(*MIMOSE_FOR_THREE)
    assert "Red, Green and Blue are playing" in family.heard()
    assert lineup(family) == ("mimose-sam", "box-dice", (RED, GREEN, BLUE), GREEN)
    assert family.go_to("mimose.move").press(WHITE).ask.player is RED


def test_joining_never_toggles(play):
    assert lineup(play().press(RED, BLUE, BLUE, WHITE, KNOWN, YELLOW))[1:3] == ("buttons", (BLUE,))


def test_a_child_alone_who_turns_the_box_down_chooses_again(play):
    assert play().press(YELLOW, BLUE, WHITE, KNOWN, WHITE, RED).ask.id == "lobby.game"


def test_take_back_in_the_lobby_starts_the_choice_again(play):
    assert play().press(YELLOW, BLUE).take_back().ask.id == "lobby.game"


def test_white_repeats_the_last_game_after_a_restart(play, state):
    first = thief_wins(play(state=state).press(*MIMOSE_FOR_THREE))
    assert first.ask.id == "lobby.rematch"
    assert lineup(play(state=state).press(WHITE))[:3] == lineup(first)[:3]


def test_an_unfinished_game_is_offered_first(play, state):
    play(MIMOSE + "red,green", state=state).go_to("mimose.die").pull_the_plug()
    assert play(state=state).press(RED, GREEN).ask.id == "lobby.game"
    assert play(state=state).press(GREEN, GREEN).ask.id == "mimose.die"


def test_a_rematch_has_the_next_thief_new_dice_and_no_tally(play):
    family = play().press(*MIMOSE_FOR_THREE)
    for thief in (BLUE, RED, GREEN):
        assert says(answer(thief_wins(family), WHITE), "setup.again")
        assert says(answer(family, GREEN), "mimose.put_back")
        assert lineup(family)[3] is thief
    assert not thief_wins(family).heard().has("after.wins")
    rolls = {roll.dice for roll in family.seen(Roll)}
    assert len(rolls) > 1


def test_each_rematch_opens_with_another_story(play):
    family, stories = play().press(*MIMOSE_FOR_THREE), set()
    for _ in range(3):
        thief_wins(family).heard()
        stories.add(family.press(WHITE).heard().split(".")[0])
    assert len(stories) == 3


def test_a_wrong_verdict_can_be_corrected_after_the_result(play, state):
    family = play(state=state).press(*MIMOSE_FOR_THREE).go_to("mimose.move", player=RED)
    family.press(RED, GREEN, WHITE, RED).take_back()
    assert family.ask.id == "mimose.verdict"
    assert family.press(GREEN).result.winners == (RED, BLUE)
    record = play(state=state).home.records.modes["mimose-sam/box-dice"]
    assert (record.played, record.wins) == (1, {RED: 1, BLUE: 1})


@pytest.mark.parametrize(
    ("claims", "reply", "pace"),
    [([RED, WHITE] * 4, GREEN, 1.5), ([WHITE] * 4, GREEN, 2.5), ([WHITE] * 4, RED, 2.0)],
)
def test_a_perfect_or_blank_game_offers_another_pace(play, claims, reply, pace):
    family = play().press(*MIA_FOR_RED).go_to("mia.right").press(*claims)
    assert family.ask.id == "lobby.pace"
    family.press(reply, WHITE).go_to("mia.locked")
    *_, before_last, last = family.seen(Card)
    assert last.t - before_last.t == pytest.approx(pace, abs=0.002)


def test_a_middling_game_offers_no_other_pace(play):
    family = play().press(*MIA_FOR_RED).go_to("mia.right").press(RED, *[WHITE] * 4)
    assert family.ask.id == "lobby.rematch"


def test_a_new_best_is_mentioned_but_a_first_or_equal_score_is_not(play, state):
    def mentioned(score):
        family = play(MIA + "red", state=state).go_to("mia.right")
        return (
            "personal best" in family.press(*[RED, WHITE] * score, *[WHITE] * (4 - score)).heard()
        )

    assert [mentioned(score) for score in (1, 3, 2, 3)] == [False, True, False, False]


def test_set_up_and_rules_are_dropped_once_known_and_the_menu_brings_them_back(play, state):
    def taught(family):
        said = said_until(family, "mimose.move")
        return says(said, "mimose.setup_board"), bool(family.seen(Lesson))

    def again():
        return play(MIMOSE + "red,green", state=state)

    first = again()
    assert taught(first) == (True, True)
    thief_wins(first).heard()
    known = again()
    assert not says(said_until(known, "mimose.move"), "mimose.setup_board")
    assert {each.rule for each in known.seen(Lesson)}.isdisjoint(e.rule for e in first.seen(Lesson))
    assert says(answer(again(), GREEN), "mimose.setup_board")
    again().press(MENU, GREEN, BLUE).pull_the_plug()
    with_tips = again()
    assert taught(with_tips) == (True, True)
    assert with_tips.seen(Lesson)[0].rule == first.seen(Lesson)[0].rule


@pytest.mark.parametrize(
    ("presses", "expected"),
    [
        ((RED, RED, GREEN, WHITE), ("mia-london", "booklet", (RED, GREEN), None)),
        ((YELLOW, RED, WHITE), ("mimose-sam", "box-dice", (RED,), BLUE)),
        ((YELLOW, RED, GREEN, WHITE), ("mimose-sam", "box-dice", (RED, GREEN), BLUE)),
        ((YELLOW, *COLOURS), ("mimose-sam", "box-dice", COLOURS, BLUE)),
    ],
)
def test_a_table_that_asks_to_be_taught_has_the_rest_chosen_for_it(play, presses, expected):
    family = play().press(*presses, GREEN)
    assert lineup(family) == expected
    asked = {ask.id for ask in family.seen(Ask) if ask.id.startswith("lobby")}
    assert asked == {"lobby.game", "lobby.players", "lobby.teach"}


def test_a_new_box_offers_the_grown_ups_the_wiring_test_and_the_page(play, state):
    family = play(state=state)
    assert not says(family.heard(), "lobby.grown_ups"), "a child who answers at once is not kept"
    family.advance(20)
    assert says(family.heard(), "lobby.grown_ups")
    family.tap(MENU)
    family.press(BLUE).advance(5)
    assert says(" ".join(said.text for said in family.seen(Say)), "wiring.start")


def test_the_offer_ends_once_a_game_has_begun(play, state):
    play(state=state).press(*MIA_FOR_RED).go_to("mia.ready").press(
        MENU, BLUE, GREEN
    ).pull_the_plug()
    family = play(state=state)
    family.advance(60)
    assert family.ask.id == "lobby.game"
    assert not says(family.heard(), "lobby.grown_ups")
