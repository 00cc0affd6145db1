"""Finds and reads the settings file. A bad value is named, and the others are still used."""

import os
from collections.abc import Collection
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.edited_toml.document import MOST_NAMED, Document, UnknownKey
from companion.edited_toml.names import bare_name, files_in, nearest
from companion.edited_toml.statements import Entry
from companion.edited_toml.text import Unreadable
from companion.problem import Problem
from companion.settings.pins import settle_pins
from companion.settings.schema import Settings
from companion.settings.values import list_settings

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
        settings, given, more = _read(path, languages, schema)
        problems += more
    sure = given if any(problem.level == "fault" for problem in problems) else known
    return SettingsFile(settings, {n: known[n].plain_value_in(settings) for n in sure}, problems)


def find_settings(path: Path) -> tuple[Path, list[Problem]]:
    """The file to read. One that an editor has misnamed will do, if there is no other."""
    alike = [file for file in files_in(path.parent) if bare_name(file) == bare_name(path)]
    if os.path.exists(path):
        # A FAT disk finds the file in any letter case, so its listed name may differ.
        others = [file for file in alike if os.path.exists(file) and not file.samefile(path)]
        return path, [Problem.of("file_name.ignored", file=file, path=path) for file in others]
    if len(alike) == 1:
        return alike[0], [Problem.of("file_name.accepted", file=alike[0], path=path)]
    if alike:
        names = " or ".join(file.name for file in alike)
        return path, [Problem.of("settings_file.several", path=path, names=names)]
    return path, []


def _read(
    path: Path, languages: Collection[str], schema: type[Settings]
) -> tuple[Settings, set[str], list[Problem]]:
    """The settings, the names of those for which the file has a good value, and the problems."""
    known, given = list_settings(schema), set[str]()
    try:
        document = Document(path, most_bytes=MOST_BYTES, tables={s.table for s in known.values()})
    except Unreadable as error:
        return schema(), given, [Problem.of("settings_file.unreadable", path=path, cause=error)]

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
        given.add(entry.name)

    problems = document.apply("settings", use)
    whole = not document.cut_short and any(entry.name in known for entry in document.entries)
    if whole and not _mentions_fitted(document.entries, known):
        # A file that does not mention `fitted` is for a box with lamps.
        tables.setdefault("lamps", {})["fitted"] = True
    top = tables.pop("", {})
    settings, pin_problems = settle_pins(msgspec.convert({**top, **tables}, schema))
    return settings, given, problems + pin_problems


def _advice(name: str) -> str:
    table, _, key = name.rpartition(".")
    place = f"under [{table}]" if table else "at the top of the file"
    return f"is not a setting; did you mean {key!r}, {place}?"


def _mentions_fitted(entries: list[Entry], known: Collection[str]) -> bool:
    if any(entry.key[-1] == "fitted" for entry in entries):
        return True
    unknown = [entry.name for entry in entries if entry.name not in known]
    return any(nearest(name, known) == "lamps.fitted" for name in unknown[: 2 * MOST_NAMED])
