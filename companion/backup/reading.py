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
from companion.backup.layout import MANIFEST, MB, MOST_BYTES, MOST_FILES, BadBackup, is_system_file
from companion.backup.original_names import original_names
from companion.family import files_under
from companion.operating_system import is_a_file_name
from companion.store.store import TooNew, check

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError)
_ENCRYPTED = 1
_LONGEST_NAME, _MOST_NESTED_ZIPS = 255, 3
_FOREIGN = "it is not a backup of Table Companion"


class _Entry(NamedTuple):
    """One file of a backup, not yet read."""

    name: str
    size: int
    open: Callable[[], IO[bytes]]
    checksum: int | None = None


@contextlib.contextmanager
def opened(file: Path | IO[bytes]) -> Iterator[Iterator[tuple[str, bytes]]]:
    """Gives a backup's files one at a time, once its names, sizes and saves are checked."""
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
        yield ((entry.name, _read(entry)) for entry in _checked(_unwrapped(listed, stack)))


def _in_folder(folder: Path) -> list[_Entry]:
    """Lists a backup that is already unzipped, as Safari leaves a download."""
    if not (folder / MANIFEST).exists():
        raise BadBackup("foreign", _FOREIGN)
    return [
        _Entry(_normalised(name), path.stat().st_size, functools.partial(_open, path))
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
            archive = zipfile.ZipFile(stream)  # `original_names` corrects what this misreads
    except _DAMAGE as error:
        stream.seek(0)
        if b"PK".startswith(stream.read(2)):
            raise BadBackup("damaged", "it is cut short or damaged; copy it again") from error
        raise BadBackup("foreign", f"{_FOREIGN}: it is not a ZIP file") from error
    for info in archive.infolist():
        if stat.S_ISLNK(info.external_attr >> 16):
            raise _outside(info.filename)
        # Python would inflate the other methods without a limit.
        usual = info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if info.flag_bits & _ENCRYPTED or not usual:
            raise BadBackup("foreign", "it has a password, or an unusual kind of compression")
    return [
        _Entry(
            _normalised(info.filename),
            info.file_size,
            functools.partial(archive.open, info),
            info.CRC,
        )
        for info in archive.infolist()
    ]


def _normalised(name: str) -> str:
    if "/" not in name:  # otherwise a backslash may be half of a Japanese or Chinese character
        name = name.replace("\\", "/")
    return unicodedata.normalize("NFC", name).removeprefix("./")


def _unwrapped(listed: list[_Entry], stack: contextlib.ExitStack) -> list[_Entry]:
    """The backup's files, without folders or system files. It may be inside another ZIP file."""
    beside: list[_Entry] = []
    for _ in range(1 + _MOST_NESTED_ZIPS):
        if len(listed) > 2 * MOST_FILES or sum(entry.size for entry in listed) > MOST_BYTES:
            limit = f"{MOST_BYTES // MB} MB or {MOST_FILES} files"
            raise BadBackup("too_large", f"it would unpack to more than {limit}")
        files = [e for e in listed if not (e.name.endswith("/") or is_system_file(e.name))]
        if any(map(_is_manifest, files)):
            if beside:
                raise _outside(beside[0].name)
            return files
        if not (inner := next((e for e in files if e.name.lower().endswith(".zip")), None)):
            break
        beside += [entry for entry in files if entry is not inner]
        with _naming_damage(inner):
            listed = _in_zip(stack.enter_context(inner.open()))
    raise BadBackup("foreign", f"{_FOREIGN}: it has no {MANIFEST}")


def _is_manifest(entry: _Entry) -> bool:
    return entry.name.rpartition("/")[2] == MANIFEST


def _checked(listed: list[_Entry]) -> list[_Entry]:
    first = min(filter(_is_manifest, listed), key=lambda entry: len(entry.name))
    manifest = _manifest(first)
    entries = _by_name(listed, first.name.removesuffix(MANIFEST), manifest)
    del entries[MANIFEST]
    for name, entry in entries.items():
        if (most := layout.largest(name)) is None or not _is_safe(name):
            raise _outside(name)
        if entry.size > most:
            raise BadBackup("too_large", f"{name!r} in it is larger than {most // MB} MB")
        if any(parent.as_posix() in entries for parent in Path(name).parents):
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


def _by_name(listed: list[_Entry], top: str, manifest: layout.Manifest) -> dict[str, _Entry]:
    """The files by their original names, without the folder `top` that zipping again adds."""
    files: dict[str, _Entry] = {}
    for entry in listed:
        if not entry.name.startswith(top):
            raise _outside(entry.name)
        if files.setdefault(entry.name.removeprefix(top), entry) is not entry:
            raise BadBackup("damaged", f"it is damaged: {entry.name[:80]!r} is in it twice")
    checksums = {name: entry.checksum for name, entry in files.items()}
    for found, original in original_names(checksums, manifest).items():
        files[original] = files.pop(found)
    return {name: entry._replace(name=name) for name, entry in files.items()}


def _is_safe(name: str) -> bool:
    """Whether a file of that name can be made, and would be inside its folder."""
    parts = name.split("/")
    fits = all(len(os.fsencode(part)) <= _LONGEST_NAME for part in parts)
    return fits and len(parts) <= layout.MOST_FOLDERS and all(map(is_a_file_name, parts))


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
    with _naming_damage(entry), entry.open() as file:
        return file.read(entry.size + 1)  # to its end, where the checksum is tested


@contextlib.contextmanager
def _naming_damage(entry: _Entry) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise BadBackup("damaged", f"{entry.name!r} in it is damaged; copy it again") from error


def _outside(name: str) -> BadBackup:
    shown = layout.shown(name)
    return BadBackup("outside", f"{shown!r} in it is outside what a backup holds", shown)


def _too_new(detail: str) -> BadBackup:
    return BadBackup("too_new", f"a later release made it ({detail}); install that release first")
