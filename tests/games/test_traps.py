"""What a child naturally does wrong costs one press, and gives nothing away."""

import pytest

from companion.games.mia_london import career
from companion.games.mia_london.events import Card
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask, Say
from tests.family import MIA, MIMOSE, solve_by_ear
from tests.listening import answer, events, follow, says


def test_an_unlit_press_gives_the_turn_the_roll_and_every_lit_button(play):
    family = play(MIMOSE + "red,green,blue", settings="mimose.die = [2]")
    said = answer(family.go_to("mimose.move", player=BLUE), YELLOW)
    assert said.startswith("Blue is moving. The dice show two, two and two.")
    assert says(said, "mimose.move", player=BLUE, spaces=2)
    assert says(said, "mimose.done")
    family.advance(12)
    rarer = family.heard()
    assert says(rarer, "mimose.to_ask", thief=RED)
    assert says(rarer, "mimose.to_accuse", player=BLUE)


def test_waiting_at_a_secret_answer_gives_each_buttons_picture(play):
    family = play(MIA + "red --mode buttons").go_to("mia.answer")
    family.heard()
    family.advance(25)
    said = family.heard()
    assert says(said, "mia.rule_buttons")
    assert says(said, "mia.rule_buttons_more")


def test_a_lone_detectives_pawns_are_not_named_after_buttons(play):
    family = play(MIMOSE + "red,blue").go_to("mimose.die")
    assert family.heard().endswith("Red for the Captain, or yellow for the Scout.")
    said = family.go_to("mimose.move", pawn=2).heard()
    assert "The Scout has" in said


def test_white_calls_a_question_off_at_once(play):
    family = play(MIMOSE + "red,green").go_to("mimose.move", player=GREEN).press(RED)
    family.tap(WHITE)
    assert family.ask.id == "mimose.move"
    said = family.heard()
    assert not any(map(said.has, ("mimose.clue_yes", "mimose.clue_no")))


def test_the_thief_shows_nothing_before_a_yes(play):
    family = play(MIMOSE + "red,green").go_to("mimose.move")
    assert answer(family, RED).startswith("Thief, do not show anything yet.")
    assert not says(answer(family, RED), "mimose.show_fruit")
    assert says(answer(family, RED, GREEN), "mimose.show_fruit")


def test_a_secret_question_comes_last_and_a_hasty_answer_is_asked_for_again(play):
    family = play(MIA + "red,green --mode by-ear").go_to("mia.answer").press(RED)
    assert family.seen(Say)[-1].text.endswith("only once? Press that colour.")
    family.advance(1)
    family.tap(BLUE)
    assert family.heard().endswith("That was too soon. Press it again now.")
    assert family.ask.player is GREEN
    family.tap(BLUE)
    assert family.ask.id == "mia.ready"


def test_three_equal_dice_for_two_pawns_take_one_question(play):
    family = play(MIMOSE + "red,green,blue", settings="mimose.die = [2]").go_to("mimose.die")
    said = family.heard()
    assert says(said, "mimose.one_each")
    assert says(said, "mimose.extra_die", die=2)
    family.press(BLUE).go_to("mimose.move", player=BLUE)
    assert [ask.id for ask in family.seen(Ask)].count("mimose.die") == 1
    assert [move["spaces"] for move in events(family, "move")] == [6, 2, 4]


def test_a_paused_deal_gives_the_card_and_pile_and_offers_to_deal_again(play):
    family = play(MIA + "red").go_to("mia.ready").press(WHITE)
    family.run_until(lambda: len(family.seen(Card)) == 5)
    family.tap(MENU)
    family.advance(10)
    assert "To deal these again, press red." in family.heard()
    family.press(WHITE).run_until(lambda: len(family.seen(Card)) == 6)
    family.tap(MENU)
    assert "The next card is number six. It goes on pile two." in family.heard()
    assert says(answer(family, RED), "mia.regather")
    assert family.go_to("mia.locked").seen(Card)[6].number == 1


@pytest.mark.parametrize(("game", "first"), [(MIA, "mia.ready"), (MIMOSE, "mimose.roll")])
def test_a_latecomer_joins_until_the_first_card_or_roll(play, game, first):
    family = play(game + "red,green").go_to(first).press(BLUE)
    family.advance(15)
    assert says(family.heard(), "setup.latecomer")
    family.press(MENU).advance(20)
    assert says(family.heard(), "pause.players")
    family.press(RED, RED, GREEN, BLUE, WHITE)
    if game is MIMOSE:
        family.press(RED, GREEN)
    family.go_to(first)
    assert events(family, "start")[-1]["players"] == ("red", "green", "blue")
    family.press(family.ask.buttons[0]).tap(MENU)
    family.advance(20)
    assert not says(family.heard(), "pause.players")


def test_players_change_between_games_and_keep_the_mode(play):
    family = play().press(RED, RED, GREEN, WHITE, RED, GREEN).go_to("mia.ready")
    solve_by_ear(family).press(YELLOW, GREEN, WHITE).go_to("mia.ready")
    start = events(family, "start")[-1]
    assert (start["mode"], start["players"]) == ("by-ear", ("green",))


def test_like_last_time_has_the_next_thief_each_day(play, state):
    follow(play(MIMOSE + "red,green,blue", state=state), {"mimose.move": "me"})
    for thief in ("green", "blue", "red"):
        family = play(state=state).press(WHITE).go_to("mimose.move")
        assert family.press(family.ask.player, GREEN).go_to("lobby.rematch").result.winners == (
            thief,
        )


def test_three_quick_taps_are_three_steps_of_volume(play):
    family = play().press(MENU, GREEN, RED)
    for _ in range(3):
        family.tap(RED)
        family.advance(0.1)
    assert family.room.volume == 8 - 3


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_call_fits_its_beat_at_every_rank(play, state, language):
    for _, pace in career.LADDER:
        family = solve_by_ear(play(f"{MIA}red --mode career --language {language}", state=state))
        beats = {card.t for card in family.seen(Card)}
        calls = [say.seconds for say in family.seen(Say) if say.t in beats]
        assert len(calls) == len(beats) >= 20
        assert max(calls) <= pace


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("pace", [1.0, 1.2, 1.5, 2.0])
def test_every_call_of_real_cards_fits_each_pace_that_is_offered(play, language, pace):
    family = play(f"{MIA}red --language {language}", settings=f"pace = {pace}").go_to("mia.open")
    beats = {card.t for card in family.seen(Card)}
    assert max(say.seconds for say in family.seen(Say) if say.t in beats) <= pace
