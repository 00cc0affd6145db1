"""The scenes in which the box rolls, and the Head Detective shares out the dice."""

from msgspec.structs import replace

from companion.games.mimose_sam import rules
from companion.games.mimose_sam.rules import DICE, Chase, Phase
from companion.table.buttons import COLOURS, Button, in_order
from companion.table.effects import Effect
from companion.table.events import Ask, Roll
from companion.table.line import Line
from companion.table.table import Table

QUICK_FROM_ROUND = 3


def roll(chase: Chase, table: Table) -> Chase:
    player = chase.roller
    line = "mimose.thief_roll" if chase.thiefs_turn else "mimose.head_roll"
    if chase.round >= QUICK_FROM_ROUND:
        line += "_quick"
    if not chase.thiefs_turn:
        pass_token(chase, table)
    table.ask(
        Ask("mimose.roll", (player,), player=player),
        Line(line, player=player, thief=chase.thief),
        short=[Line("mimose.roll_short", player=player)],
    )
    return replace(chase, phase=Phase.ROLLED)


def pass_token(chase: Chase, table: Table) -> None:
    if chase.round > 1 and not chase.lone_detective:
        table.tip(Line("mimose.pass_token"))


def call_dice(chase: Chase, table: Table) -> Chase:
    table.emit(Roll("thief" if chase.thiefs_turn else "detectives", chase.dice))
    table.sound(Effect.DICE)
    table.say(Line("mimose.dice", dice=chase.dice))
    if chase.thiefs_turn:
        return replace(chase, phase=Phase.STEP_UP)
    table.tip(Line("mimose.tip_every_pawn"))
    return _give(chase, table, chase.takers)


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
    pressed = table.ask(Ask("mimose.die", in_order(takers), die=left[0]), *question, short=short)
    return _give(chase, table, (*chase.takers, takers[pressed]))


def _give(chase: Chase, table: Table, takers: tuple[int, ...]) -> Chase:
    """Note who has which die, and hand out without asking any that leave no choice."""
    forced = rules.forced_takers(len(chase.pawns), takers, chase.dice)
    if len(forced) > 1:
        table.preface(Line("mimose.one_each"))
    elif forced:
        player, pawn = chase.pawns[forced[0]]
        line = "mimose.pawn_gets" if chase.lone_detective else "mimose.gets"
        table.preface(Line(line, player=player, pawn=pawn, die=chase.dice[-1]))
    takers = (*takers, *forced)
    return replace(chase, takers=takers, phase=Phase.SHARE if len(takers) < DICE else Phase.STEP_UP)


def _button(chase: Chase, pawn: int) -> Button:
    return COLOURS[pawn] if chase.lone_detective else chase.pawns[pawn].player
