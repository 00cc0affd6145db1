"""The scenes in which the box is the thief: its moves, its answers and its unmasking."""

from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import RIPE_TO_WIN, SUSPECTS, Chase
from companion.games.mimose_sam.events import AskInChase, Clue
from companion.games.mimose_sam.rules import Act
from companion.table.asking import DOING, Care
from companion.table.buttons import GREEN, RED, WHITE
from companion.table.effects import Effect
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table

_WORRIED_AFTER_ANSWERS = 2


def move(chase: Chase, table: Table) -> Chase:
    """Has the children hop the thief, and report each fruit that it lands on."""
    spaces = Line("mimose.sneak_spaces", spaces=chase.spaces)
    buttons = Line("mimose.sneak_how", player=chase.detectives[0])
    how: Line | None
    if chase.found:
        question, how, short = [], Line("mimose.sneak_on"), [buttons]
    else:
        question, how, short = [spaces], buttons, [spaces, buttons]
    while True:
        pressed = table.ask(
            AskInChase("mimose.sneak", (GREEN, RED, WHITE), ripe=chase.ripe),
            *question,
            how=how,
            short=short,
            patience=DOING,
            music=True,
            tension=chase.tension,
        )
        if pressed is WHITE:
            return rules.apply(chase)
        if chase.picked != chase.spaces or _confirms(table, Line("mimose.doubt_fruit")):
            return take_fruit(chase, table, ripe=pressed is GREEN)
        question, how = [Line("mimose.done")], None


def take_fruit(chase: Chase, table: Table, *, ripe: bool) -> Chase:
    table.sound(Effect.MUNCH if ripe else Effect.SPIT)
    chase = rules.apply(chase, Act.YES if ripe else Act.NO)
    if chase.ripe == RIPE_TO_WIN:
        table.preface(Line("mimose.run"))
    elif ripe:
        table.preface(Line("mimose.ripe"), Line("mimose.ripe_count", ripe=chase.ripe))
    else:
        table.preface(Line("mimose.rotten"))
    return chase


def run_home(chase: Chase, table: Table) -> Chase:
    spaces = [] if chase.found else [Line("mimose.sneak_spaces", spaces=chase.spaces)]
    pressed = table.ask(
        Ask("mimose.home", (GREEN, RED)),
        *spaces,
        Line("mimose.home_walk"),
        Line("mimose.home"),
        Line("box.yes_no"),
        patience=DOING,
        care=Care.HEARD,
        music=True,
        tension=chase.tension,
    )
    if pressed is RED:
        table.preface(Line("mimose.not_home"))
    return rules.apply(chase, Act.YES if pressed is GREEN else Act.NO)


def split(chase: Chase, table: Table) -> Chase:
    """Ask whether the thing tells the faces apart, since the box cannot see the board."""
    question, how = Line("mimose.split"), Line("mimose.split_how")
    if chase.first_case:
        for step in ("mimose.look", "mimose.find_having", "mimose.find_lacking"):
            table.go_on("mimose.look", Line(step), Line("setup.next"), patience=DOING)
        question, how = Line("mimose.found_both"), Line("box.green_or_red")
    pressed = table.ask(
        Ask("mimose.split", (GREEN, RED, WHITE)),
        question,
        how=how,
        more=[Line("mimose.never_mind")],
        care=Care.HEARD if chase.first_case else Care.QUICK,
    )
    if pressed is RED:
        table.preface(Line("mimose.all_alike"))
    return rules.apply(chase, Act.YES if pressed is GREEN else Act.NO)


def answer_question(chase: Chase, table: Table) -> Chase:
    has_it, after = rules.thief_has_it(chase), rules.apply(chase)
    if chase.first_case:  # or the thief's no would sound like "you pressed the wrong button"
        table.say(Line("mimose.have_you"))
    table.emit(Clue(has_it))
    table.say(Line("mimose.owns_yes" if has_it else "mimose.owns_no"))
    if after.questions == _WORRIED_AFTER_ANSWERS:
        table.say(Line("mimose.worried"))
    if chase.first_case:
        table.owe(Line("mimose.cover_lacking" if has_it else "mimose.cover_having"))
        table.go_on("mimose.cover", Line("setup.next"), patience=DOING)
    else:
        table.owe(Line("mimose.keep_having" if has_it else "mimose.keep_lacking"))
    return after


def count_suspects(chase: Chase, table: Table) -> Chase:
    while True:
        left = _count_faces(table)
        if left > SUSPECTS:
            table.go_on("mimose.too_many", Line("mimose.too_many"))
            continue
        is_possible = left != 1 or rules.could_be_one_left(chase)
        if is_possible or _confirms(table, Line("mimose.doubt_one")):
            break
    if not left:
        table.preface(Line("mimose.keep_looking"))
    return rules.counted(chase, left)


def point(chase: Chase, table: Table) -> Chase:
    if chase.first_case:
        table.go_on("mimose.point", Line("mimose.point_last"), Line("setup.next"))
        return rules.apply(chase)
    question = (Line("mimose.suspects_left", suspects=chase.suspects), Line("mimose.point"))
    pressed = table.ask(
        Ask("mimose.point", (RED, WHITE)), *question, more=[Line("mimose.recount")], care=Care.HEARD
    )
    return rules.apply(chase, Act.GO_ON if pressed is WHITE else Act.NO)


def _confirms(table: Table, doubt: Line) -> bool:
    """Says why the last answer seems impossible, and returns whether the table stands by it."""
    ask = Ask("mimose.doubt", (RED, WHITE))
    return table.ask(ask, doubt, Line("mimose.doubt"), care=Care.HEARD) is WHITE


def _count_faces(table: Table) -> int:
    """The number of green presses before white."""
    ask, how, faces = Ask("mimose.left", (GREEN, WHITE)), [Line("mimose.count_left")], 0
    while (
        table.ask(ask, *([] if faces else how), short=how, patience=DOING, together=True) is GREEN
    ):
        faces += 1
    return faces
