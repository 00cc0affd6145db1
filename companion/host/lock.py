"""The grown-ups' code."""

import contextlib

from companion.host.context import Context
from companion.table.asking import Care, Countdown, TimeUp
from companion.table.buttons import FIVE, Button
from companion.table.events import Ask
from companion.table.line import Line

SECONDS_A_PRESS = 15


def unlocked(context: Context) -> bool:
    """Asks for the code, if one is set. There is one try."""
    if not context.home.settings.limits.code:
        return True
    with contextlib.suppress(TimeUp):
        return _try_code(context, "code", Line("limits.code"), Countdown(SECONDS_A_PRESS))
    return False


def wait_for_code(context: Context) -> None:
    """For a box that is asleep."""
    while context.home.settings.limits.code:
        with contextlib.suppress(TimeUp):
            if _try_code(context, "asleep", Line("limits.asleep"), Countdown(0)):
                return


def _try_code(context: Context, ask_id: str, question: Line, to_begin: Countdown) -> bool:
    """Every button sounds alike, and a mistake shows only at the end."""
    table, code = context.table, context.home.settings.limits.code

    def press(countdown: Countdown, *lines: Line) -> Button:
        ask, care = Ask(ask_id, FIVE), Care.SECRET
        return table.ask(ask, *lines, care=care, countdown=countdown, together=not lines)

    pressed = (press(to_begin, question), *(press(Countdown(SECONDS_A_PRESS)) for _ in code[1:]))
    if pressed != code:
        table.preface(Line("limits.wrong_code"))
    return pressed == code
