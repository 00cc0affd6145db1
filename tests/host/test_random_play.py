"""Random presses, waits, pauses, take-backs and faults over the whole host."""

import json
from random import Random

import pytest

from companion.table.buttons import FIVE, GREEN, MENU, RED, WHITE, Button
from companion.table.events import Ask
from tests.driver import at_random, drive, scripted
from tests.family import MIA, MIMOSE
from tests.listening import events

STARTS = [
    "",
    MIMOSE + "red,green --thief box",
    MIMOSE + "blue --thief box --mode real-dice",
    MIA + "red,green,blue --together --mode career",
    MIA + "red,green --together",
    "",
]


# Or few games would get far.
ONWARD = {
    "lobby.resume": {GREEN: 4, RED: 1},
    "mimose.still_out": {GREEN: 4, RED: 1},
    "mimose.split": {GREEN: 6, RED: 1, WHITE: 1},
    "mimose.left": {GREEN: 4, WHITE: 1},
    "pause.leave": {GREEN: 1, RED: 9},
}


def meddle(family, chance, secret=None):
    """One random act. `secret` chooses the button wherever an answer is keyed."""
    act = chance.random()
    if act < 0.70 and secret and family.ask.id == "mia.answer":
        family.press(secret())
    elif act < 0.70:
        family.step(at_random(chance, ONWARD | ({"pause.leave": {RED: 1}} if secret else {})))
    elif act < 0.76:
        family.take_back()
    elif act < 0.84:
        family.advance(chance.choice([0.2, 4, 35, 100]))
    elif act < 0.87:
        family.room.lost = True
        family.advance(2)
        family.room.lost = False
    elif not secret:
        any_button = chance.choice(list(Button))
        for _ in range(chance.choice([1, 1, 6])):
            family.advance(chance.uniform(0.02, 1))
            family.tap(any_button, seconds=chance.choice([0.002, 0.03, 0.2, 3.5, 11]))


def finish(family):
    """From anywhere at all, sensible presses reach a result."""
    accusing = {"mimose.move": "me " * 50, "mimose.left": "green white " * 50}
    drive(family, scripted(accusing | {"lobby.share": "red"}), event="result")


@pytest.mark.parametrize("seed", range(24))
def test_no_crash_no_dead_end_and_no_sentence_without_a_clip(play, state, seed):
    chance, unrecorded = Random(seed), []

    class NoSynthesiser:
        responsive = False

        def clip(self, text, *_, **__):
            unrecorded.append(text)

    def switch_on():
        settings = f"answer_seconds = {chance.choice([0, 0, 6])}"
        flags = f"--seed {chance.getrandbits(32)} --language {chance.choice(['en', 'fr'])}"
        return play(
            flags, state=state, settings=settings, synthesiser=NoSynthesiser(), power_off=bool
        )

    state.mkdir()
    chapters = dict.fromkeys(("mia-london", "mimose-sam"), seed)  # so that surprises come
    (state / "records.json").write_text(
        json.dumps({"version": 2, "content": {"chapters": chapters}})
    )
    if start := STARTS[seed % len(STARTS)]:  # a saved game, which the lobby then offers
        play(start, state=state).heard()
    family = switch_on()
    for _ in range(250):
        if chance.random() < 0.02:
            family.pull_the_plug()
            family = switch_on()
        meddle(family, chance)
        assert family.ask
    finish(family)
    assert unrecorded == []


def roll(family):
    """Go on to the next roll, and make it."""
    before = len(events(family, "roll"))
    family.press(family.go_to("mimose.roll").ask.buttons[0]).heard()
    [rolled] = events(family, "roll")[before:]
    return rolled["side"], rolled["dice"]


@pytest.mark.parametrize("seed", range(24))
def test_no_take_back_pause_or_power_cut_changes_a_roll(play, state, seed):
    chance = Random(seed)
    players = chance.choice(["red,blue", "red,green,blue", "red,yellow,green,blue"])
    flags = f"{MIMOSE}{players} --seed {seed}"
    undisturbed, family = play(flags), play(flags, state=state)

    def disturb(family):
        match chance.choice(["power", "speaker", "pause", "wait"]):
            case "power":
                family.pull_the_plug()
                return play(f"--resume --seed {chance.getrandbits(32)}", state=state)
            case "speaker":
                family.room.lost = True
                family.advance(2)
                family.room.lost = False
            case "pause":
                family.press(MENU, WHITE)
        family.advance(chance.choice([1, 35, 100]))
        return family

    for _ in range(4):
        expected = roll(undisturbed)
        assert roll(family) == expected
        if chance.random() < 0.5:
            family.go_to("mimose.move")
        family = disturb(family)
        while family.ask.id != "mimose.roll":
            family.take_back()
        family = disturb(family)
        assert roll(family) == expected


@pytest.mark.parametrize("mode", ["buttons", "by-ear"])
@pytest.mark.parametrize("seed", range(6))
def test_secret_answers_leave_no_trace_before_the_reveal(play, mode, seed):
    def trace(answers):
        family = play(f"{MIA}red,green,blue --mode {mode} --seed {seed}")
        chance = Random(seed)
        while family.ask and family.ask.id != "mia.open":
            meddle(family, chance, secret=lambda: answers.choice(FIVE))
        assert any(ask.id == "mia.answer" for ask in family.seen(Ask))
        return family.events

    assert trace(Random("one family")) == trace(Random("another"))
