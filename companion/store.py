"""Versioned JSON files that survive a power cut. Trouble is reported, and never raised."""

import contextlib
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from companion.problem import Problem
from companion.table.line import Line

VERSION = 1
_MOST_BYTES = 1024 * 1024
T = TypeVar("T")


class _Envelope(msgspec.Struct):
    version: int
    content: Any = None


class Store:
    """With no folder, it keeps nothing. `problems` fills up for the host to announce."""

    def __init__(self, folder: Path | None, *, read_only: bool = False) -> None:
        self.problems: list[Problem] = []
        self._folder = folder
        self._read_only = read_only
        self._has_complained = False
        self.working = False  # the latest save reached the disk

    def load(self, name: str, parse: Callable[[Any], T]) -> T | None:
        """The newest whole copy. `parse` raises ValueError for content of the wrong shape."""
        damaged = False
        for path in self._copies(name):
            try:
                content = parse(_read(path))
            except (FileNotFoundError, NotADirectoryError):
                continue
            except (OSError, ValueError, RecursionError, msgspec.MsgspecError) as error:
                self._set_aside(path, error)
                damaged = True
                continue
            if damaged:
                self.problems.append(Problem(f"using {path}", (Line("notice.older_copy"),)))
            return content
        return None

    def save(self, name: str, content: object) -> None:
        if not self._folder:
            return
        current, previous = self._copies(name)
        fresh = current.with_suffix(".new")
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            with fresh.open("wb") as file:
                file.write(msgspec.json.encode(_Envelope(VERSION, content)))
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(FileNotFoundError):
                current.replace(previous)
            fresh.replace(current)
            _sync(self._folder)
            self.working = True
        except OSError as error:
            self.working = False
            self._complain(error)
            with contextlib.suppress(OSError):
                fresh.unlink()

    def clear(self, name: str) -> None:
        try:
            for path in reversed(self._copies(name)):  # or a power cut could revive the older copy
                if path.exists():
                    path.unlink()
                    _sync(path.parent)
        except OSError as error:
            self._complain(error)

    def _copies(self, name: str) -> list[Path]:
        folder = self._folder
        return [folder / f"{name}.json", folder / f"{name}.previous.json"] if folder else []

    def _set_aside(self, path: Path, error: Exception) -> None:
        message = f"cannot read {path}: {error}"
        if not self._read_only:
            with contextlib.suppress(OSError), path.open("rb") as file:
                aside = path.with_suffix(f".unreadable-{zlib.crc32(file.read(_MOST_BYTES)):08x}")
                path.replace(aside)
                message += f"; set aside as {aside.name}"
        self.problems.append(Problem(message, (Line("notice.set_aside"),)))

    def _complain(self, error: OSError) -> None:
        if not self._has_complained:
            self._has_complained = True
            message = f"cannot save in {self._folder}: {error.strerror}"
            self.problems.append(Problem(message, (Line("notice.cannot_save"),)))


def _read(path: Path) -> object:
    with path.open("rb") as file:
        envelope = msgspec.json.decode(file.read(_MOST_BYTES), type=_Envelope)
    if envelope.version != VERSION:
        raise ValueError(
            f"it has format version {envelope.version}, and this release knows {VERSION}"
        )
    return envelope.content


def _sync(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
