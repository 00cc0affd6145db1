"""The script of a chase: set-up, moves, questions and the end. dice.py has the rolling."""

from collections.abc import Callable

from companion.games.mimose_sam import dice, guide, rules
from companion.games.mimose_sam.chase import Chase, Ending, Mode, Phase
from companion.games.mimose_sam.dice import QUICK_FROM_ROUND
from companion.games.mimose_sam.events import AskInChase, Move
from companion.games.mimose_sam.rules import Act
from companion.games.setting_up import set_up
from companion.table.asking import Care
from companion.table.buttons import WHITE, in_order
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def tell_story(chase: Chase, table: Table) -> Chase:
    table.preface(Line("mimose.story"), Line("mimose.thief_is", player=chase.thief))
    return rules.apply(chase)


def set_out(chase: Chase, table: Table) -> Chase:
    if chase.lone_detective:
        pawns, role = Line("mimose.setup_two_pawns"), Line("mimose.pawn_names")
    else:
        pawns = Line("mimose.setup_pawns")
        role = Line("mimose.setup_head", player=chase.detectives[0])
    tokens = [Line(f"mimose.setup_{step}") for step in ("fruit", "suspects", "secret")]
    steps = [Line("mimose.setup_board"), pawns, role, *tokens]
    set_up(table, steps, put_back=Line("mimose.put_back"), rematch=chase.rematch, always=[role])
    table.tip(Line("mimose.goal"))
    return rules.apply(chase)


def step_up(chase: Chase, table: Table) -> Chase:
    table.emit(Move(chase.mover.player, chase.mover.number, chase.spaces))
    if chase.mode is Mode.REAL_DICE and not chase.thiefs_turn and chase.moved == 0:
        dice.pass_token(chase, table)
        table.preface(Line("mimose.share_real", player=chase.roller))
        table.tip(Line("mimose.tip_every_pawn"))
    return rules.apply(chase)


def move(chase: Chase, table: Table) -> Chase:
    player, pawn = chase.mover
    order, done = _marching_order(chase), Line("mimose.done")
    if chase.interrupted:
        question = [Line("mimose.move_on")]
    else:
        tips = table.fresh_tips(*guide.tips_for_moving(chase), most=2)
        question = [order, *tips, done] if tips or chase.round < QUICK_FROM_ROUND else [order]
    pressed = table.ask(
        AskInChase("mimose.move", in_order([WHITE, player, chase.thief]), player=player, pawn=pawn),
        *question,
        short=[order, done],
        music=True,
    )
    if pressed is WHITE:
        return rules.apply(chase)
    return rules.apply(chase, Act.AT_THE_CENTRE if pressed is player else Act.QUESTION)


def question_thief(chase: Chase, table: Table) -> Chase:
    has_it = table.confirm("mimose.clue", Line("mimose.clue"))
    table.preface(Line("mimose.clue_yes" if has_it else "mimose.clue_no"))
    return rules.apply(chase)


def count_fruit(chase: Chase, table: Table) -> Chase:
    if table.confirm("mimose.fruits", Line("mimose.fruits")):
        return rules.apply(chase, Act.YES)
    table.preface(Line("mimose.not_yet"))
    return rules.apply(chase, Act.NO)


def accuse(chase: Chase, table: Table) -> Chase:
    if table.confirm("mimose.accuse", Line("mimose.accuse")):
        return rules.apply(chase, Act.YES)
    table.preface(Line("mimose.keep_looking"))
    return rules.apply(chase, Act.NO)


def name_suspect(chase: Chase, table: Table) -> Chase:
    short = [Line("mimose.show_short")]
    table.ask(Ask("mimose.show", (WHITE,)), Line("mimose.show"), short=short, care=Care.HEARD)
    return rules.apply(chase)


def verdict(chase: Chase, table: Table) -> Chase:
    right = table.confirm("mimose.verdict", Line("mimose.verdict"))
    return rules.apply(chase, Act.YES if right else Act.NO)


def finale(chase: Chase, table: Table) -> Chase:
    caught = chase.ending is Ending.CAUGHT
    table.sound(Effect.DRUM_ROLL)
    table.say(Line("mimose.detectives_win" if caught else "mimose.thief_wins"))
    table.sound(Effect.FANFARE if caught else Effect.SNEAKY_FANFARE)
    table.say(Line(f"mimose.{chase.ending}"))
    return rules.apply(chase)


def _marching_order(chase: Chase) -> Line:
    who = "thief_" if chase.thiefs_turn else "pawn_" if chase.lone_detective else ""
    real = "_real" if chase.spaces is None else ""
    player, pawn = chase.mover
    return Line(f"mimose.{who}move{real}", player=player, pawn=pawn, spaces=chase.spaces)


_SCENES: dict[Phase, Callable[[Chase, Table], Chase]] = {
    Phase.STORY: tell_story,
    Phase.SETUP: set_out,
    Phase.ROLL: dice.roll,
    Phase.ROLLED: dice.call_dice,
    Phase.SHARE: dice.share,
    Phase.STEP_UP: step_up,
    Phase.MOVE: move,
    Phase.CLUE: question_thief,
    Phase.FRUITS: count_fruit,
    Phase.ACCUSE: accuse,
    Phase.NAME: name_suspect,
    Phase.VERDICT: verdict,
    Phase.FINALE: finale,
}


def play(chase: Chase, table: Table) -> Chase:
    return _SCENES[chase.phase](chase, table)
