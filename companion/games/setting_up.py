"""The set-up that every game opens with."""

from collections.abc import Sequence

from companion.table.buttons import BLUE, GREEN, WHITE
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def set_up(
    table: Table,
    steps: Sequence[Line],
    *,
    put_back: Line,
    rematch: bool,
    always: Sequence[Line] = (),
) -> None:
    """Walk a new table through the steps; one that knows the game only hears `always`."""
    if rematch:
        ready = Line("setup.ready")
        table.go_on("setup", put_back, *always, ready, short=[ready])
        return
    if not table.style.teaching:
        known = Line("setup.known")
        if table.ask(Ask("setup", (GREEN, WHITE)), *always, known, short=[known]) is WHITE:
            return
    table.preface(Line("setup.first"))
    for number, step in enumerate(steps):
        ask = Ask("setup", (BLUE, WHITE))
        if table.ask(ask, step, Line("setup.next"), short=[Line("setup.short")]) is BLUE:
            heard = {line.id for line in steps[: number + 1]}
            table.preface(*(line for line in always if line.id not in heard))
            return
