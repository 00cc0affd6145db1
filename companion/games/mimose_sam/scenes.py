"""The script of a chase: set-up, moves, questions and the end. dice.py has the rolling."""

from collections.abc import Callable

from companion.games.mimose_sam import box_thief, dice, lessons, rules
from companion.games.mimose_sam.chase import EXTRA_SPACES, Chase, Ending, Mode, Phase
from companion.games.mimose_sam.events import AskInChase, Move
from companion.games.mimose_sam.rules import Act
from companion.table.asking import DOING, Care
from companion.table.buttons import GREEN, RED, WHITE, in_order
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def tell_story(chase: Chase, table: Table) -> Chase:
    table.tell_opening(Line("mimose.story"), *([Line("mimose.box_is")] if chase.level else []))
    table.preface(
        Line(
            "mimose.box_seat" if chase.level else "mimose.thief_is",
            player=chase.thief,
            thief=chase.thief,
        )
    )
    return rules.apply(chase)


def spring_surprise(chase: Chase, table: Table) -> Chase:
    wanted = chase.surprises.offer(table, chase.seed, chase.round, "mimose")
    chase = rules.apply(chase, Act.YES if wanted else Act.NO)
    if chase.surprise == "witness":
        table.preface(Line("mimose.witness"))
    return chase


def step_up(chase: Chase, table: Table) -> Chase:
    table.emit(Move(chase.mover.player, chase.mover.number, chase.spaces))
    return rules.apply(chase)


def move(chase: Chase, table: Table) -> Chase:
    player, pawn = chase.mover
    order, done = _marching_order(chase), Line("mimose.done")
    if chase.interrupted:
        question = [
            Line("mimose.move_on_quick" if lessons.is_brisk(chase, table) else "mimose.move_on")
        ]
    else:
        if chase.mode is Mode.REAL_DICE and not chase.moved:
            _roll_real_dice(chase, table)
        lessons.before_moving(chase, table)
        if chase.surprise in EXTRA_SPACES and not chase.moved:
            table.preface(Line(f"mimose.because_{chase.surprise}"))
        question = [order] if lessons.is_brisk(chase, table) else [order, done]
    pressed = table.ask(
        AskInChase("mimose.move", in_order([WHITE, player, chase.thief]), player=player, pawn=pawn),
        *question,
        short=[*_the_roll(chase), order, *_other_buttons(chase), done],
        patience=DOING,
        music=True,
        tension=chase.tension,
    )
    if pressed is WHITE:
        return rules.apply(chase)
    return rules.apply(chase, Act.AT_THE_CENTRE if pressed is player else Act.QUESTION)


def question_thief(chase: Chase, table: Table) -> Chase:
    pressed = table.ask(
        Ask("mimose.clue", (GREEN, RED, WHITE)),
        Line("mimose.never_mind"),
        Line("mimose.clue"),
        Line("box.yes_no"),
        care=Care.HEARD,
        way_out=WHITE,
    )
    if pressed is not WHITE:
        table.explain(Line("mimose.clue_yes" if pressed is GREEN else "mimose.clue_no"))
    return rules.apply(chase)


def count_fruit(chase: Chase, table: Table) -> Chase:
    if table.confirm("mimose.fruits", Line("mimose.fruits")):
        table.preface(Line("mimose.show_fruit"))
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
    if chase.level:
        table.tell(Line(f"mimose.box_{chase.ending}"))
    winners = "detective_wins" if chase.lone_detective else "detectives_win"
    table.say(Line(f"mimose.{winners if caught else 'thief_wins'}"))
    table.sound(Effect.FANFARE if caught else Effect.SNEAKY_FANFARE)
    standing = rules.next_standing(chase)
    if standing and standing.level != chase.level:
        table.tell(Line("mimose.faster" if caught else "mimose.slower"))
    table.tell_ending(Line(f"mimose.{chase.ending}"), caught=caught)
    return rules.apply(chase)


def _roll_real_dice(chase: Chase, table: Table) -> None:
    lessons.before_rolling(chase, table)
    if not chase.thiefs_turn:
        share = Line("mimose.share_real", player=chase.roller)
        if chase.round == 1 and not lessons.is_brisk(chase, table):
            table.step(share)  # the lessons for moving come next
        else:
            table.preface(share)


def _the_roll(chase: Chase) -> list[Line]:
    return [] if chase.spaces is None else [Line("mimose.dice_show", dice=chase.dice)]


def _other_buttons(chase: Chase) -> list[Line]:
    if chase.thiefs_turn:
        return [Line("mimose.to_claim", thief=chase.thief)]
    player = chase.mover.player
    return [Line("mimose.to_ask", thief=chase.thief), Line("mimose.to_accuse", player=player)]


def _marching_order(chase: Chase) -> Line:
    who = "thief_" if chase.thiefs_turn else "pawn_" if chase.lone_detective else ""
    real = "_real" if chase.spaces is None else ""
    player, pawn = chase.mover
    return Line(f"mimose.{who}move{real}", player=player, pawn=pawn, spaces=chase.spaces)


_SCENES: dict[Phase, Callable[[Chase, Table], Chase]] = {
    Phase.STORY: tell_story,
    Phase.SETUP: lessons.set_out,
    Phase.SURPRISE: spring_surprise,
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
    Phase.SNEAK: box_thief.sneak,
    Phase.HOME: box_thief.run_home,
    Phase.SORT: box_thief.sort,
    Phase.TOTALS: box_thief.read_back,
    Phase.ANSWER: box_thief.own_up,
    Phase.COUNT: box_thief.count_suspects,
    Phase.POINT: box_thief.point,
    Phase.FINALE: finale,
}


def play(chase: Chase, table: Table) -> Chase:
    return _SCENES[chase.phase](chase, table)
