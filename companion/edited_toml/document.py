"""Reads an owner's file as entries, and returns a problem for each that cannot be used."""

import tomllib
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from pathlib import Path

from companion.edited_toml.names import nearest
from companion.edited_toml.statements import Entry, flattened, read_statements
from companion.edited_toml.text import DAMAGED, read_text
from companion.problem import Place, Problem

MOST_NAMED = 10


class UnknownKey(ValueError):
    """A key that means nothing here. `advice` words the nearest key, which is slow to find."""

    def __init__(self, known: Iterable[str], advice: Callable[[str], str]) -> None:
        self.known, self.advice = known, advice


class Document:
    """One file, read whole if it is valid TOML. Raises Unreadable if it is not even text."""

    def __init__(self, path: Path, *, most_bytes: int, tables: Collection[str]) -> None:
        self._path = path
        self._text, self._guessed_encoding, self.cut_short = read_text(path, most_bytes)
        self._tables = tables
        try:
            self.entries = list(flattened(Entry((), tomllib.loads(self._text))))
        except (ValueError, RecursionError):
            self.entries = read_statements(self._text, tables)

    def apply(
        self,
        kind: str,
        use: Callable[[Entry], None],
        order: Callable[[Entry], bool] = lambda _: False,
    ) -> list[Problem]:
        """Gives each entry to `use`, which may raise ValueError. Returns problems of `kind`."""
        firsts: dict[str, Entry] = {}
        refused: list[tuple[Entry, Exception | Entry]] = []
        for entry in sorted(self.entries, key=order):
            try:
                if entry.error:
                    raise ValueError(entry.error)
                if (first := firsts.setdefault(entry.name, entry)) is entry:
                    use(entry)
                else:
                    refused.append((entry, first))
            except ValueError as error:
                refused.append((entry, error))
        mistakes = [self._mistake(*each) for each in refused[:MOST_NAMED]]
        if self.cut_short:
            end = Place(self._path, (self._text.count("\n") + 2,))
            mistakes.append((end, f"from here on {DAMAGED}"))
        problems = [Problem.of(f"{kind}.mistake", place=p, cause=c) for p, c in sorted(mistakes)]
        if unlisted := refused[MOST_NAMED:]:
            problems.append(Problem.of(f"{kind}.more", path=self._path, count=len(unlisted)))
        if encoding := self._guessed_encoding:
            problems.append(Problem.of("encoding", path=self._path, encoding=encoding))
        return problems

    def _mistake(self, entry: Entry, why: Exception | Entry) -> tuple[Place, str]:
        """The place and the cause. `why` is an error, or the earlier entry with the same key."""
        place = self.place_of(entry)
        if isinstance(why, Entry):
            first, second = lines = self.place_of(why).lines + place.lines
            cause = f"is set twice, on line {first} and line {second}; keeping the first value"
            return place._replace(lines=lines), cause
        if isinstance(why, UnknownKey):
            return place, why.advice(nearest(entry.name, why.known))
        return place, str(why)

    def place_of(self, entry: Entry) -> Place:
        return Place(self._path, (entry.line or self._lines.get(entry.written, 1),), entry.name)

    @cached_property
    def _lines(self) -> dict[tuple[str, ...], int]:
        """tomllib gives no line numbers, so they are found only when one has to be named."""
        return {e.written: e.line for e in reversed(read_statements(self._text, self._tables))}
