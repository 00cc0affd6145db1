"""Puts a backup in place: all is unpacked beside where it will go, and then renamed together."""

import contextlib
import itertools
import os
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from companion.atomic_write import sync
from companion.backup import layout
from companion.backup.layout import BadBackup
from companion.backup.reading import opened
from companion.backup.writing import write
from companion.family import (
    OWN_FOLDERS,
    RELEASED_FORMATS,
    SETTINGS_FILE,
    Household,
    Paths,
    note_files_on_card,
)
from companion.settings.reading import find_settings
from companion.store import Store, journal
from companion.store.writer import REPLACED, copies, set_aside

_UNPACKED = ".restoring"
_NO_SETTINGS = b"# The backup had no settings file, so every setting has its default.\n"


class Outcome(NamedTuple):
    """What a restore did."""

    undo: Path  # a backup of how things were; its folder has the saves that were replaced
    in_place: bool  # False if the settings' folder is read-only, so they are kept with the saves


def restore(paths: Paths, file: Path | IO[bytes]) -> Outcome:
    """The caller must be the only writer of the saves, and open them afresh afterwards."""
    card, state = paths.card, paths.state
    with opened(file) as contents:
        try:
            state.mkdir(parents=True, exist_ok=True)
            journal.undo_unfinished(state)
            with contextlib.suppress(OSError):
                card.mkdir(parents=True, exist_ok=True)
            in_place = os.access(card, os.W_OK)
            places = [state, card] if in_place else [state]
            kept = _free_name(places)
            with _room_to_work(places, kept):
                _unpack(contents, state / _UNPACKED / "saves", places[-1] / _UNPACKED / "settings")
                _swap(paths, kept, in_place=in_place)
        except OSError as error:
            raise layout.cannot_write(error.filename or state, error) from error
    return Outcome(state / kept / "backup.zip", in_place)


def _free_name(places: list[Path]) -> str:
    names = (f"before-restore-{number}" for number in itertools.count(1))
    return next(name for name in names if not any(os.path.lexists(p / name) for p in places))


@contextlib.contextmanager
def _room_to_work(places: list[Path], kept: str) -> Iterator[None]:
    """`places` starts with the folder of the saves."""
    try:
        for place in dict.fromkeys(places):
            shutil.rmtree(place / _UNPACKED, ignore_errors=True)  # left by a power cut
            (place / _UNPACKED).mkdir()
            (place / kept).mkdir()
        yield
    finally:
        if not journal.is_unfinished(places[0]):  # or undoing would need them
            for place in places:
                shutil.rmtree(place / _UNPACKED, ignore_errors=True)
                with contextlib.suppress(OSError):
                    (place / kept).rmdir()  # only if it is empty


def _unpack(contents: Iterable[tuple[str, bytes]], saves: Path, settings: Path) -> None:
    saves.mkdir()
    settings.mkdir()
    (settings / SETTINGS_FILE).write_bytes(_NO_SETTINGS)
    for name, data in contents:
        top, _, rest = name.partition("/")
        path = {"saves": saves, "settings": settings}[top] / rest
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def _swap(paths: Paths, kept: str, *, in_place: bool) -> None:
    (config, state), card, work = paths, paths.card, paths.state / _UNPACKED
    settings_in_use, _ = find_settings(config)
    if not in_place:
        _carry_over(Paths(work / "settings" / SETTINGS_FILE, work / "saves"), paths)
    with contextlib.suppress(BadBackup):  # the files themselves are kept in any case
        write(paths, work / "saves" / "backup.zip")

    saves = [copy for form in RELEASED_FORMATS for copy in copies(state, form.name)]
    old = [*saves, paths.page_recordings, paths.restored]
    new = [
        (path, state / kept / path.name if path.suffix == ".zip" else state / path.name)
        for path in sorted((work / "saves").iterdir())
    ]
    if in_place:
        old += dict.fromkeys([config, settings_in_use, *(card / n for n in OWN_FOLDERS)])
        new += [
            (path, config if path.name == SETTINGS_FILE else card / path.name)
            for path in sorted((card / _UNPACKED / "settings").iterdir())
        ]
    else:
        new.append((work / "settings", paths.restored))
    out = [(path, path.parent / kept / path.name) for path in old if os.path.lexists(path)]
    # Or the store would take one back where the backup has no file.
    out += [(aside, Path(f"{aside}{REPLACED}")) for copy in saves for aside in set_aside(copy)]

    for place in [state, card] if in_place else [state]:
        for path in (*(place / _UNPACKED).rglob("*"), place / _UNPACKED, place):
            sync(path)
    journal.rename_all(state, out + new)


def _carry_over(unpacked: Paths, box: Paths) -> None:
    """Turn the backup's settings into overrides of those on a card that cannot be written."""
    home = Household(unpacked.config, Store(unpacked.state, writes="on_commit"))
    home.carry_over_to(box.config)
    home.store.commit()
    unpacked.config.unlink()
    note_files_on_card(box.card, unpacked.card)
