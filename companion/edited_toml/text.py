"""From a file on disk to plain text."""

import re
import unicodedata
from pathlib import Path

_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]
_WESTERN = {"cp1252": "Windows Western (cp1252)", "mac_roman": "Mac Western (Mac Roman)"}


class Unreadable(Exception):
    """The whole file is refused; the message says why."""


def read_text(path: Path, most_bytes: int) -> tuple[str, str | None]:
    """The text, and the name of its encoding if that could only be guessed."""
    from charset_normalizer import from_bytes  # a box with no file never pays for it

    try:
        with path.open("rb") as file:
            raw = file.read(most_bytes + 1)
    except OSError as error:
        raise Unreadable(error.strerror) from error
    if len(raw) > most_bytes:
        raise Unreadable(f"it is larger than the limit of {most_bytes // 1024} KiB")
    match = from_bytes(raw, cp_isolation=[*_UNICODE, *_WESTERN], language_threshold=1.1).best()
    if match is None:
        raise Unreadable("it is not plain text; save it as UTF-8")
    text = _as_typed(str(match))
    if text.lstrip().startswith("{\\rtf"):
        raise Unreadable("it is rich text; in TextEdit choose Format, Make Plain Text, and save")
    return text, _WESTERN.get(match.encoding)


def _as_typed(text: str) -> str:
    """Without the differences that an editor does not show."""
    text = re.sub("\r\n?|[\N{LINE SEPARATOR}\N{PARAGRAPH SEPARATOR}]", "\n", text)
    text = re.sub("[\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}]", " ", text)
    return unicodedata.normalize("NFC", re.sub("[\ufeff\u200b\x00\x1a]", "", text))
