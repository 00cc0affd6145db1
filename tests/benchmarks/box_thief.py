"""Bots chase the box on the pure rules. The boards, the suspects and the players are invented."""

from collections import Counter
from random import Random
from statistics import mean

from msgspec.structs import replace

from companion.games.game import Lineup, Options
from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import RIPE_TO_WIN, SUSPECTS, Ending, Phase
from companion.games.mimose_sam.progress import Levels
from companion.games.mimose_sam.rules import Act
from companion.games.mimose_sam.settings import Dice
from companion.games.mimose_sam.start import start_chase
from companion.table.buttons import GREEN, RED

LINEUP = Lineup("mimose-sam", "box-dice", (RED, GREEN), choices={"box": True})
BOARDS = {"7 x 7": 3, "9 x 9": 4}  # spaces from the centre to an edge
# (share of steps taken at random, suspects at which they are content to accuse)
TABLES = {"careful": (0, 1), "careless": (0.25, 1), "guessing": (0.25, 2)}
CENTRE = (0, 0)


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


class Board:
    """Twelve fruits and fifteen houses on random spaces, and a random picture under each fruit."""

    def __init__(self, reach, table, chance):
        self.reach, self.chance, (self.wandering, self.content_with) = reach, chance, table
        span = range(-reach, reach + 1)
        spaces = chance.sample([(x, y) for x in span for y in span if (x, y) != CENTRE], 27)
        self.fruit = {space: n < RIPE_TO_WIN for n, space in enumerate(spaces[:12])}
        self.houses = dict(zip(spaces[12:], range(SUSPECTS - 1), strict=True))
        self.suspects = set(self.houses.values())  # the spare one is covered at the start
        self.glasses, self.pawns = set(), {}

    def step(self, pawn, goals, wandering=0):
        here = self.pawns.get(pawn, CENTRE)
        near = [(here[0] + x, here[1] + y) for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))]
        near = [space for space in near if max(map(abs, space)) <= self.reach]
        self.chance.shuffle(near)
        if self.chance.random() >= wandering:
            near.sort(key=lambda space: min(distance(space, goal) for goal in goals))
        self.pawns[pawn] = near[0]
        return near[0]

    def move_thief(self, chase):
        for _ in range(chase.spaces):
            running = chase.phase is Phase.HOME
            space = self.step(chase.mover, [CENTRE] if running else self.fruit)
            if running and space == CENTRE:
                return rules.apply(chase, Act.YES)
            if not running and space in self.fruit:
                self.glasses.add(space)
                chase = rules.apply(chase, Act.YES if self.fruit.pop(space) else Act.NO)
        return rules.apply(chase, Act.NO if chase.phase is Phase.HOME else Act.GO_ON)

    def move_detective(self, chase):
        for _ in range(chase.spaces):
            clues = {*self.houses, *self.glasses}
            hurry = chase.ripe == RIPE_TO_WIN or len(self.suspects) <= self.content_with
            space = self.step(
                chase.mover, [CENTRE] if hurry or not clues else clues, self.wandering
            )
            if hurry and space == CENTRE:
                chase = rules.apply(rules.apply(chase, Act.AT_THE_CENTRE), Act.YES)
                return rules.counted(chase, having=len(self.suspects), lacking=0)
            if space in self.houses:
                self.suspects = self.suspects - {self.houses.pop(space)} or self.suspects
            elif space in self.glasses:
                self.glasses.remove(space)
                chase = self.question(rules.apply(chase, Act.QUESTION))
        return rules.apply(chase)

    def question(self, chase):
        having = self.suspects & set(self.chance.sample(range(SUSPECTS), self.chance.randint(4, 8)))
        lacking = self.suspects - having
        taps = {"having": min(len(having), 1), "lacking": min(len(lacking), 1)}
        chase = rules.counted(chase, **taps)
        self.suspects = having if rules.thief_has_it(chase) else lacking
        return rules.apply(chase)


def play(seed, levels, reach, table):
    board = Board(reach, table, Random(seed))
    chase = start_chase(LINEUP, Options(seed, settings=Dice(), progress=levels))
    while not rules.outcome(chase):
        if chase.phase in (Phase.SNEAK, Phase.HOME):
            chase = board.move_thief(chase)
        elif chase.phase is Phase.MOVE:
            chase = board.move_detective(chase)
        elif chase.phase is Phase.SHARE:
            takers = rules.legal_takers(len(chase.pawns), chase.takers)
            chase = rules.give(chase, board.chance.choice(takers))
        else:
            chase = rules.apply(chase)
    return chase


def settle(reach, table, *, games):
    """The share of wins and the mean level after the first 30 games, and of first games won."""
    levels, played = Levels(), []
    for seed in range(games):
        played.append(play(seed, levels, reach, table))
        levels = levels.after(played[-1])
    firsts = [play(-seed, Levels(), reach, table) for seed in range(1, games // 2)]
    return wins(played[30:]), mean(chase.level for chase in played[30:]), wins(firsts)


def wins(chases):
    return mean(chase.ending is Ending.CAUGHT for chase in chases)


def answers(questions):
    """How often the box says yes, and how often a hidden token would, by fifths of the odds."""
    chance, yes, expected, asked, wiped_out = Random(0), Counter(), Counter(), Counter(), 0
    for seed in range(questions):
        left = chance.randint(1, SUSPECTS)
        having = chance.randint(0, left)
        chase = start_chase(LINEUP, Options(seed // 4, settings=Dice(), progress=Levels()))
        chase = replace(chase, having=having, lacking=left - having, questions=seed % 4)
        answer, fifth = rules.thief_has_it(chase), min(5 * having // left, 4)
        asked[fifth] += 1
        yes[fifth] += answer
        expected[fifth] += having / left
        wiped_out += not (having if answer else left - having)
    return [(yes[n] / asked[n], expected[n] / asked[n]) for n in sorted(asked)], wiped_out


if __name__ == "__main__":
    odds, wiped_out = answers(10_000)
    print(
        "\nyes from the box / from a hidden token:",
        *(f"{a:.1%} / {b:.1%}" for a, b in odds),
        sep="   ",
    )
    print("answers that covered every suspect:", wiped_out)
    print("\nagainst the box    settled wins  mean level  first game")
    for board, reach in BOARDS.items():
        for name, table in TABLES.items():
            won, level, first = settle(reach, table, games=2000)
            print(f"{board}, {name:<12}{won:<14.0%}{level:<12.1f}{first:.0%}", flush=True)
