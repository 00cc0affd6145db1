"""Reads TOML as people really save it, a statement at a time, so one slip costs only itself."""

import codecs
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

_LONGEST_VALUE = 40  # lines
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LIKELY_LETTERS = set("àâäáçéèêëîïíñôöóùûüúÿœßÉ“”‘’«»\N{NO-BREAK SPACE}")
_QUOTES = "\"'“”„‘’‚«»"
# An opening mark starts a value or a list item, and a closing one ends it; any others are words.
_QUOTED = re.compile(
    rf"(^|[\[{{,=]\s*)[{_QUOTES}]\s*(.*?)\s*[{_QUOTES}](?=\s*(?:[,\]}}#]|$))", re.M
)
_ASSIGNMENT = re.compile(rf"""[\w.\-\s{_QUOTES}]+=""")


class Unreadable(Exception):
    """The whole file is refused; the message says why."""


class Entry(NamedTuple):
    line: int
    key: tuple[str, ...]  # in lower case, with its table
    value: Any  # None if it could not be read

    @property
    def name(self) -> str:
        return ".".join(self.key)


def read_entries(path: Path, *, most_bytes: int) -> list[Entry]:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise Unreadable(error.strerror) from error
    if len(raw) > most_bytes:
        raise Unreadable(f"it is larger than the limit of {most_bytes // 1024} KiB")
    text = _decode(raw)
    if text.lstrip().startswith("{\\rtf"):
        raise Unreadable("it is rich text; in TextEdit choose Format, Make Plain Text, and save")
    return list(_entries(re.split("\r\n|[\r\n\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]", text)))


def nearest(name: str, known: Iterable[str]) -> str:
    """The known key most like this one, which may be misspelt or in the wrong table."""

    def likeness(key: str) -> float:
        pairs = ((name, key), (name.rpartition(".")[2], key.rpartition(".")[2]))
        return sum(difflib.SequenceMatcher(None, a[:80], b).ratio() for a, b in pairs)

    return max(known, key=likeness)


def _decode(raw: bytes) -> str:
    encoding = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), None)
    if not encoding and raw.count(0) > len(raw) // 4:
        encoding = "utf-16-be" if raw[0] == 0 else "utf-16-le"
    try:
        text = raw.decode(encoding or "utf-8", errors="replace" if encoding else "strict")
    except UnicodeDecodeError:
        guesses = (raw.decode(legacy, errors="replace") for legacy in ("cp1252", "mac_roman"))
        text = max(guesses, key=lambda guess: sum(letter in _LIKELY_LETTERS for letter in guess))
    text = re.sub("[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]", " ", text)
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\x00\x1a]", "", text))


def _entries(lines: list[str]) -> Iterator[Entry]:
    table: tuple[str, ...] = ()
    number = 0
    while number < len(lines):
        line = lines[number].strip()
        number += 1
        if not line or line.startswith("#"):
            continue
        if header := re.fullmatch(r"\[([^\[\]=#]+)\]?\s*(#.*)?", line):
            table = _key(header[1])
            continue
        key, equals, first = line.partition("=")
        value, more = (
            _value(first.strip(), lines[number : number + _LONGEST_VALUE]) if equals else (None, 0)
        )
        yield from _flatten(Entry(number, table + _key(key), value))
        number += more


def _key(text: str) -> tuple[str, ...]:
    return tuple(part.strip(f" \t{_QUOTES}").lower() for part in text.split("."))


def _value(first: str, following: list[str]) -> tuple[Any, int]:
    """The value that starts with `first`, and how many more lines it takes."""
    text = first
    for more in range(len(following) + 1):
        if (value := _parse(text)) is not None:
            return value, more
        if more == len(following) or not first.startswith(("[", '"""', "'''")):
            break
        if _ASSIGNMENT.match(following[more]):
            break
        text += "\n" + following[more]
    return None, 0


def _parse(text: str) -> Any:  # noqa: ANN401
    bare = text.partition("#")[0].strip()
    attempts = [text, _QUOTED.sub(_straighten, text), bare.lower()]
    if re.fullmatch(r"\d+,\d\d?", bare):
        attempts.append(bare.replace(",", "."))
    for attempt in attempts:
        try:
            return tomllib.loads(f"value = {attempt}")["value"]
        except (ValueError, RecursionError):
            continue
    return bare if re.fullmatch(r"[^\W\d][\w '’-]*", bare) else None


def _straighten(quoted: re.Match[str]) -> str:
    words = quoted[2].replace("\\", "\\\\").replace('"', '\\"')
    return f'{quoted[1]}"{words}"'


def _flatten(entry: Entry) -> Iterator[Entry]:
    if not isinstance(entry.value, dict):
        yield entry
        return
    for key, value in entry.value.items():
        yield from _flatten(Entry(entry.line, (*entry.key, key.lower()), value))
