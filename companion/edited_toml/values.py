"""Reads one value, even if tomllib refuses it, so long as its meaning is plain."""

import re
import tomllib
from typing import Any

QUOTES = "\"'“”„‘’‚«»"
LONG_QUOTES = ('"""', "'''")
_DOUBLE = '["“”„«»]'
_LONGEST_REPAIRED = 8000  # characters: the patterns below are slow on more
# An opening mark starts a value or a list item, and a closing one ends it; any others are words.
_QUOTED = rf"(?m)(^|[\[{{,=]\s*)[{QUOTES}](.*?)[{QUOTES}](?=\s*(?:[,\]}}#]|$))"
_ANOTHER_KEY = r"[\s,;][\w.-]+\s*="
_UNQUOTED = r"[^\W\d][\w '’-]*|[.,]?\d[\d.,]*(?: ?[^\W\d][\w .]*)?"

_TWO_SETTINGS = "has a second setting on its line; give each a line of its own"
_NO_COMMA = "is missing a comma between two texts, which belong in [ and ]"
_NO_QUOTE = "is missing a quote"


def read_value(text: str) -> Any:  # noqa: ANN401
    """Raises ValueError, with a cause that the owner can act on."""
    if (value := _parsed(text)) is not None:
        return value
    if len(text) > _LONGEST_REPAIRED:
        raise ValueError("cannot be read; check its quotes and commas")
    if text.startswith(LONG_QUOTES):
        raise ValueError(f"must end with {text[:3]}, and have no lone backslash")
    bare = text.partition("#")[0].strip()
    straight = re.sub(_QUOTED, _straightened, text)
    with_point = re.sub(r"^(\d+),(\d\d?)$", r"\1.\2", bare.lower())
    for attempt in (straight, with_point):
        if (value := _parsed(attempt)) is not None:
            return value
    if re.fullmatch(_UNQUOTED, bare):
        return bare
    raise ValueError(_cause(straight))


def _parsed(text: str) -> Any:  # noqa: ANN401
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        return None


def _straightened(quoted: re.Match[str]) -> str:
    words = quoted[2].strip()
    listed = quoted.string.startswith(("[", "{"))
    mark = f"[{QUOTES}]" if listed else _DOUBLE
    # Quotes inside quotes are words, unless they show that two things have run together.
    if re.search(rf"[{QUOTES}][\s,;]*[\w.-]+\s*=\s*[{QUOTES}]", words):
        raise ValueError(_TWO_SETTINGS)
    if re.search(rf"{mark}[\s;.]*{mark}", words):
        raise ValueError(_NO_COMMA)
    if listed and len(re.findall(_DOUBLE, words)) % 2:
        raise ValueError(_NO_QUOTE)
    escaped = words.replace("\\", "\\\\").replace('"', '\\"')
    return f'{quoted[1]}"{escaped}"'


def _cause(text: str) -> str:
    # Each whole text becomes one mark, so that what is left is the punctuation around them.
    shape = re.sub(
        r'("(?:[^"\\\n]|\\.)*")|#.*', lambda found: "§" if found[1] else "", text
    ).strip()
    if not shape:
        return "has no value"
    if not shape.startswith("{") and re.search(_ANOTHER_KEY, shape):
        return _TWO_SETTINGS
    if re.search(rf"{_DOUBLE}|^[{QUOTES}]|§\w|\w§", shape):
        return _NO_QUOTE
    if shape.count("[") != shape.count("]"):
        return "is missing a square bracket"
    if re.search(r"§\s*§|§,\s*§$", shape):
        return _NO_COMMA
    if re.search(r"\d\s+\d", shape):
        return "is missing a comma"
    return "cannot be read; words go in quotes, and a list in [ and ] with commas"
