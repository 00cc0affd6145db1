"""An owner's file as entries, and what was wrong with those that were not used."""

import tomllib
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from companion.edited_toml.names import nearest
from companion.edited_toml.statements import Entry, flattened, read_statements
from companion.edited_toml.text import DAMAGED, read_text

MOST_NAMED = 10


class UnknownKey(ValueError):
    """A key that means nothing here. The advice is slow to find, so it waits to be asked for."""

    def __init__(self, known: Iterable[str], advice: Callable[[str], str]) -> None:
        self.known, self.advice = known, advice


class Mistake(NamedTuple):
    """Why one key was not used, and the lines to look at."""

    lines: tuple[int, ...]
    name: str
    cause: str


class Document:
    """One file, read whole if it is valid TOML. Raises Unreadable if it is not even text."""

    def __init__(self, path: Path, *, most_bytes: int, tables: Collection[str]) -> None:
        self._text, self.guessed_encoding, self.cut_short = read_text(path, most_bytes)
        self._tables = tables
        try:
            self.entries = list(flattened(Entry((), tomllib.loads(self._text))))
        except (ValueError, RecursionError):
            self.entries = read_statements(self._text, tables)

    def apply(
        self, use: Callable[[Entry], None], order: Callable[[Entry], bool] = lambda _: False
    ) -> tuple[list[Mistake], int]:
        """Offers each entry to `use`, which may raise ValueError. Also counts unnamed mistakes."""
        firsts: dict[str, Entry] = {}
        refused: list[tuple[Entry, Exception | Entry]] = []
        for entry in sorted(self.entries, key=order):
            try:
                if entry.slip:
                    raise ValueError(entry.slip)
                if (first := firsts.setdefault(entry.name, entry)) is entry:
                    use(entry)
                else:
                    refused.append((entry, first))
            except ValueError as error:
                refused.append((entry, error))
        named = [self._mistake(*refusal) for refusal in refused[:MOST_NAMED]]
        unnamed = len(refused) - len(named)
        if self.cut_short:
            named.append(Mistake((self._text.count("\n") + 2,), "", f"from here on {DAMAGED}"))
        return sorted(named), unnamed

    def _mistake(self, entry: Entry, why: Exception | Entry) -> Mistake:
        line = self.line_of(entry)
        if isinstance(why, Entry):
            first = self.line_of(why)
            cause = f"is set twice, on line {first} and line {line}; keeping the first value"
            return Mistake((first, line), entry.name, cause)
        if isinstance(why, UnknownKey):
            return Mistake((line,), entry.name, why.advice(nearest(entry.name, why.known)))
        return Mistake((line,), entry.name, str(why))

    def line_of(self, entry: Entry) -> int:
        return entry.line or self._lines.get(entry.written, 1)

    @cached_property
    def _lines(self) -> dict[tuple[str, ...], int]:
        """tomllib gives no line numbers, so they are found only when one has to be named."""
        return {e.written: e.line for e in reversed(read_statements(self._text, self._tables))}
