"""What is wrong, for a grown-up. Every problem is worded in the catalogue, problem.toml."""

import functools
import tomllib
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from companion.table.line import Line

Level = Literal["ok", "note", "doubt", "fault"]


class Place(NamedTuple):
    """Where a mistake is in one of the owner's files."""

    file: Path
    lines: tuple[int, ...]  # two, for a key that is set twice
    key: str = ""

    @property
    def quoted_key(self) -> str:
        return repr(self.key[:60])

    @property
    def spoken(self) -> list[Line]:
        sayable = self.key and self.key.isprintable() and len(self.key) <= 40
        return [Line("notice.line", line=f"{n}, {self.key}" if sayable else n) for n in self.lines]

    def __str__(self) -> str:
        line = f"{self.file}, line {self.lines[-1]}:"
        return f"{line} {self.quoted_key}" if self.key else line


class Problem(NamedTuple):
    """One entry of the catalogue with its slots filled. Make it with `Problem.of`."""

    kind: str
    level: Level
    message: str
    remedy: str
    spoken: tuple[Line, ...] = ()
    place: Place | None = None

    @classmethod
    def of(cls, entry: str, /, **slots: Any) -> Self:  # noqa: ANN401
        """For example, `Problem.of("recording.damaged", path=path)`."""
        kind, _, case = entry.partition(".")
        words = catalogue()[kind] | (catalogue()[kind][case] if case else {})
        place, spoken = slots.get("place"), []
        if words["level"] == "fault" and "spoken" in words:
            pin = [Line("notice.pin", pin=slots["pin"])] if "pin" in slots else []
            spoken = [*pin, Line(words["spoken"]), *(place.spoken if place else [])]
        message, remedy = (words.get(key, "").format(**slots) for key in ("message", "remedy"))
        return cls(kind, words["level"], message, remedy, tuple(spoken), place)

    def shown(self, language: str) -> tuple[str, ...]:
        """The page's heading and advice, if it has any. A language of the owner's gets English."""
        words = catalogue()[self.kind]
        return tuple(words.get(language, words.get("en", ())))

    def __str__(self) -> str:
        return f"{self.message}; {self.remedy}" if self.remedy else self.message


@functools.cache
def catalogue() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
