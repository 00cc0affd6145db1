from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from companion.table.line import Line


class Kind(StrEnum):
    """What went wrong. health/words.toml has each one in a parent's words."""

    OTHER = auto()
    SETTINGS = auto()
    SETTINGS_FILE = auto()
    FILE_NAME = auto()
    ENCODING = auto()
    OVERRIDDEN = auto()
    RESTORED = auto()
    PIN_TWICE = auto()
    PIN_RESERVED = auto()
    PIN_BUSY = auto()
    PIN_SHARED = auto()
    NO_GPIO = auto()
    BUTTON_HELD = auto()
    NO_LAMPS = auto()
    IN_USE = auto()
    NO_SPEAKER = auto()
    NO_NAMED_SPEAKER = auto()
    NO_MIXER = auto()
    MIXER_LEVEL = auto()
    SCRIPT = auto()
    OLD_LINES = auto()
    UNTRANSLATED = auto()
    CLIPS_LOST = auto()
    UNRECORDED = auto()
    NO_SYNTHESISER = auto()
    RECORDING = auto()
    RECORDING_SILENT = auto()
    RECORDING_LONG = auto()
    RECORDING_NAME = auto()
    RECORDING_TWICE = auto()
    SPELLED_OUT = auto()
    CANNOT_SAVE = auto()
    TOO_MANY = auto()
    SET_ASIDE = auto()
    LEFT_ALONE = auto()
    OLDER_COPY = auto()
    IMPOSSIBLE_RECORD = auto()
    UNUSABLE_CHOICE = auto()
    READ_ONLY = auto()
    CRASH = auto()


class Problem(NamedTuple):
    """Something for a grown-up to mend. A box with no screen has to say it as well as log it."""

    message: str
    spoken: tuple[Line, ...]  # empty for a note, which is only logged and shown by doctor
    kind: Kind = Kind.OTHER
    mend: str = ""  # for whoever has a terminal

    def __str__(self) -> str:
        return f"{self.message}; {self.mend}" if self.mend else self.message


def pin_problem(message: str, pin: int, cause: str, mend: str) -> Problem:
    spoken = Line("notice.pin", pin=pin), Line(f"notice.pin_{cause}")
    return Problem(message, spoken, Kind(f"pin_{cause}"), mend)


def file_problems(
    path: Path,
    kind: Kind,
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
        problems.append(Problem(message, (Line(f"notice.{kind}"), *places), kind, "edit that file"))
    if unnamed:
        problems.append(Problem(f"{path}: {unnamed} more mistakes are not listed", (), kind))
    if guessed_encoding:
        message = f"{path} is not Unicode, so it was read as {guessed_encoding}"
        advice = "if an accent is wrong, save it as UTF-8"
        problems.append(Problem(message, (), Kind.ENCODING, advice))
    return problems
