"""The scenes in which the box rolls, and the Head Detective shares out the dice."""

from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import DICE, Chase
from companion.games.mimose_sam.events import AskInChase, Roll
from companion.table.buttons import COLOURS, Button, in_order
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table

QUICK_FROM_ROUND = 3


def roll(chase: Chase, table: Table) -> Chase:
    player = chase.roller
    role = "thief" if chase.thiefs_turn else "head"
    quick = "_quick" if chase.round >= QUICK_FROM_ROUND else ""
    if not chase.thiefs_turn:
        pass_token(chase, table)
    table.ask(
        Ask("mimose.roll", (player,), player=player),
        Line(f"mimose.{role}_roll{quick}", player=player, thief=chase.thief),
        short=[Line("mimose.roll_short", player=player)],
    )
    return rules.apply(chase)


def pass_token(chase: Chase, table: Table) -> None:
    if chase.round > 1 and not chase.lone_detective:
        table.tip(Line("mimose.pass_token"))


def call_dice(chase: Chase, table: Table) -> Chase:
    table.emit(Roll("thief" if chase.thiefs_turn else "detectives", chase.dice))
    table.sound(Effect.DICE)
    table.say(Line("mimose.dice", dice=chase.dice))
    if chase.thiefs_turn:
        return rules.apply(chase)
    table.tip(Line("mimose.tip_every_pawn"))
    return _tell_forced(rules.apply(chase), table, chosen=0)


def share(chase: Chase, table: Table) -> Chase:
    left = chase.dice[len(chase.takers) :]
    legal = rules.legal_takers(len(chase.pawns), chase.takers)
    takers = {_button(chase, pawn): pawn for pawn in legal}
    question = [Line("mimose.die" if len(left) > 1 else "mimose.last_die", die=left[0])]
    how = Line("mimose.die_how_pawns" if chase.lone_detective else "mimose.die_how")
    short = [*question, how]
    if 1 < len(left) < DICE:
        question.insert(0, Line("mimose.left", dice=left))
    if chase.round < QUICK_FROM_ROUND and not chase.takers:
        question.append(how)
    pressed = table.ask(
        AskInChase("mimose.die", in_order(takers), die=left[0]), *question, short=short
    )
    return _tell_forced(rules.give(chase, takers[pressed]), table, chosen=len(chase.takers) + 1)


def _tell_forced(chase: Chase, table: Table, *, chosen: int) -> Chase:
    """Say who has the dice that left no choice."""
    forced = chase.takers[chosen:]
    if len(forced) > 1:
        table.preface(Line("mimose.one_each"))
    elif forced:
        player, pawn = chase.pawns[forced[0]]
        line = "mimose.pawn_gets" if chase.lone_detective else "mimose.gets"
        table.preface(Line(line, player=player, pawn=pawn, die=chase.dice[-1]))
    return chase


def _button(chase: Chase, pawn: int) -> Button:
    return COLOURS[pawn] if chase.lone_detective else chase.pawns[pawn].player
