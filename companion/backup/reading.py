"""Checks a backup and unpacks it. Nothing in it is trusted."""

import contextlib
import functools
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

import msgspec

from companion.backup import layout
from companion.backup.layout import MANIFEST, MB, MOST_BYTES, MOST_FILES, BadBackup
from companion.family import files_under
from companion.store.store import TooNew, check

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
_ENCRYPTED = 1
_MOST_FOLDERS, _LONGEST_NAME = 8, 255
_FOREIGN = "it is not a backup of Table Companion"


class _Entry(NamedTuple):
    """One file of a backup, not yet read."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]


@contextlib.contextmanager
def opened(file: Path | IO[bytes]) -> Iterator[Iterator[tuple[str, bytes]]]:
    """Its files, one at a time. Names, sizes and saves are checked before the first is given."""
    with contextlib.ExitStack() as stack:
        try:
            if isinstance(file, Path) and file.is_dir():
                listed = _in_folder(file)
            elif isinstance(file, Path):
                if not stat.S_ISREG(file.stat().st_mode):
                    raise BadBackup("foreign", _FOREIGN)
                listed = _in_zip(stack.enter_context(file.open("rb")))
            else:
                listed = _in_zip(file)
        except OSError as error:
            raise BadBackup("unreadable", f"it cannot be read: {error.strerror}") from error
        yield ((entry.name, _read(entry)) for entry in _checked(listed))


def _in_folder(folder: Path) -> list[_Entry]:
    """As Safari leaves a download."""
    if not (folder / MANIFEST).exists():
        raise BadBackup("foreign", _FOREIGN)
    return [
        _Entry(name, path.stat().st_size, functools.partial(_open, path))
        for name, path in files_under(folder, "").items()
    ]


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _in_zip(stream: IO[bytes]) -> list[_Entry]:
    if stream.seek(0, os.SEEK_END) > MOST_BYTES:
        raise BadBackup("too_large", f"it is larger than {MOST_BYTES // MB} MB")
    try:
        try:
            archive = zipfile.ZipFile(stream, metadata_encoding="utf-8")  # as a Mac zips it
        except UnicodeDecodeError:
            archive = zipfile.ZipFile(stream)  # as Windows does
    except _DAMAGE as error:
        stream.seek(0)
        if b"PK".startswith(stream.read(2)):
            raise BadBackup("damaged", "it is cut short or damaged; copy it again") from error
        raise BadBackup("foreign", f"{_FOREIGN}: it is not a ZIP file") from error
    for info in archive.infolist():
        if stat.S_ISLNK(info.external_attr >> 16):
            raise BadBackup("outside", f"{info.filename[:80]!r} in it is a link to another place")
        # Python would inflate the other methods without a limit.
        usual = info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if info.flag_bits & _ENCRYPTED or not usual:
            raise BadBackup("foreign", "it has a password, or an unusual kind of compression")
    return [
        _Entry(info.filename, info.file_size, functools.partial(archive.open, info))
        for info in archive.infolist()
    ]


def _checked(listed: list[_Entry]) -> list[_Entry]:
    if len(listed) > 2 * MOST_FILES or sum(entry.size for entry in listed) > MOST_BYTES:
        limit = f"{MOST_BYTES // MB} MB or {MOST_FILES} files"
        raise BadBackup("too_large", f"it would unpack to more than {limit}")
    entries = _by_name(listed)
    manifest = _manifest(entries.pop(MANIFEST))
    for name, entry in entries.items():
        if (most := layout.largest(name)) is None:
            raise BadBackup("outside", f"{name[:80]!r} in it is outside the folders of a backup")
        if entry.size > most:
            raise BadBackup("too_large", f"{name!r} in it is larger than {most // MB} MB")
        if any(str(parent) in entries for parent in Path(name).parents):
            raise BadBackup("damaged", f"it is damaged: the folder of {name!r} is also a file")
    if missing := sorted(set(manifest.files) - entries.keys()):
        raise BadBackup("damaged", f"it is not whole: {missing[0][:80]!r} is missing")
    for name in sorted(entries.keys() & layout.SAVES.keys()):
        try:
            check(layout.SAVES[name], _read(entries[name]))
        except TooNew as error:
            raise _too_new(f"{name}: {error}") from error
        except ValueError as error:
            raise BadBackup("damaged", f"{name} in it is damaged: {error}") from error
    return list(entries.values())


def _by_name(listed: list[_Entry]) -> dict[str, _Entry]:
    """By their paths from the manifest, since zipping a folder again puts them all inside it."""
    files: dict[str, _Entry] = {}
    for entry in listed:
        name = unicodedata.normalize("NFC", entry.name).replace("\\", "/").removeprefix("./")
        parts = name.split("/")
        too_long = (
            len(parts) > _MOST_FOLDERS or max(map(len, map(os.fsencode, parts))) > _LONGEST_NAME
        )
        if ".." in parts or "" in parts[:-1] or too_long:
            raise BadBackup("outside", f"{name[:80]!r} in it is outside the folders of a backup")
        if parts[-1] and not layout.is_litter(name) and files.setdefault(name, entry) is not entry:
            raise BadBackup("damaged", f"it is damaged: {name[:80]!r} is in it twice")
    manifests = [name for name in files if Path(name).name == MANIFEST]
    if not manifests:
        raise BadBackup("foreign", f"{_FOREIGN}: it has no {MANIFEST}")
    top = min(manifests, key=len).removesuffix(MANIFEST)
    if stray := [name for name in files if not name.startswith(top)]:
        raise BadBackup("outside", f"{stray[0][:80]!r} in it is outside the folders of a backup")
    inside = (entry._replace(name=name.removeprefix(top)) for name, entry in files.items())
    return {entry.name: entry for entry in inside}


def _manifest(entry: _Entry) -> layout.Manifest:
    if entry.size > (layout.largest(MANIFEST) or 0):
        raise BadBackup("too_large", f"{MANIFEST} in it is too large")
    try:
        fields = msgspec.json.decode(_read(entry), type=dict[str, msgspec.Raw])
        if (version := msgspec.json.decode(fields["version"], type=int)) > layout.VERSION:
            raise _too_new(f"it has version {version}, and this one knows {layout.VERSION}")
        return msgspec.json.decode(_read(entry), type=layout.Manifest)
    except (msgspec.MsgspecError, KeyError, ValueError, RecursionError) as error:
        raise BadBackup("damaged", f"{MANIFEST} in it is damaged") from error


def _read(entry: _Entry) -> bytes:
    try:
        with entry.open() as file:
            return file.read(entry.size + 1)  # to its end, where the checksum is tested
    except _DAMAGE as error:
        raise BadBackup("damaged", f"{entry.name!r} in it is damaged; copy it again") from error


def _too_new(detail: str) -> BadBackup:
    return BadBackup("too_new", f"a later release made it ({detail}); install that release first")
