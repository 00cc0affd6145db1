"""A game that goes on the next day says where it stands, and has the dice and cards of its seed."""

import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from tests.family import MIA, MIMOSE
from tests.listening import answer, events, follow, says


@pytest.mark.parametrize("stop", ["power cut", "pause"])
@pytest.mark.parametrize(
    ("flags", "question"),
    [("red,green,blue --thief blue", [RED]), ("red,green --thief box", [GREEN])],
)
def test_it_says_whose_turn_the_roll_and_what_to_cover(play, state, stop, flags, question):
    family = play(f"{MIMOSE}{flags} --seed 7", state=state).go_to("mimose.move", player=RED)
    first = answer(family, BLUE, *question)
    covers = "clue_yes", "clue_no", "keep_having", "keep_lacking"
    [cover] = [line for line in covers if says(first, f"mimose.{line}")]
    if stop == "pause":
        said = answer(family, MENU, WHITE)
    else:
        family.pull_the_plug()
        family = play("--resume", state=state)
        said = family.heard()
    assert said.startswith("Red is moving. The dice show three, two and one.")
    assert says(said, f"mimose.{cover}")
    family.press(WHITE).heard()
    family.pull_the_plug()
    assert not says(play("--resume", state=state).heard(), f"mimose.{cover}")


@pytest.mark.parametrize("fruits", [[], [GREEN], [RED], [GREEN] * 4])
def test_the_boxs_own_move_is_resumed_with_its_roll(play, state, fruits):
    family = play(MIMOSE + "red --thief box --level 6", state=state).go_to("mimose.sneak")
    family.press(*fruits).heard()
    family.pull_the_plug()
    said = play("--resume", state=state).heard()
    assert says(said, "mimose.where_thief")
    assert says(said, "mimose.sneak_spaces", spaces=events(family, "move")[0]["spaces"])


def test_a_case_is_resumed_with_what_is_looked_for(play, state):
    play(MIA + "red", state=state).go_to("mia.locked", accessory="glasses").pull_the_plug()
    assert play("--resume", state=state).heard().startswith("We are looking for the glasses.")


@pytest.mark.parametrize(
    ("flags", "released"),
    [
        (MIMOSE + "red,green,blue", "322 321 332 332 222 211"),
        (MIMOSE + "red,green --thief box --level 3", "22 321 33 332 22 211 21 331 21 321"),
        (MIMOSE + "red --thief box", "2 321 3 332 2 211 2 331 1 321"),
        (MIA + "red --mode by-ear", "yggrywbbwwbywyggbrbybgwwrryrbwbyggwy"),
        (MIA + "red --mode career", "ryygggygyrgygrrgryyr"),
    ],
)
def test_a_seed_gives_the_dice_and_cards_of_release_e0175da(play, flags, released):
    family = play(flags + " --seed 7")
    follow(family, {"mimose.move": "white " * 8 + "off"})
    dice = " ".join("".join(map(str, roll["dice"])) for roll in events(family, "roll"))
    assert dice + "".join(card["face"][0] for card in events(family, "card")) == released


@pytest.mark.parametrize(("mode", "prompt"), [("booklet", "mia.locked"), ("by-ear", "mia.answer")])
@pytest.mark.parametrize("reply", [GREEN, RED, WHITE])
def test_cards_that_await_an_answer_are_offered_again(play, state, mode, prompt, reply):
    play(f"{MIA}red --mode {mode}", state=state).go_to(prompt, accessory="glasses").pull_the_plug()
    family = play(state=state)
    assert says(answer(family, GREEN), "mia.offer_deal")
    assert family.press(reply).go_to(prompt).ask.accessory == "glasses"
    assert [card["accessory"] for card in events(family, "card")] == ["glasses"] * 9 * (
        reply is GREEN
    )


@pytest.mark.parametrize(("game", "prompt"), [(MIA, "mia.ready"), (MIMOSE, "setup")])
def test_a_game_with_nothing_to_remember_resumes_with_no_question(play, state, game, prompt):
    play(game + "red,green", state=state).go_to(prompt).pull_the_plug()
    assert play(state=state).press(GREEN).ask.id == prompt


@pytest.mark.parametrize("reply", [GREEN, RED, WHITE])
def test_a_chase_whose_board_was_put_away_starts_afresh(play, state, reply):
    family = play(state=state).press(YELLOW, RED, GREEN, BLUE, WHITE, RED, RED, GREEN, RED)
    family.go_to("mimose.die").pull_the_plug()
    resumed = play(state=state)
    assert says(answer(resumed, GREEN), "mimose.still_out")
    assert says(answer(resumed, reply), "mimose.afresh") is (reply is RED)
    assert resumed.ask.id == ("setup" if reply is RED else "mimose.die")
    [before], [after] = events(family, "start"), events(resumed, "start")
    assert after | {"t": 0} == before | {"t": 0}
    assert [chapter["number"] for chapter in events(resumed, "chapter")] == [1] * (reply is RED)
