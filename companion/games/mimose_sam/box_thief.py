"""The scenes in which the box is the thief: its moves, its answers and its unmasking."""

from collections import Counter
from collections.abc import Sequence

from companion.games.mimose_sam import lessons, rules
from companion.games.mimose_sam.chase import SUSPECTS, Chase, Fruit
from companion.games.mimose_sam.events import AskInChase, Clue
from companion.games.mimose_sam.rules import Act
from companion.table.asking import DOING, Care
from companion.table.buttons import GREEN, RED, WHITE, Button
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table

_WORRYING = 3  # suspects left


def sneak(chase: Chase, table: Table) -> Chase:
    spaces, how = Line("mimose.sneak_spaces", spaces=chase.spaces), Line("mimose.sneak_how")
    is_new = not lessons.is_brisk(chase, table)
    if chase.found is Fruit.RIPE:
        question = [Line("mimose.ripe"), Line("mimose.ripe_count", ripe=chase.ripe)]
    elif chase.found:
        question = [Line("mimose.rotten")]
    else:
        lessons.before_sneaking(chase, table)
        question = [spaces, Line("mimose.sneak")] if chase.round == 1 else [spaces]
    if is_new:
        question += [Line("mimose.sneak_on"), how] if chase.found else [how]
    pressed = table.ask(
        AskInChase("mimose.sneak", (GREEN, RED, WHITE), ripe=chase.ripe),
        *question,
        short=[spaces, Line("mimose.ripe_so_far", ripe=chase.ripe), how],
        patience=DOING,
        music=True,
        tension=chase.tension,
    )
    if pressed is WHITE:
        return rules.apply(chase)
    table.sound(Effect.MUNCH if pressed is GREEN else Effect.SPIT)
    return rules.apply(chase, Act.YES if pressed is GREEN else Act.NO)


def run_home(chase: Chase, table: Table) -> Chase:
    spaces = Line("mimose.sneak_spaces", spaces=chase.spaces)
    question = [Line("mimose.home_walk"), Line("mimose.home"), Line("box.yes_no")]
    pressed = table.ask(
        Ask("mimose.home", (GREEN, RED)),
        Line("mimose.run") if chase.found else spaces,
        *question,
        short=[spaces, *question],
        patience=DOING,
        care=Care.HEARD,
        music=True,
        tension=chase.tension,
    )
    if pressed is RED:
        table.preface(Line("mimose.not_home"))
    return rules.apply(chase, Act.YES if pressed is GREEN else Act.NO)


def sort(chase: Chase, table: Table) -> Chase:
    look, how = Line("mimose.sort_look"), Line("mimose.sort")
    is_new = table.teaching.is_new(lessons.SORTER, chase.detectives)
    table.teach(lessons.SORTER, chase.detectives, look)
    question = how if is_new else Line("mimose.sort_quick")
    taps = _count(table, Ask("mimose.sort", (GREEN, RED, WHITE)), question, [look, how])
    return rules.counted(chase, having=taps[GREEN], lacking=taps[RED])


def read_back(chase: Chase, table: Table) -> Chase:
    totals = [Line("mimose.having", having=chase.having)]
    if chase.lacking:
        totals.append(Line("mimose.lacking", lacking=chase.lacking))
    both = Line("mimose.totals")
    is_new = table.teaching.is_new(lessons.SORTER, chase.detectives)
    pressed = table.ask(
        Ask("mimose.totals", (RED, WHITE)),
        *totals,
        both if is_new else Line("mimose.ask_thief"),
        more=[] if is_new else [Line("mimose.recount")],
        short=[*totals, both],
        short_more=[],
    )
    return rules.apply(chase, Act.GO_ON if pressed is WHITE else Act.NO)


def own_up(chase: Chase, table: Table) -> Chase:
    has_it, after = rules.thief_has_it(chase), rules.apply(chase)
    table.emit(Clue(chase.having, chase.lacking, has_it))
    table.say(Line("mimose.owns_yes" if has_it else "mimose.owns_no"))
    if after.suspects < chase.having + chase.lacking:
        table.explain(Line("mimose.cover_lacking" if has_it else "mimose.cover_having"))
    table.explain(Line("mimose.suspects_left", suspects=after.suspects))
    if after.suspects <= _WORRYING:
        table.explain(Line("mimose.worried"))
    return after


def count_suspects(chase: Chase, table: Table) -> Chase:
    how = Line("mimose.count_left")
    taps = _count(table, Ask("mimose.left", (GREEN, WHITE)), how, [how])
    if not taps:
        table.preface(Line("mimose.keep_looking"))
    return rules.counted(chase, having=taps[GREEN], lacking=0)


def point(chase: Chase, table: Table) -> Chase:
    question = (Line("mimose.suspects_left", suspects=chase.having), Line("mimose.point"))
    pressed = table.ask(Ask("mimose.point", (RED, WHITE)), *question, care=Care.HEARD)
    return rules.apply(chase, Act.GO_ON if pressed is WHITE else Act.NO)


def _count(table: Table, ask: Ask, question: Line, short: Sequence[Line]) -> Counter[Button]:
    """Every tap until white. More taps than there are suspects are counted again."""
    while True:
        taps, lines = Counter[Button](), [question]
        while (tap := table.ask(ask, *lines, short=short, patience=DOING, together=True)) != WHITE:
            taps[tap] += 1
            lines = []
        if taps.total() <= SUSPECTS:
            return taps
        table.go_on("mimose.too_many", Line("mimose.too_many"))
