from typing import NamedTuple

from companion.table.line import Line


class Problem(NamedTuple):
    """Something for a grown-up to mend. A box with no screen has to say it as well as log it."""

    message: str
    spoken: tuple[Line, ...]  # empty for a mere warning


def pin_problem(message: str, pin: int, cause: str) -> Problem:
    return Problem(message, (Line("notice.pin", pin=pin), Line(f"notice.pin_{cause}")))


def line_problem(message: str, notice: str, line: int, key: str) -> Problem:
    where = f"{line}, {key}" if key and key.isprintable() and len(key) <= 40 else line
    return Problem(message, (Line(notice), Line("notice.line", line=where)))
