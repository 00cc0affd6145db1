"""Gets the saved files onto the disk in order, however slow or full it is.

Only the newest content of each file waits. All that waits is written together or not at all, and
removals come last, so a finished game's save is never removed before its result is in the records.
"""

import contextlib
import threading
from collections.abc import Callable
from pathlib import Path

from companion.atomic_write import atomic_write
from companion.operating_system import once_closed, sync

_RETRY = 2.0
REPLACED = ".replaced"
Unwritten = dict[str, bytes | None]  # each file's content by its name, or None to remove it


def copies(folder: Path, name: str) -> tuple[Path, Path]:
    """The paths of a saved file and of its previous copy."""
    return folder / f"{name}.json", folder / f"{name}.previous.json"


def set_aside(copy: Path) -> list[Path]:
    """List this copy's set-aside files that are not marked as replaced, newest first."""
    files = copy.parent.glob(f"{copy.stem}.unreadable-*")
    waiting = [file for file in files if file.suffix != REPLACED and file.is_file()]
    return sorted(waiting, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def mark_replaced(copy: Path) -> None:
    """Mark this copy's set-aside files, so that they are not put back once it has gone."""
    for aside in set_aside(copy):
        aside.replace(f"{aside}{REPLACED}")


class Writer:
    """Writes on `flush` and, in the `background`, on a thread so that no prompt waits."""

    def __init__(
        self, folder: Path, on_error: Callable[[OSError], None], *, background: bool
    ) -> None:
        self.failing = False
        self._folder = folder
        self._on_error = on_error
        self._waiting: Unwritten = {}
        self._changed = threading.Condition()
        self._one_at_a_time = threading.Lock()
        if background:
            threading.Thread(target=self._write_in_background, daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._waiting) and not self.failing

    def put(self, name: str, data: bytes | None) -> None:
        with self._changed:
            self._waiting.pop(name, None)
            self._waiting[name] = data
            self._changed.notify()

    def take_waiting(self) -> Unwritten:
        """Remove and return all that waits, so that it is not tried again."""
        with self._one_at_a_time, self._changed:
            waiting, self._waiting, self.failing = self._waiting, {}, False
            return waiting

    def flush(self) -> None:
        """Write all that waits, if the disk allows."""
        with self._one_at_a_time:
            while batch := self._waiting.copy():
                try:
                    self._write(batch)
                except OSError as error:
                    self.failing = True
                    self._on_error(error)
                    return
                with self._changed:
                    self.failing = False
                    for name, data in batch.items():
                        if self._waiting[name] is data:
                            del self._waiting[name]

    def _write_in_background(self) -> None:
        while True:
            with self._changed:
                if self.failing or not self._waiting:
                    self._changed.wait(_RETRY if self.failing else None)
            self.flush()

    def _write(self, batch: Unwritten) -> None:
        contents = {copies(self._folder, name)[0]: [data] for name, data in batch.items() if data}
        if contents:
            self._folder.mkdir(parents=True, exist_ok=True)
            atomic_write(contents, before_replacing=self._keep_as_previous)
        for name, data in batch.items():
            if data is None:
                self._remove(name)

    def _keep_as_previous(self, path: Path) -> None:
        with contextlib.suppress(FileNotFoundError):
            once_closed(path.replace, copies(self._folder, path.stem)[1])

    def _remove(self, name: str) -> None:
        for path in reversed(copies(self._folder, name)):  # or a cut could revive the older copy
            mark_replaced(path)
            if path.exists():
                path.unlink()
                with contextlib.suppress(OSError):  # it is gone, so this is no refusal
                    sync(self._folder)
