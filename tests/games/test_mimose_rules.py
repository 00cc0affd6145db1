import itertools
from collections import Counter

import pytest
from msgspec.structs import replace

from companion.games.game import Lineup, Options
from companion.games.mimose_sam import rules
from companion.games.mimose_sam.settings import Dice
from companion.games.mimose_sam.start import start_chase
from companion.table.buttons import BLUE, COLOURS, GREEN, RED, YELLOW


def chase(players=COLOURS, thief=RED, head=None, seed=1):
    return start_chase(
        Lineup("mimose-sam", "box-dice", players, thief, head), Options(seed, settings=Dice())
    )


def reachable(pawns, dice, takers=()):
    """Every share that the box's questions can lead to."""
    takers = (*takers, *rules.forced_takers(pawns, takers, dice))
    if len(takers) == 3:
        return [takers]
    legal = rules.legal_takers(pawns, takers)
    assert len(legal) > 1, "a question with one answer"
    return [share for taker in legal for share in reachable(pawns, dice, (*takers, taker))]


def totals(pawns, dice, share):
    return tuple(sum(d for d, t in zip(dice, share, strict=True) if t == p) for p in range(pawns))


LINEUPS = [
    (players, thief, head)
    for size in (2, 3, 4)
    for players in itertools.combinations(COLOURS, size)
    for thief, head in itertools.permutations(players, 2)
]


def test_every_roll_and_lineup_offers_exactly_the_legal_shares():
    assert len(LINEUPS) == 48
    for (players, thief, head), roll in itertools.product(
        LINEUPS, itertools.product(range(1, 7), repeat=3)
    ):
        pawns = len(replace(chase(players, thief, head), turn=1).pawns)
        assert pawns == max(len(players) - 1, 2)
        dice = sorted(roll, reverse=True)
        legal = [s for s in itertools.product(range(pawns), repeat=3) if len(set(s)) == pawns]
        offered = reachable(pawns, dice)
        assert set(offered) <= set(legal)
        assert {totals(pawns, dice, s) for s in offered} == {totals(pawns, dice, s) for s in legal}


def test_the_head_detective_passes_clockwise_and_skips_the_thief():
    state, movers = chase(thief=YELLOW, head=BLUE), []
    for _ in range(12):
        movers.append(state.mover.player)
        state = rules.end_move(state)
    assert movers == [
        *(YELLOW, BLUE, RED, GREEN),
        *(YELLOW, RED, GREEN, BLUE),
        *(YELLOW, GREEN, BLUE, RED),
    ]


def test_the_dice_are_fair():
    faces = Counter(die for turn in range(3000) for die in replace(chase(), turn=turn).dice)
    assert [faces[face] / 9000 for face in (1, 2, 3)] == pytest.approx([1 / 3] * 3, abs=0.02)


def test_a_seed_gives_the_same_dice_in_every_release():
    """A saved game holds its seed and not its dice, so these must never change."""
    assert [replace(chase(seed=7), turn=turn).dice for turn in range(4)] == [
        (3, 2, 2),
        (3, 2, 1),
        (3, 3, 2),
        (3, 3, 2),
    ]
