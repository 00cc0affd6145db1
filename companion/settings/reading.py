"""From the owner's file to Settings. Each bad value is named and costs only itself."""

import os
import re
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import msgspec.inspect
from msgspec.structs import asdict, replace

from companion.edited_toml.document import MOST_NAMED, Document, UnknownKey
from companion.edited_toml.names import bare_name, files_in, language_code, nearest
from companion.edited_toml.statements import Entry
from companion.edited_toml.text import Unreadable
from companion.problem import Kind, Problem, file_problems
from companion.settings.pins import settle_pins
from companion.settings.schema import Settings
from companion.table.line import Line

MOST_BYTES = 64 * 1024
_SWITCHES = {
    **dict.fromkeys(("yes", "on", "oui", "vrai"), True),
    **dict.fromkeys(("no", "off", "non", "faux"), False),
}
# By the first word of a setting's description. "Pin 5" is refused: it may count along the header.
_UNITS = {
    "seconds": r"s|secs?|seconde?s?",
    "minutes": r"m|mn|mins?|minutes?",
}
_COLOURS = {"rouge": "red", "jaune": "yellow", "vert": "green", "bleu": "blue", "blanc": "white"}


class Setting(NamedTuple):
    """Where one key belongs, and what it takes."""

    table: str  # empty at the top of the file
    key: str
    struct: type[msgspec.Struct]
    expected: str

    @property
    def kind(self) -> msgspec.inspect.Type:
        """With its bounds, such as `IntType(ge=1, le=10)`, from which a form can be made."""
        fields = msgspec.structs.fields(self.struct)
        info = msgspec.inspect.type_info(next(f.type for f in fields if f.name == self.key))
        return info.type if isinstance(info, msgspec.inspect.Metadata) else info

    def value_in(self, settings: Settings) -> Any:  # noqa: ANN401
        return getattr(getattr(settings, self.table) if self.table else settings, self.key)


def list_settings(schema: type[Settings]) -> dict[str, Setting]:
    """By dotted name, such as "audio.volume"."""
    return dict(_settings(schema))


def with_value(
    settings: Settings, setting: Setting, value: object, languages: Collection[str]
) -> Settings:
    """The value is read as it would be in the file. A ValueError names what is expected."""
    if not setting.table:
        return replace(settings, **{setting.key: _checked(value, setting, {}, languages)})
    table = getattr(settings, setting.table)
    value = _checked(value, setting, asdict(table), languages)
    return replace(settings, **{setting.table: replace(table, **{setting.key: value})})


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
            table[setting.key] = _checked(entry.value, setting, table, languages)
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


def _settings(struct: type[msgspec.Struct], table: str = "") -> Iterator[tuple[str, Setting]]:
    for field in msgspec.structs.fields(struct):
        if isinstance(field.type, type) and issubclass(field.type, msgspec.Struct):
            yield from _settings(field.type, field.name)
        else:
            notes = getattr(field.type, "__metadata__", [None])
            expected = getattr(notes[-1], "description", None) or "like its default"
            name = f"{table}.{field.name}" if table else field.name
            yield name, Setting(table, field.name, struct, expected)


def _advice(name: str) -> str:
    table, _, key = name.rpartition(".")
    place = f"under [{table}]" if table else "at the top of the file"
    return f"is not a setting; did you mean {key!r}, {place}?"


def _mentions_fitted(entries: list[Entry], known: Collection[str]) -> bool:
    if any(entry.key[-1] == "fitted" for entry in entries):
        return True
    unknown = [entry.name for entry in entries if entry.name not in known]
    return any(nearest(name, known) == "lamps.fitted" for name in unknown[: 2 * MOST_NAMED])


def _checked(
    value: object, setting: Setting, table: dict[str, object], languages: Collection[str]
) -> object:
    """The first meaning of the value that its table accepts, beside what that holds already."""
    is_language = (setting.table, setting.key) == ("", "language")
    for meaning in _meanings(value, setting):
        if is_language and not (isinstance(meaning, str) and meaning in languages):
            continue
        try:
            given = {**table, setting.key: meaning}
            checked = msgspec.convert(given, setting.struct, strict=not isinstance(meaning, str))
        except msgspec.ValidationError:
            continue
        return getattr(checked, setting.key)
    expected = "one of " + ", ".join(languages) if is_language else setting.expected
    raise ValueError(f"must be {expected}")


def _meanings(value: object, setting: Setting) -> Iterator[Any]:
    """The value as written, and then what a parent may mean by it."""
    if (setting.table, setting.key) == ("limits", "code"):
        words = re.findall(r"[^\s,;-]+", value) if isinstance(value, str) else value
        if isinstance(words, list):
            yield [_COLOURS.get(word, word) for word in (str(w).strip().lower() for w in words)]
    if not isinstance(value, str):
        yield value
        return
    yield value.strip()
    yield (text := value.strip().lower())
    if text in _SWITCHES:
        yield _SWITCHES[text]
    if setting.key == "language":
        yield language_code(text)
    if "BCM" in setting.expected and (pin := re.fullmatch(r"(?:gpio|bcm)?[ _-]?(\d\d?)", text)):
        yield int(pin[1])
    unit = _UNITS.get(setting.expected.partition(",")[0])
    if unit and (time := re.fullmatch(rf"(\d+(?:\.\d+|,\d\d?)?) ?(?:{unit})?", text)):
        yield time[1].replace(",", ".")
