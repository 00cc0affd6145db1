"""The owner's lines, clips and recordings: those on the SD card, and those from a backup.

A restore that cannot write to the SD card keeps its files with the saves, beside a checksum of each
file that the SD card then had. A file that changes there afterwards replaces the restored one.
"""

import contextlib
import json
import os
import unicodedata
import zlib
from collections.abc import Collection
from pathlib import Path

import msgspec

from companion.atomic_write import atomic_write
from companion.family.paths import OWN_FOLDERS, Paths
from companion.voice.file_names import key, meant_by
from companion.voice.library import Library

_CHECKSUMS = "card.json"
_REPLACEABLE = ("lines", "recordings")  # a clip is named for its words, so any copy will do
_COMPARED = 256 * 1024  # all of a file of lines, and enough of a recording
UNREADABLE, _CHANGED = -1, -2  # in place of a checksum


def files_under(folder: Path, *names: str) -> dict[str, Path]:
    """The files in those subfolders, by their paths from `folder`, without hidden ones."""
    found: dict[str, Path] = {}
    for name in names:
        for parent, folders, files in os.walk(folder / name, followlinks=True):
            folders[:] = [each for each in folders if each[0] != "." and each != "__MACOSX"]
            paths = (Path(parent, file) for file in files if file[0] != ".")
            found |= {p.relative_to(folder).as_posix(): p for p in paths if os.path.isfile(p)}
    return found


def files_in_use(paths: Paths, folders: Collection[str] = OWN_FOLDERS) -> dict[str, Path]:
    """The owner's files that the box uses, by their paths from the settings' folder."""
    in_use = on_card = files_under(paths.card, *folders)
    if os.path.isdir(paths.restored):
        changed = _changed_on_card(paths, folders)
        outdated = set(map(_purpose, changed))
        restored = files_under(paths.restored, *folders)
        in_use = {name: path for name, path in restored.items() if _purpose(name) not in outdated}
        in_use |= {name: path for name, path in on_card.items() if name in changed}
    # A Mac writes é as two characters and a backup as one, and it is still the same child's file.
    return {unicodedata.normalize("NFC", name): path for name, path in sorted(in_use.items())}


def open_library(paths: Paths) -> Library:
    if not os.path.isdir(paths.restored):
        return Library(paths.card)
    tops = (paths.card, paths.restored)
    every = {path for top in tops for path in files_under(top, *_REPLACEABLE).values()}
    return Library(*tops, unused=every - {*files_in_use(paths, _REPLACEABLE).values()})


def name_recordings(paths: Paths, names: Collection[str]) -> dict[str, tuple[Path, list[str]]]:
    """Each file of the `recordings` folder, with those of the names that it is named after."""
    files = files_in_use(paths, ["recordings"])
    return {
        os.fsencode(name).decode(errors="backslashreplace"): (path, meant_by(path.name, names))
        for name, path in files.items()
    }


def note_files_on_card(card: Path, folder: Path) -> None:
    """Write the checksums of the SD card's files into `folder`, the future `Paths.restored`."""
    files = files_under(card, *OWN_FOLDERS)
    _write_checksums(folder, {name: checksum(path) for name, path in files.items()})


def note_changes_on_card(paths: Paths) -> None:
    """Remember which files have changed since the restore, so that changing one back counts too."""
    if os.path.isdir(paths.restored):
        then = _checksums(paths)
        changed = _changed_on_card(paths, _REPLACEABLE)
        if (now := then | dict.fromkeys(changed, _CHANGED)) != then:
            with contextlib.suppress(OSError):  # the next start tries again
                _write_checksums(paths.restored, now)


def checksum(path: Path) -> int:
    """A number that changes when the file is replaced. Dates would not do: a Pi has no clock."""
    try:
        with path.open("rb") as file:
            return zlib.crc32(file.read(_COMPARED)) + path.stat().st_size
    except OSError:
        return UNREADABLE


def _changed_on_card(paths: Paths, folders: Collection[str]) -> set[str]:
    """The files that were added, edited or removed since the restore."""
    if not os.path.isdir(paths.card):
        return set()
    now = {name: checksum(path) for name, path in files_under(paths.card, *folders).items()}
    then = {name: n for name, n in _checksums(paths).items() if name.partition("/")[0] in folders}
    return {name for name in now | then if now.get(name) != then.get(name)}


def _checksums(paths: Paths) -> dict[str, int]:
    try:
        return msgspec.json.decode((paths.restored / _CHECKSUMS).read_bytes(), type=dict[str, int])
    except (OSError, ValueError, msgspec.MsgspecError):
        return {}


def _write_checksums(folder: Path, checksums: dict[str, int]) -> None:
    atomic_write({folder / _CHECKSUMS: [json.dumps(checksums).encode()]})


def _purpose(name: str) -> str:
    """What a file is for, which is the same for red.wav and Red.m4a."""
    return key(os.path.splitext(name)[0])
