"""What a backup holds, where, and how much of it."""

import errno
import re
from typing import Literal

import msgspec

from companion import family

VERSION = 2
MANIFEST = "table-companion.json"
SETTINGS_FILE = f"settings/{family.SETTINGS_FILE}"
SAVES = {f"saves/{form.name}.json": form for form in family.RELEASED_FORMATS}

MB = 1_000_000
MOST_BYTES = 200 * MB  # zipped or not
MOST_FILES = 20_000
MOST_FOLDERS = 8
_LARGEST_TEXT, _LARGEST_SOUND = 1 * MB, 20 * MB
SOUNDS = ("settings/voice/", "settings/recordings/", "saves/voices/")

Cause = Literal[
    "foreign", "damaged", "too_new", "too_large", "outside", "unreadable", "no_room", "unwritable"
]


class BadBackup(Exception):
    """A backup cannot be made or restored, and nothing has changed."""

    def __init__(self, cause: Cause, message: str, file: str = "") -> None:
        super().__init__(message)
        self.cause = cause  # the page has words for each
        self.file = file  # the one that has no place in a backup


class Manifest(msgspec.Struct):
    """Marks a ZIP file as a backup, and shows if a file has gone from it."""

    version: int
    files: list[str] = []
    checksums: dict[str, int] = {}  # CRC-32, only to know a file whose name has been changed


def largest(name: str) -> int | None:
    """The most bytes that a file may have, or None if a backup has no place for it."""
    if name == MANIFEST or name.startswith(SOUNDS):
        return _LARGEST_SOUND
    is_text = name in SAVES or name == SETTINGS_FILE or name.startswith("settings/lines/")
    return _LARGEST_TEXT if is_text else None


def is_system_file(name: str) -> bool:
    """Whether a file browser added that file, as it does .DS_Store and Thumbs.db."""
    parts = name.lower().split("/")
    hidden = any(re.match(r"\.[^.]|__macosx$", part) for part in parts)  # but ".." is refused
    return hidden or parts[-1] in ("thumbs.db", "desktop.ini", "icon\r")


def shown(name: str) -> str:
    """The end of a file's name, with a mark for each character that cannot be shown."""
    return "".join(each if each.isprintable() else "?" for each in name[-80:])


def cannot_write(place: object, error: OSError) -> BadBackup:
    full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return BadBackup("no_room" if full else "unwritable", f"cannot write {place}: {error.strerror}")
