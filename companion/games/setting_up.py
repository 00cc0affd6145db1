"""The set-up that every game opens with."""

from collections.abc import Sequence

from companion.table.asking import DOING
from companion.table.buttons import BLUE, GREEN, WHITE
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def set_up(
    table: Table,
    steps: Sequence[Line],
    *,
    put_back: Line | Sequence[Line],
    rematch: bool,
    always: Sequence[Line] = (),
) -> None:
    """Walk the table through the steps that it has never done, and sum up the others.

    In a rematch, `put_back` takes the place of the steps. `always` is for what changes from game
    to game, and is said with the summing up.
    """
    if rematch:
        steps = [put_back] if isinstance(put_back, Line) else put_back
    new = [step for step in steps if table.coach.is_new(step.id)]
    if new[:1] == list(steps[:1]):  # no summing up can come before the first step
        new = list(steps)
    else:
        whole = Line("setup.again" if rematch else "setup.known")
        known = [line for line in always if line.id not in {step.id for step in new}]
        ask, how = Ask("setup", (GREEN, WHITE)), Line("setup.how")
        if table.coach.is_new(how.id):  # a table's second game; later it is a rarer choice
            table.preface(how)
        then = Line("setup.next")
        if table.ask(ask, whole, *known, how=then, more=[how], patience=DOING) is GREEN:
            new = list(steps)
        if how.id in table.heard:
            table.coach.learn(how.id)
    skip = [Line("setup.skip")]
    table.preface(*(skip if len(new) > 2 else ()))
    heard_out = True
    for done, step in enumerate(new, start=1):
        ask, question = Ask("setup", (BLUE, WHITE)), (step, Line("setup.next"))
        if table.ask(ask, *question, short=question, short_more=skip, patience=DOING) is BLUE:
            left = {each.id for each in new[done:]}
            for line in (line for line in always if line.id in left):
                table.go_on("setup", line, Line("setup.next"), patience=DOING)
            break
        heard_out &= step.id in table.heard
    # All or none, since a step that followed the summing up next time would be done twice.
    for step in new if heard_out else ():
        table.coach.learn(step.id)
