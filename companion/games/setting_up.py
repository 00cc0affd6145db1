"""The set-up that every game opens with."""

from collections.abc import Sequence
from typing import Any

from companion.table.asking import DOING
from companion.table.buttons import BLUE, GREEN, WHITE
from companion.table.course import Step
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table

_SKIP, _HOW, _NEXT = Line("setup.skip"), Line("setup.how"), Line("setup.next")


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
    every_step = [Step[Any](line.id, slots=line.slots) for line in steps]
    to_do = table.coach.set_up_steps(every_step)
    if to_do != every_step:
        known = [line for line in always if line.id not in {step.id for step in to_do}]
        if _wants_every_step(table, known, rematch=rematch):
            to_do = every_step
    _walk_through(table, to_do, always)


def _wants_every_step(table: Table, always: Sequence[Line], *, rematch: bool) -> bool:
    """The first time that a table sets the game out alone, help is offered before it begins."""
    ask, order = Ask("setup", (GREEN, WHITE)), Line("setup.again" if rematch else "setup.known")
    if rematch or not table.coach.is_new(_HOW.id):
        return table.ask(ask, order, *always, how=_NEXT, more=[_HOW], patience=DOING) is GREEN
    pressed = table.ask(ask, _HOW, Line("setup.alone"), *always, _NEXT, patience=DOING)
    table.coach.note_set_up([Step(_HOW.id)])
    return pressed is GREEN


def _walk_through(table: Table, steps: Sequence[Step[Any]], always: Sequence[Line]) -> None:
    """Ask each step in turn. Blue skips the rest, apart from those in `always`."""
    if len(steps) > 2:
        table.preface(_SKIP)
    skipped: Sequence[Step[Any]] = ()
    for number, step in enumerate(steps):
        ask, question = Ask("setup", (BLUE, WHITE)), table.coach.step_question(step)
        if table.ask(ask, *question, short=question, short_more=[_SKIP], patience=DOING) is BLUE:
            skipped = steps[number:]
            break
    for line in always:
        if line.id in {step.id for step in skipped[1:]}:
            table.go_on("setup", line, _NEXT, patience=DOING)
    table.coach.note_set_up(steps, skipped)
