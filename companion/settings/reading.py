"""From the owner's file to Settings. Each bad value is named and costs only itself."""

import os
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.edited_toml.document import MOST_NAMED, Document, UnknownKey
from companion.edited_toml.names import bare_name, files_in, nearest
from companion.edited_toml.statements import Entry
from companion.edited_toml.text import Unreadable
from companion.problem import Kind, Problem, file_problems
from companion.settings.pins import settle_pins
from companion.settings.schema import Settings
from companion.settings.values import list_settings
from companion.table.line import Line

MOST_BYTES = 64 * 1024


class SettingsFile(NamedTuple):
    """What came of reading the owner's file."""

    settings: Settings
    # By dotted name. A default that only stands in for a damaged line or file is not among them.
    values: dict[str, Any]
    problems: list[Problem]


def open_settings(
    path: Path, languages: Collection[str], schema: type[Settings], *, expected: bool = False
) -> SettingsFile:
    """Find the file and read it. That there is none is a problem only if one is `expected`."""
    path, problems = find_settings(path)
    settings, given, known = schema(), set[str](), list_settings(schema)
    if expected or os.path.exists(path):
        settings, more = read_settings(path, languages, schema, given.add)
        problems += more
    sure = given if any(problem.spoken for problem in problems) else known
    return SettingsFile(settings, {n: known[n].plain_value_in(settings) for n in sure}, problems)


def find_settings(path: Path) -> tuple[Path, list[Problem]]:
    """The file to read. One that an editor has misnamed will do, if there is no other."""
    alike = [file for file in files_in(path.parent) if bare_name(file) == bare_name(path)]
    if os.path.exists(path):
        # A FAT disk finds the file in any letter case, so its listed name may differ.
        others = [file for file in alike if os.path.exists(file) and not file.samefile(path)]
        return path, [
            Problem(f"{file} is not read: {path.name} is", (), Kind.FILE_NAME) for file in others
        ]
    if len(alike) == 1:
        return alike[0], [
            Problem(f"{alike[0]} is read in place of {path.name}", (), Kind.FILE_NAME)
        ]
    if alike:
        names = " or ".join(file.name for file in alike)
        message = f"there is no {path}; rename {names} to {path.name}; using the default settings"
        return path, [_unread(message, path)]
    return path, []


def _unread(message: str, path: Path) -> Problem:
    return Problem(message, (Line("notice.settings_file"),), Kind.SETTINGS_FILE, f"edit {path}")


def read_settings(
    path: Path,
    languages: Collection[str],
    schema: type[Settings] = Settings,
    on_value: Callable[[str], None] = lambda _name: None,
) -> tuple[Settings, list[Problem]]:
    """`schema` may be a subclass with more tables; the result is an instance of it.

    `on_value` is given the name of each setting for which the file has a good value.
    """
    known = list_settings(schema)
    try:
        document = Document(path, most_bytes=MOST_BYTES, tables={s.table for s in known.values()})
    except Unreadable as error:
        message = f"cannot read {path}: {error}; using the default settings"
        return schema(), [_unread(message, path)]

    tables: dict[str, dict[str, object]] = {}

    def use(entry: Entry) -> None:
        if entry.name not in known:
            raise UnknownKey(known, _advice)
        setting = known[entry.name]
        table = tables.setdefault(setting.table, {})
        try:
            table[setting.key] = setting.checked(entry.value, table, languages)
        except ValueError as error:
            raise ValueError(f"{error}; using its default") from None
        on_value(entry.name)

    mistakes, unnamed = document.apply(use)
    problems = file_problems(path, Kind.SETTINGS, mistakes, unnamed, document.guessed_encoding)
    whole = not document.cut_short and any(entry.name in known for entry in document.entries)
    if whole and not _mentions_fitted(document.entries, known):
        # Settings that do not say are those of a box whose lamps expect to be driven.
        tables.setdefault("lamps", {})["fitted"] = True
    top = tables.pop("", {})
    settings, pin_problems = settle_pins(msgspec.convert({**top, **tables}, schema))
    return settings, problems + pin_problems


def _advice(name: str) -> str:
    table, _, key = name.rpartition(".")
    place = f"under [{table}]" if table else "at the top of the file"
    return f"is not a setting; did you mean {key!r}, {place}?"


def _mentions_fitted(entries: list[Entry], known: Collection[str]) -> bool:
    if any(entry.key[-1] == "fitted" for entry in entries):
        return True
    unknown = [entry.name for entry in entries if entry.name not in known]
    return any(nearest(name, known) == "lamps.fitted" for name in unknown[: 2 * MOST_NAMED])
