import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from tests.more_games.coin_toss import COIN_TOSS, LINES, NAME


@pytest.fixture(autouse=True)
def _coin_toss(shipped_lines, register):
    register(COIN_TOSS)
    for file in shipped_lines.glob("*.toml"):
        text = file.read_text().replace("\ngame = { ", f'\ngame = {{ coin-toss = "{NAME}", ')
        if NAME not in text:
            text += f'\n[slots.game]\ncoin-toss = "{NAME}"\n'
        file.write_text(text + LINES)


def test_it_is_chosen_played_paused_resumed_and_recorded(play, state):
    family = play(state=state)
    assert "For the coin toss, press green." in family.heard()
    family.press(GREEN, RED, BLUE, WHITE, YELLOW).go_to("coin.call")
    assert family.heard().endswith("Green is heads, and red is tails. Red, call it.")
    assert "Red can call again." in family.press(GREEN).take_back().heard()
    assert "most tosses wins" in family.press(GREEN, MENU, YELLOW, YELLOW).heard()
    family.pull_the_plug()

    family = play(state=state)
    assert "We are in the middle of the coin toss." in family.heard()
    assert family.press(GREEN).ask.player is BLUE
    family.press(GREEN, GREEN, RED)
    assert family.result.scores == {RED: 1, BLUE: 2}
    assert family.home.records.modes["coin-toss/twice"].wins == {BLUE: 1}


def test_the_flags_know_it(play):
    family = play("--game coin-toss --mode once --players green").go_to("coin.call")
    assert family.press(GREEN).result.scores.keys() == {GREEN}
