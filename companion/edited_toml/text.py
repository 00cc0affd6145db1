"""Reads a file as plain text, in any encoding that an editor may have used."""

import contextlib
import math
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

_UNICODE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_WESTERN = {"cp1252": "Windows Western (cp1252)", "mac_roman": "Mac Western (Mac Roman)"}
_ZEROS = rb"\0{8}|\A\0+\Z"  # more than any encoding puts in a row
_INVISIBLE = "[\x00\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
_NOT_TEXT = "it is not plain text; save it as UTF-8"
DAMAGED = "it is damaged: zero bytes stand in place of its text, as after a power cut"


class Unreadable(Exception):
    """The whole file is refused; the message says why."""


class Text(NamedTuple):
    """What a file holds."""

    text: str
    guessed_encoding: str | None
    cut_short: bool  # by zero bytes; `text` has the whole lines before them


def read_text(path: Path, most_bytes: int) -> Text:
    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise Unreadable(error.strerror) from error
    if len(raw) > most_bytes:
        raise Unreadable(f"it is larger than the limit of {most_bytes // 1024} KiB")
    if zeros := re.search(_ZEROS, raw):
        raw = raw[: zeros.start() + zeros.start() % 2]  # UTF-16 has two bytes to a letter
    decoded, encoding = _decode(raw)
    if len(re.findall("[\x01-\x08]", decoded)) > 1:
        raise Unreadable(_NOT_TEXT)
    text = as_typed(decoded)
    if text.lstrip().startswith("{\\rtf"):
        raise Unreadable("it is rich text; in TextEdit choose Format, Make Plain Text, and save")
    if zeros and not (text := text.rpartition("\n")[0]):
        raise Unreadable(DAMAGED)
    return Text(text, _WESTERN.get(encoding), cut_short=bool(zeros))


def _decode(raw: bytes) -> tuple[str, str]:
    """The text and its encoding."""
    with contextlib.suppress(UnicodeDecodeError):
        return raw.decode(), "utf_8"
    from charset_normalizer import from_bytes  # slow to load, and the chime waits for the settings

    # Unless told to pass over nothing, it drops valid text that has a star or an odd accent.
    match = from_bytes(
        raw,
        cp_isolation=[*_UNICODE, *_WESTERN],
        threshold=math.inf,
        language_threshold=1.1,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise Unreadable(_NOT_TEXT)
    return str(match), match.encoding


def as_typed(text: str) -> str:
    """The text without the differences that an editor does not show."""
    text = re.sub("\r\n?|[\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]", "\n", text)
    text = re.sub("[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]", " ", text)
    return unicodedata.normalize("NFC", re.sub(_INVISIBLE, "", text))
