"""Where simulated players settle on the career's ladder, playing the real decks."""

import math
from random import Random
from statistics import mean

from msgspec.structs import replace

from companion.games.game import Lineup, Options
from companion.games.mia_london import career, rules
from companion.games.mia_london.progress import Careers
from companion.games.mia_london.settings import Cards
from companion.table.buttons import RED

# (seconds needed to take a card in, chance that a later card pushes it out of mind)
MEMORIES = {
    "very weak": (1.0, 0.07),
    "weak": (0.9, 0.04),
    "middling": (0.7, 0.017),
    "strong": (0.5, 0.005),
}


def case_at(rung, seed):
    options = Options(seed, settings=Cards(), progress=Careers({"red": rung}))
    return rules.open_case(Lineup("mia-london", "career", (RED,)), options)


def answer(deck, pace, memory, chance):
    """A guess among the faces remembered once; failing those, among any not remembered twice."""
    intake, fading = memory
    kept = [
        face
        for later, face in enumerate(reversed(deck))
        if chance.random() < (1 - math.exp(-pace / intake)) * (1 - fading) ** later
    ]
    faces = sorted(set(deck))
    once = [face for face in faces if kept.count(face) == 1]
    return chance.choice(once or [face for face in faces if kept.count(face) < 2])


def settle(memory, *, games, climbing=True):
    """Mean rung and share of right answers, after the first 30 games."""
    chance, rung, history = Random(1), 0 if climbing else 5, []
    for seed in range(games):
        case = case_at(rung, seed)
        pace = career.LADDER[rung].pace
        deals = [replace(case, step=step) for step in range(4)]
        score = sum(
            answer(rules.shuffled_deck(d), pace, memory, chance) is d.clue.boxed for d in deals
        )
        history.append((rung, score / 4))
        rung = career.climb(rung, [score]) if climbing else rung
    return tuple(map(mean, zip(*history[30:], strict=True)))


if __name__ == "__main__":
    print("\nmemory    mean rank  right  right at the rulebook's nine cards and 2 s")
    for name, memory in MEMORIES.items():
        rung, accuracy = settle(memory, games=5000)
        _, baseline = settle(memory, games=5000, climbing=False)
        print(f"{name:<10}{rung + 1:<11.1f}{accuracy:<7.0%}{baseline:.0%}")
