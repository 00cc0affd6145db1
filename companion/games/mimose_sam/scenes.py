"""The script of a chase: set-up, moves, questions and the end. dice.py has the rolling."""

from collections.abc import Callable

from companion.games.casebook import tell_ending, tell_opening
from companion.games.mimose_sam import box_thief, dice, first_case, rules
from companion.games.mimose_sam.chase import EXTRA_SPACES, Chase, Ending, Mode, Phase
from companion.games.mimose_sam.events import AskInChase, Move
from companion.games.mimose_sam.rules import Act
from companion.games.setting_up import set_up
from companion.table.asking import DOING, Care
from companion.table.buttons import GREEN, RED, WHITE, in_order
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def tell_story(chase: Chase, table: Table) -> Chase:
    tell_opening(table, Line("mimose.story"), *([Line("mimose.box_is")] if chase.level else []))
    if not chase.level:
        table.owe(Line("mimose.thief_is", player=chase.thief, thief=chase.thief))
    return rules.apply(chase)


def set_out(chase: Chase, table: Table) -> Chase:
    if not chase.first_case:  # which sets out each piece as it is needed: see lessons.py
        last = Line("mimose.setup_spare" if chase.level else "mimose.setup_secret")
        figures = [Line("mimose.setup_pawns")]
        if chase.lone_detective:
            figures = [Line("mimose.setup_two_pawns"), Line("mimose.pawn_names")]
        pictures = [Line("mimose.setup_fruit"), Line("mimose.setup_suspects"), last]
        spare = last if table.coach.is_new(last.id) else Line("mimose.spare_short")
        set_up(
            table,
            [Line("mimose.setup_board"), *figures, *pictures],
            put_back=[Line("mimose.put_back"), Line("mimose.put_back_mix"), last],
            rematch=chase.rematch,
            always=[spare] if chase.level else [],
        )
        if chase.level:  # only now, because in the set-up blue means "skip"
            table.preface(Line("mimose.box_seat", player=chase.thief, thief=chase.thief))
    return rules.apply(chase)


def resume(chase: Chase, table: Table) -> Chase | None:
    """None if the pieces have been put away since the chase was saved."""
    if chase.ending or not (rules.begun(chase) or chase.phase is Phase.CARRY):
        return chase
    ask = Ask("mimose.still_out", (GREEN, RED, WHITE))
    if table.ask(ask, Line("mimose.still_out"), Line("box.yes_no"), care=Care.HEARD) is RED:
        table.preface(Line("mimose.afresh"))
        return None
    return chase


def offer_surprise(chase: Chase, table: Table) -> Chase:
    if rules.due_surprise(chase) == "witness" and not _is_a_fruit_gone(chase, table):
        return rules.postpone_surprise(chase)
    wanted = chase.surprises.offer(table, chase.seed, chase.round - chase.surprise_delay, "mimose")
    chase = rules.apply(chase, Act.YES if wanted else Act.NO)
    if chase.surprise == "witness":
        table.owe(Line("mimose.witness"))
    return chase


def begin_move(chase: Chase, table: Table) -> Chase:
    table.emit(Move(chase.mover.player, chase.mover.number, chase.spaces))
    return rules.apply(chase)


def move(chase: Chase, table: Table) -> Chase:
    player, pawn = chase.mover
    order, done = _move_instruction(chase), Line("mimose.done")
    if chase.mode is Mode.REAL_DICE and not (chase.thiefs_turn or chase.moved or chase.interrupted):
        table.preface(Line("mimose.share_real", player=chase.roller))
    if chase.surprise in EXTRA_SPACES and not (chase.moved or chase.interrupted):
        table.preface(Line(f"mimose.because_{chase.surprise}"))
    to_a_house = chase.turn == 1 and not chase.interrupted
    pressed = table.ask(
        AskInChase("mimose.move", in_order([WHITE, player, chase.thief]), player=player, pawn=pawn),
        Line("mimose.move_on_quick") if chase.interrupted else order,
        how=Line("mimose.done_house") if to_a_house else done,
        short=[order, done],
        short_more=_other_buttons(chase),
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
        table.owe(Line("mimose.clue_yes" if pressed is GREEN else "mimose.clue_no"))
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
    if chase.carrier:
        winners = "all_win"
    table.say(Line(f"mimose.{winners if caught else 'thief_wins'}"))
    table.sound(Effect.FANFARE if caught else Effect.SNEAKY_FANFARE)
    standing = rules.next_standing(chase)
    if standing and standing.level != chase.level:
        table.tell(Line("mimose.faster" if caught else "mimose.slower"))
    childs_part = None if chase.level else "thief"
    tell_ending(table, Line(f"mimose.{chase.ending}"), caught=caught, without=childs_part)
    hideout = Line(f"mimose.hideout_{chase.ending}")
    if chase.first_case:
        table.go_on("mimose.hideout", hideout, Line("setup.next"), patience=DOING)
    elif chase.level:
        table.tell(hideout)
    return rules.apply(chase)


def _is_a_fruit_gone(chase: Chase, table: Table) -> bool:
    if chase.level:
        return chase.fruits > 0
    return table.confirm("mimose.fruit_gone", Line("mimose.fruit_gone"))


def _other_buttons(chase: Chase) -> list[Line]:
    if chase.thiefs_turn:
        return [Line("mimose.to_claim", thief=chase.thief)]
    player = chase.mover.player
    return [Line("mimose.to_ask", thief=chase.thief), Line("mimose.to_accuse", player=player)]


def _move_instruction(chase: Chase) -> Line:
    who = "thief_" if chase.thiefs_turn else "pawn_" if chase.lone_detective else ""
    real = "_real" if chase.spaces is None else ""
    player, pawn = chase.mover
    return Line(f"mimose.{who}move{real}", player=player, pawn=pawn, spaces=chase.spaces)


_SCENES: dict[Phase, Callable[[Chase, Table], Chase]] = {
    Phase.STORY: tell_story,
    Phase.SETUP: set_out,
    Phase.SURPRISE: offer_surprise,
    Phase.ROLL: dice.roll,
    Phase.ROLLED: dice.call_dice,
    Phase.SHARE: dice.share,
    Phase.STEP_UP: begin_move,
    Phase.MOVE: move,
    Phase.CLUE: question_thief,
    Phase.FRUITS: count_fruit,
    Phase.ACCUSE: accuse,
    Phase.NAME: name_suspect,
    Phase.VERDICT: verdict,
    Phase.SNEAK: box_thief.move,
    Phase.HOME: box_thief.run_home,
    Phase.SPLIT: box_thief.split,
    Phase.ANSWER: box_thief.answer_question,
    Phase.COUNT: box_thief.count_suspects,
    Phase.POINT: box_thief.point,
    Phase.FINALE: finale,
    Phase.CARRY: first_case.carry,
    Phase.TASTE: first_case.taste,
    Phase.HOP: first_case.hop,
    Phase.ARRIVE: first_case.arrive,
    Phase.SEARCH: first_case.search,
    Phase.ONE_LEFT: first_case.one_left,
}


def play(chase: Chase, table: Table) -> Chase:
    return _SCENES[chase.phase](chase, table)
