"""Cuts a file into statements: to read one that tomllib refuses, or to find a key's line."""

import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from companion.edited_toml.values import LONG_QUOTES, QUOTES, read_value

_LONGEST_VALUE = 200  # lines
_HEADING = r"\[([^\[\]=#,]++)\]?\s*(#.*)?"
_BROKEN_HEADING = r"\[[^,]*|[({<]?[\w. ]+[\])}>]\s*(#.*)?"
_ASSIGNMENT = r"""(?:[\w.\-\s]|["“][^"“”]*["”]|'[^']*')+="""


class Entry(NamedTuple):
    """One key and its value, or the reason why it has none."""

    written: tuple[str, ...]  # the key with its table, in the file's own letter case
    value: Any
    line: int = 0  # not known in a file that tomllib read whole
    error: str = ""

    @property
    def key(self) -> tuple[str, ...]:
        return tuple(part.lower() for part in self.written)

    @property
    def name(self) -> str:
        return ".".join(self.written).lower()


def flattened(entry: Entry) -> Iterator[Entry]:
    if not isinstance(entry.value, dict):
        yield entry
        return
    for key, value in entry.value.items():
        yield from flattened(Entry((*entry.written, key), value, entry.line))


def read_statements(text: str, tables: Collection[str]) -> list[Entry]:
    """Every entry, with its line. `tables` tells a heading with no brackets from a lone key."""
    entries: list[Entry] = []
    seen: set[str] = set()
    for heading, lost, section in _sections(text.split("\n"), tables):
        # A heading behind a # is a mere comment, until the keys below it repeat those above.
        if lost == "broken" or (lost and any(entry.name in seen for entry in section)):
            error = f"is skipped, since the heading on line {heading} is {lost}"
            section = [e if e.name in seen else e._replace(error=e.error or error) for e in section]
        entries += section
        seen.update(entry.name for entry in section)
    return entries


def _sections(lines: list[str], tables: Collection[str]) -> Iterator[tuple[int, str, list[Entry]]]:
    """Each heading's line, how that heading was lost if it was, and the entries under it."""
    table: tuple[str, ...] = ()
    start, lost, number = 0, "", 0
    section: list[Entry] = []
    while number < len(lines):
        line = lines[number].strip()
        number += 1
        if heading := re.fullmatch(_HEADING, line.lstrip("# ")):
            yield start, lost, section
            start, section = number, []
            if line.startswith("#"):
                lost = "broken" if lost == "broken" else "commented out"
            else:
                table, lost = _key(heading[1]), ""
        elif not line or line.startswith("#"):
            continue
        elif re.fullmatch(_BROKEN_HEADING, line) or line.lower().rstrip(": ") in tables:
            yield start, lost, section
            start, lost, table = number, "broken", _key(line.strip("[](){}<>: "))
            section = [Entry(table, None, number, "is a heading; put it alone, in [ and ]")]
        else:
            entry, more = _statement(table, lines, number)
            section += flattened(entry)
            number += more
    yield start, lost, section


def _statement(table: tuple[str, ...], lines: list[str], number: int) -> tuple[Entry, int]:
    """The entry that starts on this line, and how many more lines it takes."""
    key, equals, first = lines[number - 1].partition("=")
    entry = Entry(table + _key(key), None, number)
    if not equals:
        return entry._replace(error="has no = sign; a comment starts with #"), 0
    more = _continuation(first.strip(), lines[number : number + _LONGEST_VALUE])
    try:
        return entry._replace(value=read_value("\n".join([first.strip(), *more]))), len(more)
    except ValueError as error:
        return entry._replace(error=str(error)), len(more)


def _continuation(first: str, following: list[str]) -> list[str]:
    """The further lines of a long text or a list. An unclosed one stops at the next statement."""
    if first.startswith(LONG_QUOTES):
        if first[:3] in first[3:]:
            return []
        end = next((n for n, line in enumerate(following) if first[:3] in line), None)
        if end is not None and not re.match(rf"{_ASSIGNMENT}\s*{first[:3]}", following[end]):
            return following[: end + 1]
    elif first and not first.startswith(("[", "{")):
        return []
    taken = [first]
    for line in following:
        closed = re.match(r'(?:[^"#]|"[^"]*")*[\]}]\s*(#|$)', taken[-1])
        if closed or re.match(rf"{_ASSIGNMENT}|\s*\[+\s*\w", line):
            break
        taken.append(line)
    # What follows a key with no value is its own only if it looks like a value.
    return taken[1:] if first or "".join(taken).lstrip().startswith(("[", *QUOTES)) else []


def _key(text: str) -> tuple[str, ...]:
    parts = re.findall(r'\s*("[^"]*"|[^.]+)', text.strip()[:200])
    return tuple(part.strip(f" \t{QUOTES}") for part in parts if part.strip()) or ("",)
