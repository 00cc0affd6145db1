"""Invented players play Mia London by ear on the pure rules: careers, and playing together."""

import math
from random import Random
from statistics import mean

from companion.games.game import Lineup, Options
from companion.games.mia_london import career, rules
from companion.games.mia_london.case import Phase
from companion.games.mia_london.progress import Careers
from companion.games.mia_london.settings import Cards
from companion.games.mia_london.start import open_case
from companion.table.buttons import COLOURS, RED, YELLOW

# (seconds needed to take a card in, chance that a later card pushes it out of mind)
MEMORIES = {
    "very weak": (1.0, 0.07),
    "weak": (0.9, 0.04),
    "middling": (0.7, 0.017),
    "strong": (0.5, 0.005),
}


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


def case_at(rung, seed):
    options = Options(seed, settings=Cards(), progress=Careers({RED: rung}))
    return open_case(Lineup("mia-london", "career", (RED,)), options)


def play(lineup, seed, progress, memories, chance):
    """One game by ear on the pure rules. `memories` has each player's."""
    case = open_case(lineup, Options(seed, settings=Cards(), progress=progress))
    while not rules.outcome(case):
        if case.phase is Phase.ANSWER:
            rung, memory = case.group.rung, memories[case.to_answer[0]]
            pace = 2.0 if rung is None else career.LADDER[rung].pace
            case = rules.answer(case, answer(rules.shuffled_deck(case), pace, memory, chance))
        else:
            case = rules.go_on(rules.mark_answers(case) if case.phase is Phase.UNMASK else case)
    return case


def evenings(mode, names, games, **choices):
    """The games after the first 30, of a table with those memories."""
    memories = dict(zip(COLOURS, (MEMORIES[name] for name in names), strict=False))
    lineup = Lineup("mia-london", mode, tuple(memories), choices=choices)
    chance, progress, cases = Random(1), Careers(), []
    for seed in range(games):
        cases.append(play(lineup, seed, progress, memories, chance))
        progress = progress.after(cases[-1])
    return cases[30:]


def right(cases, player=RED):
    return mean(rules.scores(case)[player] / 4 for case in cases)


def wins(cases, player=RED):
    return mean(player in rules.winners(case) for case in cases)


def settle(name, *, games):
    """Mean rung and share of right answers."""
    cases = evenings("career", [name], games)
    return mean(case.group.rung for case in cases), right(cases)


def together(names, *, games):
    """The share of wins once settled, the mean target, and the share of first games won."""
    cases, chance = evenings("by-ear", names, games, together=True), Random(2)
    lineup = Lineup("mia-london", "by-ear", cases[0].players, choices={"together": True})
    memories = dict(zip(lineup.players, (MEMORIES[name] for name in names), strict=True))
    firsts = [play(lineup, seed, Careers(), memories, chance) for seed in range(games // 2)]
    return wins(cases), mean(case.target.level for case in cases), wins(firsts)


if __name__ == "__main__":
    print("\nmemory    mean rank  right  right at the rulebook's nine cards and 2 s")
    for name in MEMORIES:
        rung, accuracy = settle(name, games=3000)
        baseline = right(evenings("by-ear", [name], 3000))
        print(f"{name:<10}{rung + 1:<11.1f}{accuracy:<7.0%}{baseline:.0%}")
    shared = evenings("career", ["weak", "strong"], 3000)
    for name, player in (("weak", RED), ("strong", YELLOW)):
        figures = f"{right(shared, player):.0%} right, wins or shares {wins(shared, player):.0%}"
        print(f"in one career, {name}: {figures}")
    print("\ntogether                    settled wins  mean target  first game")
    for names in (
        ["very weak"] * 2,
        ["weak"] * 2,
        ["weak", "strong"],
        ["strong"] * 2,
        ["weak"] * 4,
    ):
        won, target, first = together(names, games=2000)
        print(f"{', '.join(names):<28}{won:<14.0%}{target:<13.1f}{first:.0%}", flush=True)
