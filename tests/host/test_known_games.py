"""What the box offers between games: a pace, a team, and each game's last line-up."""

import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Result
from tests.family import MIA, MIMOSE
from tests.listening import answer, events, says

KNOWN = RED  # the answer to lobby.teach
FIRST_CASE = (RED, RED, GREEN, WHITE, GREEN)
RIVALS = (RED, RED, GREEN, WHITE, KNOWN, RED, RED)
CHASE_OF_THREE = (YELLOW, RED, GREEN, BLUE, WHITE, KNOWN, RED, GREEN, RED)


def cards(family, *, red, green):
    """Play booklets as far as what follows the result. Each child gets so many right."""
    family.go_to("mia.right")
    for deck in range(4):
        family.press(*[RED] * (deck < red), *[GREEN] * (deck < green), WHITE)
    return family


def pace(family):
    *_, before_last, last = events(family, "card")
    return round(last["t"] - before_last["t"], 1)


def lineup(family):
    family.heard()
    return {key: value for key, value in events(family, "start")[-1].items() if key != "t"}


def test_after_a_first_case_each_faster_pace_waits_for_both_children_and_a_yes(play, state):
    family = play(state=state).press(*FIRST_CASE).go_to("lobby.rematch")
    assert pace(family) == 4
    family.pull_the_plug()
    family = cards(play(state=state), red=2, green=4)
    assert (pace(family), family.ask.id) == (3, "lobby.rematch")
    for now, reply in ((3, RED), (3, GREEN), (2.5, GREEN)):
        assert says(cards(family, red=3, green=3).heard(), "after.ready")
        assert (pace(family), family.ask.id) == (now, "lobby.pace")
        family.press(reply)
    assert (pace(cards(family, red=3, green=3)), family.ask.id) == (2, "lobby.rematch")


def test_a_first_case_keeps_a_pace_that_is_slower_than_its_own(play):
    assert pace(play(settings="pace = 5").press(*FIRST_CASE).go_to("mia.locked")) == 5


def test_a_blank_second_game_offers_a_pace_that_is_slower_than_it_was(play):
    family = cards(play().press(*FIRST_CASE).go_to("lobby.rematch"), red=0, green=0)
    assert says(family.heard(), "after.slower")
    assert pace(family.press(GREEN).go_to("mia.locked")) == 4


@pytest.mark.parametrize(
    ("settings", "presses", "chosen"),
    [("pace = 1.5", (), 1.5), ("", (MENU, GREEN, YELLOW, YELLOW, WHITE, WHITE), 2)],
)
def test_a_pace_that_somebody_chose_stands_after_a_first_case(play, settings, presses, chosen):
    family = play(settings=settings).press(*presses, *FIRST_CASE).go_to("lobby.rematch")
    assert pace(family.go_to("mia.locked")) == chosen


def test_a_family_that_knows_the_game_keeps_the_rulebooks_pace(play):
    family = cards(play().press(*RIVALS), red=3, green=3)
    assert (pace(family), family.ask.id) == (2, "lobby.rematch")


@pytest.mark.parametrize("reply", [GREEN, RED, WHITE])
def test_two_losses_running_bring_the_offer_of_a_team_even_on_another_evening(play, state, reply):
    family = cards(play(state=state).press(*RIVALS), red=1, green=2)
    assert family.ask.id == "lobby.rematch"
    family.pull_the_plug()
    family = cards(play(state=state), red=1, green=2)
    assert (family.ask.id, says(family.heard(), "after.together")) == ("after.together", True)
    if reply is GREEN:
        assert lineup(family.press(GREEN))["target"] == 2
    else:
        assert family.press(reply).ask.id == "lobby.rematch"
        assert not lineup(family.press(WHITE)).get("target")
        assert cards(family, red=1, green=2).ask.id == "lobby.rematch", "not after every game"


def test_a_win_ends_a_run_of_losses(play):
    family = play().press(*RIVALS)
    for red, green in ((1, 2), (2, 1), (1, 2)):
        assert cards(family, red=red, green=green).ask.id == "lobby.rematch"


def test_a_loss_that_is_taken_back_does_not_count(play):
    family = cards(cards(play().press(*RIVALS), red=1, green=2), red=1, green=2)
    assert family.ask.id == "after.together"
    assert family.take_back().press(WHITE).ask.id == "after.together", "it is still the second"
    assert family.take_back().press(RED, WHITE).ask.id == "lobby.rematch"
    assert family.result.winners == (RED,)


def thief_wins(family):
    family.go_to("mimose.move")
    return family.press(family.ask.player, GREEN)


def test_a_team_in_a_chase_plays_against_the_box(play):
    family = thief_wins(play().press(*CHASE_OF_THREE))
    assert family.ask.id == "lobby.rematch"
    assert thief_wins(family).ask.id == "after.together"
    start = lineup(family.press(GREEN))
    assert (start["players"], start["thief"], start["level"]) == ((RED, GREEN, BLUE), YELLOW, 1)


def test_four_children_leave_the_box_no_button_so_no_team_is_offered(play):
    family = play().press(YELLOW, RED, YELLOW, GREEN, BLUE, KNOWN, RED, GREEN, RED)
    assert thief_wins(thief_wins(family)).ask.id == "lobby.rematch"


def test_a_single_game_offers_no_team(play, state):
    for _ in range(2):
        family = cards(play(MIA + "red,green", state=state), red=1, green=2)
        assert (family.ask, len(family.seen(Result))) == (None, 1)


@pytest.fixture
def both_games(play, state):
    """Red and Green have played by ear as a team, and then against the box with real dice."""
    played = []
    for flags in (
        MIA + "red,green --mode by-ear --together",
        MIMOSE + "red,green --mode real-dice --thief box",
    ):
        family = play(flags, state=state)
        played.append(lineup(family))
        family.press(MENU, BLUE, GREEN).heard()
    return played


def test_each_games_last_line_up_takes_two_presses_from_a_cold_lobby(play, state, both_games):
    for colour, played in zip((RED, YELLOW), both_games, strict=True):
        family = play(state=state)
        assert says(answer(family, colour), "lobby.again", game=played["game"])
        assert lineup(family.press(WHITE)) == played
        family.press(MENU, BLUE, GREEN).pull_the_plug()


def test_the_other_games_line_up_takes_two_presses_after_a_game(play, state, both_games):
    family = play(state=state).press(RED, WHITE).go_to("lobby.rematch")
    assert says(answer(family, RED, YELLOW), "lobby.again", game="mimose-sam")
    assert lineup(family.press(WHITE)) == both_games[1]


@pytest.mark.usefixtures("both_games")
def test_the_last_line_up_can_be_turned_down(play, state):
    family = play(state=state).press(RED, BLUE, WHITE, KNOWN, GREEN)
    assert lineup(family)["players"] == (BLUE,)
    family.go_to("lobby.rematch").press(RED, YELLOW)
    assert family.ask.id == "lobby.teach", "it was other children's"


@pytest.mark.usefixtures("both_games")
def test_the_same_children_can_choose_another_way_to_play(play, state):
    family = play(state=state).press(RED, WHITE).go_to("lobby.rematch").press(RED, YELLOW)
    assert (family.ask.id, family.press(RED).ask.id) == ("lobby.same", "lobby.teach")


@pytest.mark.usefixtures("both_games")
def test_a_line_up_is_not_offered_to_only_some_of_its_children(play, state):
    family = play(state=state).press(RED, RED, WHITE, KNOWN, GREEN).go_to("lobby.rematch")
    assert not answer(family, RED, YELLOW).has("lobby.again")
