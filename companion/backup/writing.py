"""Makes a backup."""

import contextlib
import json
import os
import stat
import tempfile
import time
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import msgspec

from companion.backup import layout
from companion.backup.layout import MB, MOST_BYTES, MOST_FILES, BadBackup
from companion.host.household import settings_schema
from companion.problem import Kind
from companion.settings.reading import find_settings, read_settings
from companion.settings.restored import SETTINGS, Restored, files_under
from companion.store import Store
from companion.store.writer import sync
from companion.voice.library import Library

_ZIP_DATES = (1980, 1, 1, 0, 0, 0), (2107, 12, 31, 0, 0, 0)


def write(config: Path, state: Path, file: Path | IO[bytes]) -> list[str]:
    """Returns a note on each file left out. An earlier `file` stays until this one is whole."""
    if not isinstance(file, Path):
        return _zip(config, state, file)
    try:
        if file.exists() and not file.is_file():
            raise BadBackup("unwritable", f"cannot write {file}: it is not an ordinary file")
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".backup-") as folder:
            fresh = Path(folder, "new")
            with fresh.open("wb") as stream:
                notes = _zip(config, state, stream)
            sync(fresh)
            fresh.replace(file)
        sync(file.parent)
    except OSError as error:
        raise layout.cannot_write(file, error) from error
    return notes


def _zip(config: Path, state: Path, stream: IO[bytes]) -> list[str]:
    notes: list[str] = []
    sizes: dict[str, int] = {}
    with zipfile.ZipFile(stream, "w") as archive:
        for name, data in _contents(config, state, notes):
            sizes[name] = len(data) + 300 + 3 * len(name)  # with its headers, and in the manifest
            if len(sizes) >= MOST_FILES or sum(sizes.values()) > MOST_BYTES - MB:
                limit = f"{MOST_BYTES // MB} MB and {MOST_FILES} files"
                raise BadBackup("too_large", f"a backup holds at most {limit}; remove recordings")
            _add(archive, name, data)
        manifest = layout.Manifest(layout.VERSION, list(sizes))
        _add(archive, layout.MANIFEST, msgspec.json.encode(manifest))
    return notes


def _add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    entry = zipfile.ZipInfo(name, min(max(time.localtime()[:6], _ZIP_DATES[0]), _ZIP_DATES[1]))
    entry.external_attr = (stat.S_IFREG | 0o644) << 16
    archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=1)


def _contents(config: Path, state: Path, notes: list[str]) -> Iterator[tuple[str, bytes]]:
    store = Store(state, read_only=True)
    for name, form in layout.SAVES.items():
        if data := store.whole_copy(form):
            yield name, data
    for problem in store.problems:
        if problem.kind in (Kind.LEFT_ALONE, Kind.CANNOT_SAVE):  # the saves may be whole
            raise BadBackup("unreadable", problem.message)
        notes.append(problem.message)

    config, restored = find_settings(config)[0], Restored(config.parent, state)
    files = {f"settings/{name}": path for name, path in restored.files().items()}
    files |= {f"saves/{n}": p for n, p in files_under(state, layout.PAGE_RECORDINGS).items()}
    if restored.folder:
        yield layout.SETTINGS_FILE, _settings_in_use(config, restored, restored.folder / SETTINGS)
    elif os.path.isfile(config):
        files[layout.SETTINGS_FILE] = config
    for name, path in {
        unicodedata.normalize("NFC", n): p for n, p in sorted(files.items())
    }.items():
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


def _settings_in_use(config: Path, restored: Restored, file: Path) -> bytes:
    """The restored file with its comments, unless the card has changed a value in it."""
    languages, schema = Library(restored.own_folder()).languages, settings_schema()
    settings = restored.under(read_settings(config, languages, schema)[0], languages)
    with contextlib.suppress(OSError):
        if settings == read_settings(file, languages, schema)[0]:
            return file.read_bytes()
    values = msgspec.to_builtins(settings)
    tables = {name: values.pop(name) for name in list(values) if isinstance(values[name], dict)}
    rows = []
    for name, table in {"": values, **tables}.items():
        rows += [f"\n[{name}]"] if name else []
        rows += [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items()]
    return "\n".join([*rows, ""]).encode()
