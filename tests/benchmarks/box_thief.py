"""Bots chase the box on the pure rules. The boards, the suspects and the players are invented."""

from random import Random
from statistics import mean

from companion.games.game import Lineup, Options
from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import RIPE_TO_WIN, SUSPECTS, Ending, Goal, Phase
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
        self.answers = []  # for each: the faces that had the thing, those that did not, and a yes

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
                return rules.counted(chase, len(self.suspects))
            if space in self.houses:
                self.search(space)
            elif space in self.glasses:
                self.glasses.remove(space)
                chase = self.question(rules.apply(chase, Act.QUESTION))
        return rules.apply(chase)

    def search(self, house):
        self.suspects = self.suspects - {self.houses.pop(house)} or self.suspects

    def question(self, chase):
        having = self.suspects & set(self.chance.sample(range(SUSPECTS), self.chance.randint(4, 8)))
        lacking = self.suspects - having
        if not (having and lacking):
            return rules.apply(chase, Act.NO)
        chase = rules.apply(chase, Act.YES)
        has_it = rules.thief_has_it(chase)
        self.answers.append((len(having), len(lacking), has_it))
        self.suspects = having if has_it else lacking
        return rules.apply(chase)

    def carry_thief(self, chase):
        here = self.pawns.get(chase.mover, CENTRE)
        space = self.pawns[chase.mover] = min(self.fruit, key=lambda fruit: distance(here, fruit))
        self.glasses.add(space)
        return rules.apply(rules.apply(chase), Act.YES if self.fruit.pop(space) else Act.NO)

    def hop(self, chase):
        """A move in a first case, which goes where the box says and ends there."""
        goals = {Goal.HOUSE: self.houses, Goal.GLASS: self.glasses, Goal.CENTRE: [CENTRE]}
        goals, asked = goals[chase.goal], rules.apply(chase)
        for _ in range(chase.spaces):
            if (space := self.step(chase.mover, goals, self.wandering)) in goals:
                chase = rules.apply(asked, Act.YES)
                if chase.phase is Phase.SPLIT:
                    self.glasses.remove(space)
                    return self.question(chase)
                if chase.phase is Phase.SEARCH:
                    self.search(space)
                return chase
        return rules.apply(asked, Act.NO)


def play(seed, levels, reach, table, *, first_case=False):
    """The finished chase, and its board."""
    board = Board(reach, table, Random(seed))
    options = Options(seed, settings=Dice(), progress=levels, first_case=first_case)
    chase = start_chase(LINEUP, options)
    while not rules.outcome(chase):
        if chase.phase in (Phase.SNEAK, Phase.HOME):
            chase = board.move_thief(chase)
        elif chase.phase is Phase.MOVE:
            chase = board.move_detective(chase)
        elif chase.phase is Phase.CARRY:
            chase = board.carry_thief(chase)
        elif chase.phase is Phase.HOP:
            chase = board.hop(chase)
        elif chase.phase is Phase.ONE_LEFT:
            chase = rules.apply(chase, Act.YES if len(board.suspects) == 1 else Act.NO)
        elif chase.phase is Phase.SHARE:
            takers = rules.legal_takers(len(chase.pawns), chase.takers)
            chase = rules.give(chase, board.chance.choice(takers))
        else:
            chase = rules.apply(chase)
    return chase, board


def settle(reach, table, *, games):
    """The share of wins and the mean level after the first 30 games, and of wins at level 1."""
    levels, played = Levels(), []
    for seed in range(games):
        played.append(play(seed, levels, reach, table)[0])
        levels = levels.after(played[-1])
    firsts = [play(-seed, Levels(), reach, table)[0] for seed in range(1, games // 2)]
    return wins(played[30:]), mean(chase.level for chase in played[30:]), wins(firsts)


def wins(chases):
    return mean(chase.ending is Ending.CAUGHT for chase in chases)


def first_cases(reach, table, *, games):
    """The share of first cases that are won, and their mean number of rounds."""
    chases = [play(seed, Levels(), reach, table, first_case=True)[0] for seed in range(games)]
    return wins(chases), mean(chase.round for chase in chases)


def answers(games):
    """How many there were, the share of yes, and of faces left by the box and a hidden token."""
    boards = (play(seed, Levels(), 3, TABLES["careful"])[1] for seed in range(games))
    every = [answer for board in boards for answer in board.answers]
    return (
        len(every),
        mean(yes for _, _, yes in every),
        mean((having if yes else lacking) / (having + lacking) for having, lacking, yes in every),
        mean((having**2 + lacking**2) / (having + lacking) ** 2 for having, lacking, _ in every),
    )


if __name__ == "__main__":
    count, yes, left, by_a_token = answers(1000)
    print(
        f"\n{count} answers: {yes:.0%} yes; {left:.0%} of faces left, {by_a_token:.0%} by a token"
    )
    print("\nagainst the box    settled wins  mean level  at level 1  first case  its rounds")
    for board, reach in BOARDS.items():
        for name, table in TABLES.items():
            won, level, slowest = settle(reach, table, games=2000)
            first, rounds = first_cases(reach, table, games=1000)
            cells = f"{won:<14.0%}{level:<12.1f}{slowest:<12.0%}{first:<12.0%}{rounds:.1f}"
            print(f"{board}, {name:<12}{cells}", flush=True)
