"""One setting's value, read as a parent writes it in the file or types it on the page."""

import functools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

import msgspec
import msgspec.inspect
from msgspec.structs import asdict, replace

from companion.edited_toml.names import language_code
from companion.edited_toml.text import as_typed
from companion.settings.schema import Settings

_SWITCHES = {
    **dict.fromkeys(("yes", "on", "oui", "vrai"), True),
    **dict.fromkeys(("no", "off", "non", "faux"), False),
}
_NUMBER = r"\+?(\d{1,9}(?:\.\d*|,\d{0,2})?|[.,]\d\d?)"  # not 1,000, which has two meanings
_MINUTES = r"m|mn|mins?|minutes?|['’]"
_NO_LIMIT = r"off|none|never|no limit|jamais|aucune?|(?:sans|pas de) limite"
_COLOURS = {"rouge": "red", "jaune": "yellow", "vert": "green", "bleu": "blue", "blanc": "white"}


class Setting(NamedTuple):
    """Where one key belongs, and what it takes."""

    table: str  # empty at the top of the file
    key: str
    struct: type[msgspec.Struct]
    expected: str
    reader: str  # a key of `_READERS`, or empty

    @property
    def type_info(self) -> msgspec.inspect.Type:
        """Its type with its bounds, such as `IntType(ge=1, le=10)`."""
        fields = msgspec.structs.fields(self.struct)
        info = msgspec.inspect.type_info(next(f.type for f in fields if f.name == self.key))
        return info.type if isinstance(info, msgspec.inspect.Metadata) else info

    def value_in(self, settings: Settings) -> Any:  # noqa: ANN401
        return getattr(getattr(settings, self.table) if self.table else settings, self.key)

    def plain_value_in(self, settings: Settings) -> object:
        """Its value as it comes back from a JSON file."""
        return msgspec.json.decode(msgspec.json.encode(self.value_in(settings)))

    def applied(self, settings: Settings, value: object, languages: Collection[str]) -> Settings:
        """The settings with this one changed. A ValueError names what is expected."""
        if not self.table:
            return replace(settings, **{self.key: self.checked(value, {}, languages)})
        table = getattr(settings, self.table)
        value = self.checked(value, asdict(table), languages)
        return replace(settings, **{self.table: replace(table, **{self.key: value})})

    def checked(self, value: object, table: dict[str, Any], languages: Collection[str]) -> object:
        """The first meaning of the value that fits beside the other values of its `table`."""
        is_language = self.reader == "language"
        for meaning in self._meanings(value):
            if is_language and not (isinstance(meaning, str) and meaning in languages):
                continue
            try:
                given = {**table, self.key: meaning}
                checked = msgspec.convert(given, self.struct, strict=not isinstance(meaning, str))
            except msgspec.ValidationError:
                continue
            return getattr(checked, self.key)
        expected = "one of " + ", ".join(languages) if is_language else self.expected
        raise ValueError(f"must be {expected}")

    def _meanings(self, value: object) -> Iterator[object]:
        """The value as written, and then what a parent may mean by it."""
        if isinstance(value, str):
            value = as_typed(value).strip()
        yield value
        if isinstance(value, list) and self.reader == "colours":
            yield [_colour(str(word).strip().lower()) for word in value]
        if isinstance(value, str):
            yield value.lower()
            text = " ".join(unicodedata.normalize("NFKC", value).lower().split())
            yield _READERS.get(self.reader, _switch_or_number)(text)


@functools.lru_cache(maxsize=32)
def list_settings(struct: type[msgspec.Struct], table: str = "") -> dict[str, Setting]:
    """Every setting of a schema, by its dotted name, such as "audio.volume"."""
    settings: dict[str, Setting] = {}
    for field in msgspec.structs.fields(struct):
        if isinstance(field.type, type) and issubclass(field.type, msgspec.Struct):
            settings |= list_settings(field.type, field.name)
            continue
        notes = [n for n in getattr(field.type, "__metadata__", ()) if isinstance(n, msgspec.Meta)]
        expected = (notes and notes[-1].description) or "like its default"
        reader = next((note.extra.get("reader", "") for note in notes if note.extra), "")
        name = f"{table}.{field.name}" if table else field.name
        settings[name] = Setting(table, field.name, struct, expected, reader)
    return settings


def _number(text: str, unit: str = "") -> float | None:
    if not (found := re.fullmatch(rf"{_NUMBER} ?(?:{unit})?\.?", text)):
        return None
    number = float(found[1].replace(",", "."))
    return int(number) if number.is_integer() else number


def _switch_or_number(text: str) -> float | None:
    return _SWITCHES.get(text, _number(text))


def _limit(text: str, unit: str) -> float | None:
    return 0 if re.fullmatch(_NO_LIMIT, text) else _number(text, unit)


def _minutes(text: str) -> float | None:
    """Hours too, as in "1h30". "1:30" is not read, since it may count minutes and seconds."""
    if not (found := re.fullmatch(r"(.+?)(?:hours?|heures?|hrs?|h)\.? ?(.*)", text)):
        return _limit(text, _MINUTES)
    hours, minutes = _number(found[1]), _number(found[2] or "0", _MINUTES)
    return None if hours is None or minutes is None else 60 * hours + minutes


def _pin(text: str) -> int | None:
    """A pin's BCM number. "Pin 5" is not read, since it may count along the header."""
    found = re.fullmatch(r"(?:gpio|bcm)?[ _-]?(\d\d?)", text)
    return int(found[1]) if found else None


def _colour(word: str) -> str:
    return _COLOURS.get(word, word)


# Each takes lower-case text, and gives None if it cannot read it.
_READERS: dict[str, Callable[[str], object]] = {
    "seconds": lambda text: _limit(text, r"s|secs?|seconde?s?"),
    "minutes": _minutes,
    "games": lambda text: _limit(text, r"games?|parties?|jeux?"),
    "pin": _pin,
    "colours": lambda text: [_colour(word) for word in re.findall(r"[^\s,;-]+", text)],
    "language": language_code,
}
