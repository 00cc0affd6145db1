"""Renames that happen all together or not at all, even if the power is cut. A restore uses them.

They are listed in a journal first, and removing the journal commits them. Whoever opens the saves
and finds a journal takes its renames back, last first. That can itself be cut, and done again.
"""

import contextlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

from companion.atomic_write import atomic_write
from companion.operating_system import locked, once_closed, sync

_JOURNAL = "moves.journal"


def rename_all(state: Path, renames: Sequence[tuple[Path, Path]]) -> None:
    """Rename each source to its target, which must be free by its turn and on the same disk."""
    journal = state / _JOURNAL
    listed = [[_relative(path, state) for path in pair] for pair in renames]
    try:
        atomic_write({journal: [json.dumps(listed).encode()]})
        with locked(journal, wait=True):
            sync(state)
            for source, target in renames:
                _rename(source, target)
            journal.unlink()
    except BaseException:
        undo_unfinished(state)
        raise
    with contextlib.suppress(OSError):  # it is done, and a cut now could only undo it whole
        sync(state)


def undo_unfinished(state: Path) -> None:
    journal = state / _JOURNAL
    if not is_unfinished(state):
        return
    with contextlib.suppress(FileNotFoundError), locked(journal, wait=True):
        text = journal.read_bytes()
        try:
            renames = [(state / source, state / target) for source, target in json.loads(text)]
        except (ValueError, TypeError) as error:
            raise OSError(0, f"{journal} is damaged") from error
        for source, target in reversed(renames):
            if os.path.lexists(target) and not os.path.lexists(source) and source.parent.is_dir():
                _rename(target, source)
        journal.unlink()
        sync(state)


def is_unfinished(state: Path) -> bool:
    return os.path.exists(state / _JOURNAL)


def _rename(source: Path, target: Path) -> None:
    once_closed(source.rename, target)
    for folder in {target.parent, source.parent}:
        sync(folder)


def _relative(path: Path, state: Path) -> str:
    return str(path.relative_to(state) if path.is_relative_to(state) else path.absolute())
