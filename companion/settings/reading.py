"""From the owner's file to Settings. Each bad value is named and costs only itself."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any

import msgspec

from companion.edited_toml import Entry, Unreadable, nearest, read_entries
from companion.problem import Problem, line_problem
from companion.settings.pins import settle_pins
from companion.settings.schema import Settings
from companion.table.buttons import FIVE
from companion.table.line import Line

MOST_BYTES = 64 * 1024
_KEEPS_ITS_CASE = ("names", "cards")


def read_settings(path: Path, languages: Collection[str]) -> tuple[Settings, list[Problem]]:
    try:
        entries = read_entries(path, most_bytes=MOST_BYTES)
    except Unreadable as error:
        message = f"cannot read {path}: {error}; using the default settings"
        return Settings(), [Problem(message, (Line("notice.settings_file"),))]

    types = dict(_types(Settings))
    problems = []
    tables: dict[str, Any] = {}
    for entry in entries:
        try:
            value = _checked(entry, types, languages)
            table = tables.setdefault(entry.key[0], {}) if len(entry.key) > 1 else tables
            earlier, table[entry.key[-1]] = table.get(entry.key[-1], value), value
            if earlier != value:
                raise ValueError("is set twice; using this later value")
        except ValueError as error:
            message = f"{path}, line {entry.line}: {entry.name[:60]!r} {error}"
            problems.append(line_problem(message, "notice.settings", entry.line, entry.name))
    if not any(_may_mean(entry, "lamps.fitted", types) for entry in entries):
        # A file from before that setting existed, when lamps were always driven.
        tables.setdefault("lamps", {})["fitted"] = True
    settings, pin_problems = settle_pins(msgspec.convert(tables, Settings))
    return settings, problems + pin_problems


def _may_mean(entry: Entry, name: str, types: Collection[str]) -> bool:
    return name == (entry.name if entry.name in types else nearest(entry.name, types))


def _types(table: type[msgspec.Struct], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for field in msgspec.structs.fields(table):
        if isinstance(field.default, msgspec.Struct):
            yield from _types(field.type, f"{field.name}.")
        else:
            yield prefix + field.name, field.type


def _checked(entry: Entry, types: dict[str, Any], languages: Collection[str]) -> object:
    if entry.name not in types:
        table, _, key = nearest(entry.name, types).rpartition(".")
        place = f"under [{table}]" if table else "at the top of the file"
        raise ValueError(f"is not a setting; did you mean {key!r}, {place}?")
    value = entry.value
    if isinstance(value, str):
        value = value.strip() if entry.key[0] in _KEEPS_ITS_CASE else value.strip().lower()
    expected = types[entry.name].__metadata__[-1].description
    if entry.name == "language":
        expected = "one of " + ", ".join(languages)
    try:
        value = msgspec.convert(value, types[entry.name], strict=not isinstance(value, str))
    except msgspec.ValidationError:
        value = None
    if (
        value is None
        or (entry.name == "language" and value not in languages)
        or (entry.key[0] == "cards" and value and sum(map(bool, value)) != len(FIVE))
    ):
        raise ValueError(f"must be {expected}; using its default")
    return value
