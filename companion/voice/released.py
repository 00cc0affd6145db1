"""What every release shipped in its files of lines, as fingerprints.

It tells what an owner copied from what they wrote, and a line that has been retired from a slip.
"""

import functools
from collections import defaultdict

from companion import paths
from companion.edited_toml.statements import Entry
from companion.voice.script import PLACEHOLDER, digest


class Released:
    """Each row is a line id or a table, with the fingerprints and slots that it has ever had."""

    def __init__(self, text: str = "") -> None:
        rows = (row.split() for row in text.splitlines() if row and not row.startswith("#"))
        self._rows = defaultdict(set, {name: set(marks) for name, *marks in rows})

    def __str__(self) -> str:
        return "".join(f"{name} {' '.join(sorted(m))}\n" for name, m in sorted(self._rows.items()))

    def add(self, language: str, entry: Entry) -> None:
        slots = (slot[0] for slot in PLACEHOLDER.finditer(str(entry.value)))
        languages = [language] if "slots" in entry.key else []  # each has tables of its own
        self._rows[row_name(entry)] |= {_fingerprint(language, entry), *slots, *languages}

    def is_copy(self, language: str, entry: Entry) -> bool:
        return _fingerprint(language, entry) in self._rows.get(row_name(entry), ())

    def had(self, name: str) -> bool:
        return name in self._rows

    def had_table(self, language: str, group: str, table: str) -> bool:
        rows = (f"slots.{table}", f"{group}.slots.{table}")
        return any(language in self._rows.get(row, ()) for row in rows)

    def had_slot(self, line_id: str, slot: str) -> bool:
        marks = " ".join(self._rows.get(line_id, ()))
        return slot in {name for name, _ in PLACEHOLDER.findall(marks)}


@functools.cache
def released() -> Released:
    return Released(paths.RELEASED_LINES.read_text(encoding="utf-8"))


def row_name(entry: Entry) -> str:
    """The entries of a table of voices or words share one row."""
    in_a_table = {"voice", "voices", "pronounce", "slots"} & {*entry.key[:-1]}
    return ".".join(entry.key[:-1]) if in_a_table else entry.name


def _fingerprint(language: str, entry: Entry) -> str:
    values = entry.value if isinstance(entry.value, list) else [entry.value]
    texts = (" ".join(str(each).replace("’", "'").split()) for each in values)  # editors curl them
    return digest(language, entry.name, *texts)[:6]
