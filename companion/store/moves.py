"""Renames that happen all together or not at all, even if the power is cut.

They are listed in a journal first, and removing the journal commits them. Whoever opens the saves
and finds a journal takes its renames back, last first. That can itself be cut, and done again.
"""

import contextlib
import fcntl
import json
import os
from collections.abc import Sequence
from pathlib import Path

from companion.store.writer import sync

_JOURNAL = "moves.journal"
Move = tuple[Path, Path]


def move_all(state: Path, moves: Sequence[Move]) -> None:
    """Each target must be free by its turn, and on the same disk as its source."""
    journal = state / _JOURNAL
    fresh = journal.with_suffix(".new")
    listed = [[_relative(path, state) for path in move] for move in moves]
    try:
        with fresh.open("w") as file:
            fcntl.flock(file, fcntl.LOCK_EX)  # so that a reader waits, and undoes nothing
            json.dump(listed, file)
            file.flush()
            os.fsync(file.fileno())
            _rename(fresh, journal)
            for source, target in moves:
                _rename(source, target)
            journal.unlink()
    except BaseException:
        fresh.unlink(missing_ok=True)
        undo_unfinished(state)
        raise
    with contextlib.suppress(OSError):  # it is done, and a cut now could only undo it whole
        sync(state)


def undo_unfinished(state: Path) -> None:
    journal = state / _JOURNAL
    if not is_unfinished(state):
        return
    with contextlib.suppress(FileNotFoundError), journal.open() as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not os.path.samestat(os.fstat(file.fileno()), journal.stat()):
            return
        try:
            moves = [(state / source, state / target) for source, target in json.load(file)]
        except (ValueError, TypeError) as error:
            raise OSError(0, f"{journal} is damaged") from error
        for source, target in reversed(moves):
            if os.path.lexists(target) and not os.path.lexists(source) and source.parent.is_dir():
                _rename(target, source)
        journal.unlink()
        sync(state)


def is_unfinished(state: Path) -> bool:
    return os.path.exists(state / _JOURNAL)


def _rename(source: Path, target: Path) -> None:
    source.rename(target)
    for folder in {target.parent, source.parent}:
        sync(folder)


def _relative(path: Path, state: Path) -> str:
    return str(path.relative_to(state) if path.is_relative_to(state) else path.absolute())
