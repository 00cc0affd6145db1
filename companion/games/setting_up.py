"""The set-up that every game opens with."""

from collections.abc import Collection, Sequence

from companion.table.asking import DOING
from companion.table.buttons import BLUE, GREEN, WHITE, Button
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table


def teach_the_menu(table: Table, players: Collection[Button]) -> None:
    table.teach("box.menu", players, Line("box.menu"))


def set_up(
    table: Table,
    steps: Sequence[Line],
    *,
    put_back: Line,
    rematch: bool,
    always: Sequence[Line] = (),
    role: str = "",
    players: Collection[Button] = (),
) -> bool:
    """Walk a new table through the steps, and return True if it went through them all.

    A table that knows the game hears only `always`. It does not know the game if this mode is new
    to the box, or if none of the `players` has been taught `role`.
    """
    teaching = table.teaching
    is_new = table.style.teaching or bool(players and teaching.is_new_to_all(role, players))
    teaching.lessons(role, players)
    if rematch and not is_new:
        ready = Line("setup.ready")
        table.explain(put_back, *always)
        table.go_on("setup", ready, short=[put_back, *always, ready], patience=DOING)
        return False
    if not is_new:
        ask, how = Ask("setup", (GREEN, WHITE)), Line("setup.how")
        if table.ask(ask, *always, Line("setup.known"), more=[how], patience=DOING) is WHITE:
            return False
    table.preface(Line("setup.first"))
    for number, step in enumerate(steps):
        pressed = table.ask(
            Ask("setup", (BLUE, WHITE)),
            step,
            Line("setup.next"),
            short=[step, Line("setup.skip"), Line("setup.short")],
            patience=DOING,
        )
        if pressed is BLUE:
            teaching.in_steps = False
            heard = {line.id for line in steps[: number + 1]}
            table.preface(*(line for line in always if line.id not in heard))
            return False
    return True
