import itertools
from collections import Counter

import pytest
from msgspec.structs import replace

from companion.games.mia_london import career, rules
from companion.games.mia_london.case import ACCESSORIES
from companion.table.buttons import COLOURS, GREEN, RED, YELLOW
from tests.benchmarks.career import case_at, settle


@pytest.mark.parametrize(
    ("accessory", "piles"),
    list(zip(ACCESSORIES, ["123412341", "123123123", "121212121", "111111111"], strict=True)),
)
def test_piles(accessory, piles):
    assert "".join(str(rules.pile(accessory, n)) for n in range(1, 10)) == piles


def test_the_rulebooks_example():
    esteban, mei, nabil = RED, YELLOW, GREEN
    found = {
        esteban: ["hat", "moustache", "bowtie"],
        mei: ["hat", "glasses", "moustache"],
        nabil: ["moustache", "bowtie"],
    }
    assert rules.judge(found) == ((esteban,), ("bowtie",))
    found[mei] = ["hat", "glasses", "bowtie"]
    assert rules.judge(found) == ((esteban,), ("moustache",))


def test_the_winner_of_every_four_player_game():
    """Put another way: 16 points a clue, plus 8, 4, 2, 1 from the bow tie up. Zero loses."""
    finds = [[name for bit, name in enumerate(ACCESSORIES) if n >> bit & 1] for n in range(16)]
    games = list(itertools.product(range(16), repeat=4))
    assert len(games) == 65_536
    for game in games:
        points = [16 * n.bit_count() + n for n in game]
        expected = tuple(p for p, n in zip(COLOURS, points, strict=True) if n == max(points) > 0)
        verdict = rules.judge({p: finds[n] for p, n in zip(COLOURS, game, strict=True)})
        assert verdict.winners == expected
        counts = [n.bit_count() for n in game]
        assert bool(verdict.deciders) == (0 < len(expected) < counts.count(max(counts)))


@pytest.mark.parametrize("rung", range(len(career.LADDER)))
def test_every_face_comes_twice_but_the_hidden_one(rung):
    for seed, step in itertools.product(range(20), range(4)):
        case = case_at(rung, seed)
        case = replace(case, step=step)
        counts = Counter(rules.shuffled_deck(case))
        assert counts.total() == career.LADDER[rung].cards
        assert counts.pop(case.clue.boxed) == 1
        assert set(counts.values()) == {2}


@pytest.mark.parametrize(
    ("rung", "scores", "after"),
    [(2, [4], 3), (2, [3], 2), (2, [0], 1), (0, [0], 0), (9, [4], 9), (2, [4, 2], 2)],
)
def test_a_career_moves_one_rung_at_most(rung, scores, after):
    assert career.climb(rung, scores) == after


def test_weak_middling_and_strong_players_each_settle_near_three_in_four():
    settled = [settle(name, games=1500) for name in ("weak", "middling", "strong")]
    assert [accuracy for _, accuracy in settled] == pytest.approx([0.75] * 3, abs=0.05)
    weak, middling, strong = (rung for rung, _ in settled)
    assert weak + 1.5 < middling < strong - 1.5
