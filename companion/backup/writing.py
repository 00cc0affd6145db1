"""Makes a backup."""

import io
import os
import stat
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from companion.atomic_write import atomic_write
from companion.backup import layout
from companion.backup.layout import MB, MOST_BYTES, MOST_FILES, BadBackup
from companion.family import FORMATS, Household, Paths, files_in_use, files_under
from companion.problem import Kind
from companion.store import Store

_ZIP_DATES = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)


def write(paths: Paths, file: Path) -> list[str]:
    """Returns a note on each file left out. An earlier `file` stays until this one is whole."""
    notes: list[str] = []
    try:
        if file.exists() and not file.is_file():
            raise BadBackup("unwritable", f"cannot write {file}: it is not an ordinary file")
        atomic_write(
            {file: zipped(Household(paths.config, Store(paths.state, writes="never")), notes)}
        )
    except OSError as error:
        raise layout.cannot_write(file, error) from error
    return notes


def zipped(home: Household, notes: list[str]) -> Iterator[bytes]:
    """The backup, a file at a time. `notes` gets one for each file that is left out."""
    sizes: dict[str, int] = {}
    chunks = _Chunks()
    with zipfile.ZipFile(chunks, "w") as archive:
        for name, data in _contents(home, notes):
            sizes[name] = len(data) + 300 + 3 * len(name)  # with its headers, and in the manifest
            if len(sizes) >= MOST_FILES or sum(sizes.values()) > MOST_BYTES - MB:
                limit = f"{MOST_BYTES // MB} MB and {MOST_FILES} files"
                raise BadBackup("too_large", f"a backup holds at most {limit}; remove recordings")
            _add(archive, name, data)
            yield chunks.take()
        manifest = layout.Manifest(layout.VERSION, list(sizes))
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


def _contents(home: Household, notes: list[str]) -> Iterator[tuple[str, bytes]]:
    saves = {f"saves/{form.name}.json": home.store.encoded(form) for form in FORMATS}
    for problem in home.store.problems:
        if problem.kind in (Kind.LEFT_ALONE, Kind.CANNOT_SAVE):  # the saves may be whole
            raise BadBackup("unreadable", problem.message)
        notes.append(problem.message)
    yield from ((name, data) for name, data in saves.items() if data)

    files = {f"settings/{name}": path for name, path in files_in_use(home.paths).items()}
    recordings = files_under(home.paths.state, home.paths.page_recordings.name)
    files |= {f"saves/{name}": path for name, path in recordings.items()}
    if os.path.isfile(home.config):
        files[layout.SETTINGS_FILE] = home.config
    for name, path in sorted(files.items()):
        if layout.is_litter(name):
            continue
        try:
            yield name, _read(name, path)
        except ValueError as error:
            notes.append(f"{str(path)!r} is left out: {error}")


def _read(name: str, path: Path) -> bytes:
    most = layout.largest(name) or 0
    if not name.isprintable() or "\\" in name:
        raise ValueError("a ZIP file cannot hold its name")
    try:
        if path.stat().st_size > most:
            raise ValueError(f"it is larger than {most // MB} MB")
        return path.read_bytes()
    except OSError as error:
        raise ValueError(error.strerror) from error
