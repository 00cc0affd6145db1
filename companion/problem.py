from collections.abc import Iterable
from enum import StrEnum, auto
from pathlib import Path
from typing import Literal, NamedTuple

from companion.table.line import Line

Verdict = Literal["ok", "note", "MEND"]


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
    UNCHECKED = auto()
    NO_SPEAKER = auto()
    SOCKET = auto()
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
    RECORDINGS_PENDING = auto()
    SPELLED_OUT = auto()
    NEARLY_FULL = auto()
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
    level: Verdict | None = None  # None leaves the verdict to `spoken`
    topic: str = ""  # the check that found it
    places: tuple[tuple[str, int], ...] = ()  # the file's name and the number of each broken line
    quoted: str = ""  # the part of `message` that is copied from such a line

    @property
    def verdict(self) -> Verdict:
        """Whatever the box says aloud needs mending."""
        return self.level or ("MEND" if self.spoken else "note")

    def __str__(self) -> str:
        return f"{self.message}; {self.mend}" if self.mend else self.message


def finding(verdict: Verdict, message: str, mend: str = "", kind: Kind = Kind.OTHER) -> Problem:
    """A line of the report that the box does not say aloud."""
    return Problem(message, (), kind, mend, verdict)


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
        said = (Line("notice.line", line=f"{n}, {key}" if sayable else n) for n in lines)
        quoted = f"{key[:60]!r} " if key else ""
        message = f"{path}, line {lines[-1]}: {quoted}{cause}"
        spoken = Line(f"notice.{kind}"), *said
        places = tuple((path.name, number) for number in lines)
        problems.append(
            Problem(message, spoken, kind, "edit that file", places=places, quoted=quoted)
        )
    if unnamed:
        problems.append(Problem(f"{path}: {unnamed} more mistakes are not listed", (), kind))
    if guessed_encoding:
        message = f"{path} is not Unicode, so it was read as {guessed_encoding}"
        advice = "if an accent is wrong, save it as UTF-8"
        problems.append(Problem(message, (), Kind.ENCODING, advice))
    return problems
