"""A third game with a set-up and a take-back, whose lines stand in the box's own file."""

from msgspec.structs import replace

from companion.games.game import (
    Course,
    Frozen,
    Game,
    Lineup,
    Options,
    Outcome,
    Rule,
    chance,
    require,
)
from companion.games.setting_up import set_up
from companion.table.buttons import GREEN, RED, Button
from companion.table.effects import Effect
from companion.table.events import Ask, Score
from companion.table.line import Line
from companion.table.table import Table

LINES = """
[coin]
offer = "For the coin toss, press green."
modes = "For one toss each, press red. For two, press yellow."
setup = "Sit where you can hear me."
put_back = "Sit down again."
tip = "Green is heads, and red is tails."
call = "{player}, call it."
right = "That is right!"
wrong = "Bad luck."
where = "We are tossing a coin."
rule = "Whoever calls the most tosses wins."
back = "{player} can call again."
"""
NAME = "the coin toss"


class Toss(Frozen, frozen=True):
    seed: int
    turns: tuple[Button, ...]
    rematch: bool
    ready: bool = False
    right: tuple[bool, ...] = ()

    def __post_init__(self):
        require(len(self.right) <= len(self.turns), "every call has its turn")


def start(lineup: Lineup, options: Options) -> Toss:
    return Toss(options.seed, lineup.players * (1 if lineup.mode == "once" else 2), options.rematch)


def scores(toss):
    calls = list(zip(toss.turns, toss.right, strict=False))
    return {player: calls.count((player, True)) for player in toss.turns}


def play(toss: Toss, table: Table) -> Toss:
    if not toss.ready:
        set_up(table, [Line("coin.setup")], put_back=Line("coin.put_back"), rematch=toss.rematch)
        return replace(toss, ready=True)
    player = toss.turns[len(toss.right)]
    call = table.ask(
        Ask("coin.call", (RED, GREEN), player=player), Line("coin.call", player=player)
    )
    right = call is chance(toss.seed, "toss", len(toss.right)).choice((RED, GREEN))
    table.sound(Effect.DICE)
    table.say(Line("coin.right" if right else "coin.wrong"))
    toss = replace(toss, right=(*toss.right, right))
    table.emit(Score(scores(toss)))
    return toss


def outcome(toss):
    if len(toss.right) < len(toss.turns):
        return None
    counts = scores(toss)
    return Outcome(tuple(p for p in counts if counts[p] == max(counts.values()) > 0), counts)


def decision(toss):
    return Line("coin.back", player=toss.turns[len(toss.right)]) if toss.ready else None


COIN_TOSS = Game(
    id="coin-toss",
    script="coin",
    modes=("once", "twice"),
    fewest_players=1,
    state=Toss,
    start=start,
    play=play,
    outcome=outcome,
    where=lambda _: Line("coin.where"),
    rule=lambda _: [Line("coin.rule")],
    decision=decision,
    course=Course([Rule("coin.tip", at=["coin.call"])]),
)
