"""Puts a backup in place: all is unpacked beside where it will go, and then renamed together."""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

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
from companion.operating_system import sync
from companion.settings.reading import find_settings
from companion.store import Store, journal
from companion.store.writer import REPLACED, copies, set_aside

_UNPACKED, _KEPT, _UNDO = ".restoring", "before-restore-", "backup.zip"
_NO_SETTINGS = b"# The backup had no settings file, so every setting has its default.\n"


class Outcome(NamedTuple):
    """What a restore did."""

    undo: Path  # a backup of how things were
    undo_is_whole: bool  # if not, the replaced files themselves are kept as well
    in_place: bool  # False if the settings' folder is read-only, so they are kept with the saves


@contextlib.contextmanager
def preview(file: Path | IO[bytes]) -> Iterator[Household]:
    """The family that a backup holds, without its sounds, once every file has been checked."""
    with opened(file) as contents, contextlib.ExitStack() as stack:
        try:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            texts = (each for each in contents if not each[0].startswith(layout.SOUNDS))
            _unpack(texts, folder / "saves", folder / "settings")
        except OSError as error:
            raise layout.cannot_write(error.filename, error) from error
        yield Household(folder / layout.SETTINGS_FILE, Store(folder / "saves", writes="never"))


def undo_file(state: Path) -> Path | None:
    """The backup of how things were before the last restore."""
    files = (folder / _UNDO for _, folder in sorted(_kept_in(state).items(), reverse=True))
    return next(filter(os.path.isfile, files), None)


def restore(paths: Paths, file: Path | IO[bytes]) -> Outcome:
    """Restores a backup. The caller must be the saves' only writer, and reopen them afterwards."""
    card, state = paths.card, paths.state
    with opened(file) as contents:
        try:
            state.mkdir(parents=True, exist_ok=True)
            journal.undo_unfinished(state)
            with contextlib.suppress(OSError):
                card.mkdir(parents=True, exist_ok=True)
            in_place = os.access(card, os.W_OK)
            places = [state, card] if in_place else [state]
            earlier = [each for place in places for each in _kept_in(place).items()]
            kept = f"{_KEPT}{max(dict(earlier), default=0) + 1}"
            with _work_folders(places, kept):
                _unpack(contents, state / _UNPACKED / "saves", places[-1] / _UNPACKED / "settings")
                is_whole = _write_undo(paths)
                _swap(paths, places, kept, in_place=in_place)
        except OSError as error:
            raise layout.cannot_write(error.filename or state, error) from error
    undo = state / kept / _UNDO
    spare = [folder for _, folder in earlier]
    if is_whole:
        spare += [*(state / kept).glob("*"), *{place / kept for place in places} - {undo.parent}]
    _remove(path for path in spare if path != undo)
    return Outcome(undo, is_whole, in_place)


def _kept_in(place: Path) -> dict[int, Path]:
    """The folders that restores have left, by their numbers."""
    named = ((re.fullmatch(f"{_KEPT}([0-9]+)", path.name), path) for path in place.glob("*"))
    return {int(name[1]): path for name, path in named if name}


def _remove(paths: Iterable[Path]) -> None:
    """Removes files and folders. The next restore removes whatever this cannot."""
    for path in paths:
        shutil.rmtree(path, ignore_errors=True)
        with contextlib.suppress(OSError):
            path.unlink()


def _write_undo(paths: Paths) -> bool:
    """Backs up what will be replaced, and returns whether that backup holds everything."""
    try:
        return not write(paths, paths.state / _UNPACKED / "saves" / _UNDO)
    except BadBackup as error:
        if error.cause in ("unreadable", "too_large"):
            return False  # such saves can still be replaced
        raise


@contextlib.contextmanager
def _work_folders(places: list[Path], kept: str) -> Iterator[None]:
    """Makes a folder to unpack in and one for what is replaced. `places[0]` has the saves."""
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


def _swap(paths: Paths, places: list[Path], kept: str, *, in_place: bool) -> None:
    """Moves the old files into `kept` and the unpacked ones into place, all or none."""
    (config, state), card, work = paths, paths.card, paths.state / _UNPACKED
    settings_in_use, _ = find_settings(config)
    if not in_place:
        _carry_over(Paths(work / "settings" / SETTINGS_FILE, work / "saves"), paths)

    saves = [copy for form in RELEASED_FORMATS for copy in copies(state, form.name)]
    old = [*saves, paths.page_recordings, paths.restored]
    new = [
        (path, state / kept / path.name if path.name == _UNDO else state / path.name)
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

    for place in places:
        for path in (*(place / _UNPACKED).rglob("*"), place / _UNPACKED, place):
            sync(path)
    journal.rename_all(state, out + new)


def _carry_over(unpacked: Paths, box: Paths) -> None:
    """Turns the backup's settings into overrides of those on an SD card that cannot be written."""
    home = Household(unpacked.config, Store(unpacked.state, writes="on_commit"))
    home.carry_over_to(box.config)
    wired = Household(box.config, Store(box.state, writes="never")).preferences
    if wired.usb and not home.preferences.usb:  # a laptop's backup must not unlearn the buttons
        home.prefer(usb=wired.usb, usb_ports=wired.usb_ports)
    home.store.commit()
    unpacked.config.unlink()
    note_files_on_card(box.card, unpacked.card)
