"""A backup's settings, lines and recordings, where a restore could not write to the card.

They are kept with the saves, beside a note of what the card held at that moment. Each setting and
each file that has changed on the card since then wins over the restored one.
"""

import contextlib
import json
import os
import shutil
import zlib
from collections.abc import Collection
from pathlib import Path
from typing import Any

import msgspec

from companion.settings.reading import read_settings
from companion.settings.schema import Settings

FOLDER, SETTINGS = "restored", "companion.toml"
OWN_FOLDERS = ("lines", "voice", "recordings")
_CARD_SETTINGS, _CARD_FILES, _LINKS = "card.toml", "card.json", "in-use"
_WIRING = ("buttons", "lamps")  # another box's pins could leave this one with no working button
_COMPARED = 256 * 1024  # all of a file of lines, and enough of a recording


def files_under(folder: Path, *names: str) -> dict[str, Path]:
    """By their paths from `folder`, without hidden ones."""
    found: dict[str, Path] = {}
    for name in names:
        for parent, folders, files in os.walk(folder / name, followlinks=True):
            folders[:] = [each for each in folders if each[0] != "." and each != "__MACOSX"]
            paths = (Path(parent, file) for file in files if file[0] != ".")
            found |= {str(path.relative_to(folder)): path for path in paths if os.path.isfile(path)}
    return found


def note_the_card(config: Path, folder: Path) -> None:
    """`folder` is about to become the restored one."""
    with contextlib.suppress(FileNotFoundError, PermissionError):
        shutil.copyfile(config, folder / _CARD_SETTINGS)
    files = files_under(config.parent, *OWN_FOLDERS)
    (folder / _CARD_FILES).write_text(json.dumps({n: _mark(path) for n, path in files.items()}))


class Restored:
    """With nothing restored, it gives back what the card has."""

    def __init__(self, card: Path, state: Path | None) -> None:
        self._card = card
        self.folder = state / FOLDER if state and os.path.isdir(state / FOLDER) else None

    def files(self) -> dict[str, Path]:
        """The lines, clips and recordings that are in use."""
        on_card = files_under(self._card, *OWN_FOLDERS)
        if not self.folder:
            return on_card
        then: dict[str, int] = {}
        with contextlib.suppress(OSError, ValueError, msgspec.MsgspecError):
            then = msgspec.json.decode(
                (self.folder / _CARD_FILES).read_bytes(), type=dict[str, int]
            )
        changed = {name: path for name, path in on_card.items() if _mark(path) != then.get(name)}
        removed = then.keys() - on_card.keys() if os.path.isdir(self._card) else ()
        outdated = set(map(_purpose, (*changed, *removed)))
        restored = files_under(self.folder, *OWN_FOLDERS)
        return {n: path for n, path in restored.items() if _purpose(n) not in outdated} | changed

    def own_folder(self) -> Path:
        """One folder that has all of `files`: the card's, or else one of links."""
        if not self.folder:
            return self._card
        links = self.folder / _LINKS
        wanted = {links / name: path.absolute() for name, path in self.files().items()}
        try:
            for link in list(links.rglob("*")):
                if link.is_symlink() and link.readlink() != wanted.get(link):
                    link.unlink()
            for link, path in wanted.items():
                if not link.is_symlink():
                    link.parent.mkdir(parents=True, exist_ok=True)
                    link.symlink_to(path)
        except OSError:
            return self.folder
        return links

    def under(self, card: Settings, languages: Collection[str]) -> Settings:
        """The restored settings, with what has changed on the card since."""
        if not self.folder:
            return card
        then, restored = (
            msgspec.to_builtins(read_settings(self.folder / name, languages, type(card))[0])
            for name in (_CARD_SETTINGS, SETTINGS)
        )
        now = msgspec.to_builtins(card)
        latest = _latest(now, then, restored) | {table: now[table] for table in _WIRING}
        try:
            return msgspec.convert(latest, type(card))
        except msgspec.ValidationError:  # two values that cannot stand together
            return card


def _latest(now: Any, then: Any, restored: Any) -> Any:  # noqa: ANN401
    if isinstance(now, dict):
        return {key: _latest(value, then[key], restored[key]) for key, value in now.items()}
    return restored if now == then else now


def _purpose(name: str) -> str:
    """The same for red.wav and Red.m4a."""
    return os.path.splitext(name)[0].casefold()


def _mark(path: Path) -> int:
    """Not its date: a Pi's clock is often wrong, and a card's dates have no time zone."""
    try:
        with path.open("rb") as file:
            return zlib.crc32(file.read(_COMPARED)) + path.stat().st_size
    except OSError:
        return -1
