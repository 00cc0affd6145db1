import itertools

import pytest
from msgspec.structs import replace

from companion.games.game import Lineup, Options
from companion.games.mimose_sam.events import Move, Roll
from companion.games.mimose_sam.settings import Dice
from companion.games.mimose_sam.start import start_chase
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask
from tests.family import MIMOSE


def seed_rolling(*rolls):
    for seed in itertools.count():
        chase = start_chase(
            Lineup("mimose-sam", "box-dice", (RED, GREEN)), Options(seed, settings=Dice())
        )
        if all(replace(chase, turn=turn).dice == dice for turn, dice in enumerate(rolls)):
            return seed
    raise AssertionError


def moves(family):
    return [(move.player, move.pawn, move.spaces) for move in family.seen(Move)]


def test_the_rulebooks_examples(play):
    sarah, bouillotte, sam = RED, YELLOW, GREEN
    family = play(f"{MIMOSE}red,yellow,green --seed {seed_rolling((2, 2, 1), (3, 1, 1))}")
    said = family.go_to("mimose.move").heard()
    assert "five spaces" in said
    family.press(WHITE, bouillotte, sam, bouillotte, WHITE, sarah, RED)
    assert "cover all the faces that have it" in family.heard()
    assert (family.ask.id, family.ask.player) == ("mimose.move", sam)
    assert moves(family) == [(sarah, 1, 5), (bouillotte, 1, 2), (sam, 1, 3)]
    assert family.press(WHITE, sarah, WHITE).ask.player is sam


def test_a_lone_detective_shares_between_two_named_pawns(play):
    family = play(f"{MIMOSE}red,blue --seed {seed_rolling((2, 2, 1), (3, 2, 1))}")
    assert "One detective is the Captain" in family.go_to("mimose.roll").heard()
    assert family.go_to("mimose.die").ask.buttons == (RED, YELLOW)
    assert "The Captain has one space" in family.press(YELLOW, YELLOW).heard()
    assert "The Scout has five spaces" in family.press(WHITE).heard()
    assert moves(family)[1:] == [(BLUE, 1, 1), (BLUE, 2, 5)]


def test_equal_dice_for_three_detectives_are_shared_without_asking(play):
    family = play(MIMOSE + "red,yellow,green,blue", settings="[mimose]\ndie = [6]")
    said = family.go_to("mimose.move", player=BLUE).heard()
    assert "mimose.die" not in {ask.id for ask in family.seen(Ask)}
    assert "18 spaces" in said
    assert [spaces for *_, spaces in moves(family)] == [18, 6, 6, 6]


def test_real_dice_are_never_rolled_or_shared_by_the_box(play):
    family = play(MIMOSE + "red,green,blue --mode real-dice").go_to("mimose.move")
    family.press(*[WHITE] * 5)
    assert moves(family) == [(p, 1, None) for p in (RED, GREEN, BLUE, RED, BLUE, GREEN)]
    assert not family.seen(Roll)
    assert {ask.id for ask in family.seen(Ask)} == {"setup", "mimose.move"}


@pytest.mark.parametrize(("verdict", "winners"), [(GREEN, (GREEN, BLUE)), (RED, (RED,))])
def test_an_accusation_ends_the_game(play, verdict, winners):
    family = play(MIMOSE + "red,green,blue").go_to("mimose.move", player=BLUE)
    assert family.press(BLUE, RED).ask.id == "mimose.move"
    family.press(BLUE, GREEN, WHITE, MENU)
    assert RED not in family.ask.buttons, "the token has been shown"
    assert family.press(WHITE, verdict).result.winners == winners


def test_the_thief_wins_only_when_the_detectives_agree(play):
    family = play(MIMOSE + "red,green").go_to("mimose.move").press(RED, RED)
    assert family.ask.id == "mimose.move"
    assert len(family.seen(Move)) == 1
    assert family.press(RED, GREEN).result.winners == (RED,)
