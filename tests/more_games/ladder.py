"""A game that is all teaching, so that the coach is tested apart from the real games' words."""

from msgspec.structs import replace

from companion.games.game import Course, Frozen, Game, Outcome, Rule, Seating, Step
from companion.table.buttons import WHITE, Button
from companion.table.events import Ask
from companion.table.line import Line

LINES = """
[slots.game]
ladder = "the ladder"

[ladder]
offer = "For the ladder, press green."
modes = "For a long climb, press red. For a short one, press yellow."
where = "We are on the ladder."
climb = "{player}, climb."
how = "White means that you have climbed."
back = "Climb again."
tidy = "{player}, pick up your shoe."
fetch = "Fetch the ladder from the shed."
no_ladder = "If you have no ladder, press blue."
goal = "The top is the goal."
hold = "The leader holds the ladder."
jump = "Your own colour is a jump, and costs a shoe."
jump_short = "Remember the jump."
wind = "It is windy up here."
"""
CLIMB = ("ladder.climb",)
TURNS = {"long": 20, "short": 4}


class Climb(Frozen, frozen=True):
    players: tuple[Button, ...]
    turns: int
    first_case: bool
    turn: int = 0
    jumped: bool = False


def play(climb, table):
    player = climb.players[climb.turn % len(climb.players)]
    ask = Ask("ladder.climb", (player, WHITE), player)
    pressed = table.ask(ask, Line("ladder.climb", player=player), how=Line("ladder.how"))
    if pressed is player:
        table.owe(Line("ladder.tidy", player=player))
    return replace(climb, turn=climb.turn + 1, jumped=pressed is player)


COURSE = Course(
    rules=[
        Rule("ladder.goal", CLIMB),
        Rule("ladder.hold", CLIMB, role=lambda climb: climb.players[:1]),
        Rule("ladder.jump", CLIMB, short="ladder.jump_short", learned_by=lambda c: c.jumped),
        Rule("ladder.wind", CLIMB, due=lambda climb: climb.turn >= 9, in_rulebook=False),
    ],
    steps=[
        Step(
            "ladder.fetch",
            lambda climb: climb.first_case,
            also=["ladder.goal"],
            way_round=("ladder.no_ladder", "short"),
        )
    ],
)

LADDER = Game(
    id="ladder",
    script="ladder",
    modes=tuple(TURNS),
    fewest_players=1,
    state=Climb,
    start=lambda lineup, options: Climb(lineup.players, TURNS[lineup.mode], options.first_case),
    play=play,
    outcome=lambda climb: Outcome(climb.players) if climb.turn == climb.turns else None,
    where=lambda _: Line("ladder.where"),
    decision=lambda _: Line("ladder.back"),
    seating=Seating(first_case=lambda lineup: lineup),
    course=COURSE,
)
