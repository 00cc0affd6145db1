"""The scenes in which the box rolls, and the Head Detective shares out the dice."""

from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import DICE, Chase
from companion.games.mimose_sam.events import AskInChase, Roll, Share
from companion.table.buttons import COLOURS, Button, in_order
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def roll(chase: Chase, table: Table) -> Chase:
    player = chase.roller
    role = "thief" if chase.thiefs_turn else "head"
    table.ask(
        Ask("mimose.roll", (player,), player=player),
        Line(f"mimose.{role}_roll_quick", player=player, thief=chase.thief),
        how=None if chase.thiefs_turn else Line("mimose.roll_how", player=player),
        short=[Line("mimose.roll_short", player=player)],
    )
    return rules.apply(chase)


def call_dice(chase: Chase, table: Table) -> Chase:
    table.emit(Roll("thief" if chase.thiefs_turn else "detectives", chase.dice))
    table.sound(Effect.DICE)
    after = rules.apply(chase)
    if chase.thiefs_turn or chase.first_case:  # only the total matters
        return after
    table.say(Line("mimose.dice_quick", dice=chase.dice))
    return _hand_out(after, table, chosen=0)


def share(chase: Chase, table: Table) -> Chase:
    left = chase.dice[len(chase.takers) :]
    takers = {_button(chase, p): p for p in rules.legal_takers(len(chase.pawns), chase.takers)}
    how = Line("mimose.die_how_pawns" if chase.lone_detective else "mimose.die_how")
    short = [Line("mimose.left", dice=left)] if len(left) == DICE - 1 else []
    short += [Line("mimose.die", die=left[0]), how]
    ask = AskInChase("mimose.die", in_order(takers), die=left[0])
    pressed = table.ask(ask, _who_gets(chase), how=how, short=short)
    return _hand_out(rules.give(chase, takers[pressed]), table, chosen=len(chase.takers) + 1)


def _who_gets(chase: Chase) -> Line:
    given = len(chase.takers)
    die = chase.dice[given]
    if given == DICE - 1 and die == chase.dice[given - 1]:
        return Line("mimose.extra_die", die=die)
    if given and len(set(chase.dice)) > 1:
        same = die == chase.dice[given - 1]
        return Line("mimose.other_die" if same else "mimose.next_die", die=die)
    return Line("mimose.die", die=die)


def _hand_out(chase: Chase, table: Table, *, chosen: int) -> Chase:
    """Report who has which die. Each move will say its own spaces."""
    if chase.takers:
        table.emit(Share(*zip(*(chase.pawns[taker] for taker in chase.takers), strict=True)))
    if len(chase.takers[chosen:]) > 1:
        table.preface(Line("mimose.one_each"))
    return chase


def _button(chase: Chase, pawn: int) -> Button:
    return COLOURS[pawn] if chase.lone_detective else chase.pawns[pawn].player
