"""Makes a backup."""

import io
import os
import stat
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from companion.atomic_write import atomic_write
from companion.backup import layout
from companion.backup.layout import MB, MOST_BYTES, MOST_FILES, BadBackup
from companion.family import FORMATS, Household, Paths, files_in_use, files_under
from companion.store import Store

_ZIP_DATES = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)


class LeftOut(NamedTuple):
    """Something that a backup leaves out."""

    file: str  # empty for a damaged save
    message: str


class Contents(NamedTuple):
    """What a backup will hold, by its names in the ZIP file, and what it will lack."""

    saves: dict[str, bytes]
    files: dict[str, Path]
    left_out: list[LeftOut]


def write(paths: Paths, file: Path) -> list[LeftOut]:
    """Writes a backup and returns what it left out. An earlier `file` stays until it is whole."""
    try:
        if file.exists() and not file.is_file():
            raise BadBackup("unwritable", f"cannot write {file}: it is not an ordinary file")
        contents = gather(Household(paths.config, Store(paths.state, writes="never")))
        atomic_write({file: zipped(contents)})
    except OSError as error:
        raise layout.cannot_write(file, error) from error
    return contents.left_out


def gather(home: Household) -> Contents:
    """Lists and tries every file, so that what is left out is known before the backup is sent."""
    saves = {f"saves/{form.name}.json": home.store.encoded(form) for form in FORMATS}
    contents = Contents({name: data for name, data in saves.items() if data}, {}, [])
    for problem in home.store.problems:
        if problem.kind in ("left_alone", "cannot_save"):  # the saves may be whole
            raise BadBackup("unreadable", problem.message)
        contents.left_out.append(LeftOut("", problem.message))
    sizes = {name: len(data) for name, data in contents.saves.items()}
    for name, path in _own_files(home).items():
        try:
            sizes[name] = len(_read(name, path))
            contents.files[name] = path
        except ValueError as error:
            shown = layout.shown(name.partition("/")[2])
            contents.left_out.append(LeftOut(shown, f"{str(path)!r} is left out: {error}"))
    # Each name is in two headers, and twice in the manifest.
    total = sum(size + 300 + 4 * len(name.encode()) for name, size in sizes.items())
    if len(sizes) >= MOST_FILES or total > MOST_BYTES - MB:
        limit = f"{MOST_BYTES // MB} MB and {MOST_FILES} files"
        raise BadBackup("too_large", f"a backup holds at most {limit}; remove recordings")
    return contents


def zipped(contents: Contents) -> Iterator[bytes]:
    """The backup, a file at a time, so that it needs no room on the disk."""
    chunks = _Chunks()
    with zipfile.ZipFile(chunks, "w") as archive:
        for name, data in contents.saves.items():
            _add(archive, name, data)
        for name, path in contents.files.items():
            _add(archive, name, path.read_bytes())
            yield chunks.take()
        checksums = {info.filename: info.CRC for info in archive.infolist()}
        manifest = layout.Manifest(layout.VERSION, list(checksums), checksums)
        _add(archive, layout.MANIFEST, msgspec.json.encode(manifest))
    yield chunks.take()


class _Chunks(io.RawIOBase):
    """A stream that holds only what has been written since it was last taken."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: Any) -> int:  # noqa: ANN401
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = bytes(self._written), bytearray()
        return taken


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    entry = zipfile.ZipInfo(name, min(max(time.localtime()[:6], _ZIP_DATES[0]), _ZIP_DATES[1]))
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)


def _own_files(home: Household) -> dict[str, Path]:
    files = {f"settings/{name}": path for name, path in files_in_use(home.paths).items()}
    recordings = files_under(home.paths.state, home.paths.page_recordings.name)
    files |= {f"saves/{name}": path for name, path in recordings.items()}
    if os.path.isfile(home.config):
        files[layout.SETTINGS_FILE] = home.config
    return {name: path for name, path in sorted(files.items()) if not layout.is_system_file(name)}


def _read(name: str, path: Path) -> bytes:
    most = layout.largest(name) or 0
    if not name.isprintable() or "\\" in name or name.count("/") >= layout.MOST_FOLDERS:
        raise ValueError("a backup cannot hold its name")
    try:
        if path.stat().st_size > most:
            raise ValueError(f"it is larger than {most // MB} MB")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(error.strerror) from error
