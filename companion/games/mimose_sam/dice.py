"""The scenes in which the box rolls, and the Head Detective shares out the dice."""

from companion.games.mimose_sam import lessons, rules
from companion.games.mimose_sam.chase import DICE, Chase
from companion.games.mimose_sam.events import AskInChase, Roll, Share
from companion.table.buttons import COLOURS, Button, in_order
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def roll(chase: Chase, table: Table) -> Chase:
    lessons.before_rolling(chase, table)
    player = chase.roller
    role = "thief" if chase.thiefs_turn else "head"
    quick = "_quick" if lessons.is_brisk(chase, table) else ""
    table.ask(
        Ask("mimose.roll", (player,), player=player),
        Line(f"mimose.{role}_roll{quick}", player=player, thief=chase.thief),
        short=[Line("mimose.roll_short", player=player)],
    )
    return rules.apply(chase)


def call_dice(chase: Chase, table: Table) -> Chase:
    table.emit(Roll("thief" if chase.thiefs_turn else "detectives", chase.dice))
    table.sound(Effect.DICE)
    if chase.boxs_turn:  # it says its own total
        return rules.apply(chase)
    if not lessons.is_brisk(chase, table):
        table.say(Line("mimose.dice", dice=chase.dice))
    elif not chase.thiefs_turn:  # a thief who knows the game needs only the total
        table.say(Line("mimose.dice_quick", dice=chase.dice))
    return _hand_out(rules.apply(chase), table, chosen=0)


def share(chase: Chase, table: Table) -> Chase:
    left = chase.dice[len(chase.takers) :]
    takers = {_button(chase, p): p for p in rules.legal_takers(len(chase.pawns), chase.takers)}
    how = Line("mimose.die_how_pawns" if chase.lone_detective else "mimose.die_how")
    brisk = lessons.is_brisk(chase, table)
    is_first = not chase.takers or len(set(chase.dice)) == 1
    question = [_who_gets(chase, brisk=brisk)]
    if chase.lone_detective or (is_first and not brisk):
        question.append(how)
    short = [Line("mimose.dice_show", dice=chase.dice)]
    if len(left) == DICE - 1:
        short.append(Line("mimose.left", dice=left))
    short += [_who_gets(chase, brisk=False), how]
    ask = AskInChase("mimose.die", in_order(takers), die=left[0])
    pressed = table.ask(ask, *question, short=short)
    return _hand_out(rules.give(chase, takers[pressed]), table, chosen=len(chase.takers) + 1)


def _who_gets(chase: Chase, *, brisk: bool) -> Line:
    given = len(chase.takers)
    die = chase.dice[given]
    if given == DICE - 1 and die == chase.dice[given - 1]:
        return Line("mimose.extra_die", die=die)
    if given and brisk:
        same = die == chase.dice[given - 1]
        return Line("mimose.other_die" if same else "mimose.next_die", die=die)
    return Line("mimose.last_die" if given == DICE - 1 else "mimose.die", die=die)


def _hand_out(chase: Chase, table: Table, *, chosen: int) -> Chase:
    """Report who has which die, and say so for those that left no choice."""
    if chase.takers:
        table.emit(Share(*zip(*(chase.pawns[taker] for taker in chase.takers), strict=True)))
    forced = chase.takers[chosen:]
    if len(forced) > 1:
        table.preface(Line("mimose.one_each"))
    elif forced:
        player, pawn = chase.pawns[forced[0]]
        line = "mimose.pawn_gets" if chase.lone_detective else "mimose.gets"
        table.preface(Line(line, player=player, pawn=pawn, die=chase.dice[chosen]))
    return chase


def _button(chase: Chase, pawn: int) -> Button:
    return COLOURS[pawn] if chase.lone_detective else chase.pawns[pawn].player
