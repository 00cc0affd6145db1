from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from companion.table.line import Line


class Problem(NamedTuple):
    """Something for a grown-up to mend. A box with no screen has to say it as well as log it."""

    message: str
    spoken: tuple[Line, ...]  # empty for a note, which is only logged and shown by doctor


def pin_problem(message: str, pin: int, cause: str) -> Problem:
    return Problem(message, (Line("notice.pin", pin=pin), Line(f"notice.pin_{cause}")))


def file_problems(
    path: Path,
    notice: str,
    mistakes: Iterable[tuple[tuple[int, ...], str, str]],
    unnamed: int,
    guessed_encoding: str | None,
) -> list[Problem]:
    """For one of the owner's files. Each mistake is its lines, its key and its cause."""
    problems = []
    for lines, key, cause in mistakes:
        sayable = key and key.isprintable() and len(key) <= 40
        places = (Line("notice.line", line=f"{n}, {key}" if sayable else n) for n in lines)
        message = f"{path}, line {lines[-1]}: {f'{key[:60]!r} ' if key else ''}{cause}"
        problems.append(Problem(message, (Line(notice), *places)))
    if unnamed:
        problems.append(Problem(f"{path}: {unnamed} more mistakes are not listed", spoken=()))
    if guessed_encoding:
        advice = "if an accent is wrong, save it as UTF-8"
        message = f"{path} is not Unicode, so it was read as {guessed_encoding}; {advice}"
        problems.append(Problem(message, spoken=()))
    return problems
