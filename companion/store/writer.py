"""Gets files onto the disk in order, however slow or full it is.

Only the newest content of each file waits. A write that fails stays first in line and is tried
again, so a finished game's save is never removed before its result is in the records.
"""

import contextlib
import os
import threading
from collections.abc import Callable
from pathlib import Path

_RETRY = 2.0
REPLACED = ".replaced"


def sync(path: Path) -> None:
    """Wait until a file's bytes, or a folder's names, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def copies(folder: Path, name: str) -> tuple[Path, Path]:
    """A file, and the one that it replaced."""
    return folder / f"{name}.json", folder / f"{name}.previous.json"


def set_aside(copy: Path) -> list[Path]:
    """The files that were once this copy and that nothing has replaced, newest first."""
    files = copy.parent.glob(f"{copy.stem}.unreadable-*")
    waiting = [file for file in files if file.suffix != REPLACED and file.is_file()]
    return sorted(waiting, key=lambda file: file.stat().st_mtime_ns, reverse=True)


def mark_replaced(copy: Path) -> None:
    """Before a copy goes, or an older one that was set aside would be taken back into the gap."""
    for aside in set_aside(copy):
        aside.replace(f"{aside}{REPLACED}")


class Writer:
    """Writes at once or, in the `background`, on a thread so that no prompt waits for the disk."""

    def __init__(
        self, folder: Path, on_error: Callable[[OSError], None], *, background: bool
    ) -> None:
        self.failing = False
        self._folder = folder
        self._on_error = on_error
        self._background = background
        self._waiting: dict[str, bytes | None] = {}
        self._changed = threading.Condition()
        self._one_at_a_time = threading.Lock()
        if background:
            threading.Thread(target=self._work, daemon=True).start()

    @property
    def busy(self) -> bool:
        return bool(self._waiting) and not self.failing

    def put(self, name: str, data: bytes | None) -> None:
        """None removes the file."""
        with self._changed:
            self._waiting.pop(name, None)
            self._waiting[name] = data
            self._changed.notify()
        if not self._background:
            self.flush()

    def flush(self) -> None:
        """Write all that waits, as far as the disk allows."""
        with self._one_at_a_time:
            while True:
                with self._changed:
                    if not self._waiting:
                        return
                    name, data = next(iter(self._waiting.items()))
                try:
                    self._remove(name) if data is None else self._write(name, data)
                except OSError as error:
                    self.failing = True
                    self._on_error(error)
                    return
                with self._changed:
                    self.failing = False
                    if self._waiting[name] is data:
                        del self._waiting[name]

    def _work(self) -> None:
        while True:
            with self._changed:
                if self.failing or not self._waiting:
                    self._changed.wait(_RETRY if self.failing else None)
            self.flush()

    def _write(self, name: str, data: bytes) -> None:
        current, previous = copies(self._folder, name)
        fresh = current.with_suffix(".new")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with fresh.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            with contextlib.suppress(OSError):
                fresh.unlink()
            raise
        with contextlib.suppress(FileNotFoundError):
            current.replace(previous)
        fresh.replace(current)
        sync(self._folder)

    def _remove(self, name: str) -> None:
        for path in reversed(copies(self._folder, name)):  # or a cut could revive the older copy
            mark_replaced(path)
            if path.exists():
                path.unlink()
                sync(self._folder)
