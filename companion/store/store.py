"""Reading, migrating and saving the files. writer.py gets them onto the disk."""

import contextlib
import errno
import zlib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import msgspec

from companion.problem import Problem
from companion.store.journal import undo_unfinished
from companion.store.writer import Unwritten, Writer, copies, mark_replaced, set_aside

_MOST_BYTES = 1024 * 1024
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, RecursionError, msgspec.MsgspecError)
T = TypeVar("T")


class Format(NamedTuple, Generic[T]):
    """One saved file. Its version is one more than the number of its migrations."""

    name: str
    parse: Callable[[Any], T]  # raises ValueError for content of the wrong shape
    migrations: Sequence[Callable[[Any], Any]] = ()  # from version 1 to 2, from 2 to 3, and so on

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def migrated(self, content: Any, version: int) -> Any:  # noqa: ANN401
        """The content of a file of that version, as today's version has it."""
        for migrate in self.migrations[version - 1 :]:
            content = migrate(content)
        return content


class TooNew(ValueError):
    """A later release wrote the file."""


class _Versioned(msgspec.Struct):
    """The outer object of every saved file."""

    version: int
    content: Any = None


class Store:
    """The saved files of one folder. With no folder, it keeps things in memory.

    `unwritten` is what another store has handed over: it is newer than the disk.
    `problems` collects what went wrong, for the host to announce.
    """

    def __init__(
        self,
        folder: Path | None,
        *,
        writes: Literal["at_once", "in_background", "on_commit", "never"] = "at_once",
        unwritten: Unwritten | None = None,
    ) -> None:
        self.problems: list[Problem] = []
        self._folder = folder
        self._writes = writes
        self._writer = None
        if folder and writes != "never":
            self._writer = Writer(folder, self._on_error, background=writes == "in_background")
        self._unwritten = unwritten or {}
        self._disk_at_hand_over: dict[Path, bytes] | None = None
        self._latest: dict[str, Any] = {}
        self._newer_fields: dict[str, dict[str, Any]] = {}
        self._left_alone: set[str] = set()
        self._reinstated: set[Path] = set()
        self._error: OSError | None = None  # the latest of the disk's refusals
        self._has_dropped_a_write = False
        self._open()

    @property
    def folder(self) -> Path | None:
        return self._folder

    @property
    def busy(self) -> bool:
        """Whether a write is under way."""
        return bool(self._writer and self._writer.busy)

    def is_kept(self, form: Format[Any]) -> bool:
        """Whether what is saved in that file reaches the disk."""
        return bool(self._writer and not self._writer.failing and form.name not in self._left_alone)

    def load(self, form: Format[T]) -> T | None:
        """Read the newest whole copy of that file. None if there is none."""
        if form.name not in self._latest:
            self._latest[form.name] = self._read_either_copy(form)
        content: T | None = self._latest[form.name]
        return content

    def save(self, form: Format[T], content: T) -> None:
        if content != self.load(form):
            self._latest[form.name] = content
            self._write(form, self.encoded(form))

    def encoded(self, form: Format[Any]) -> bytes | None:
        """What `load` gives, as a file of today's version."""
        if (content := self.load(form)) is None:
            return None
        whole = _with_fields(msgspec.to_builtins(content), self._newer_fields.get(form.name))
        return msgspec.json.encode(_Versioned(form.version, whole))

    def clear(self, form: Format[Any]) -> None:
        self._latest[form.name] = None
        self._newer_fields.pop(form.name, None)
        self._write(form, None)

    def flush(self) -> None:
        """Wait for the disk, and try again whatever it has refused."""
        if self._writer:
            self._writer.flush()

    def commit(self) -> None:
        """Write all that was saved, or else raise OSError."""
        if not self._has_dropped_a_write:
            self.flush()
        if self._has_dropped_a_write or not self._writer or self._writer.failing:
            raise self._error or OSError(errno.EACCES, "a save cannot be opened", self._folder)

    def hand_over(self) -> Unwritten:
        """Stop writing, so that another process may. Returns what the disk has refused so far."""
        self.flush()
        self._unwritten = self._writer.take_waiting() if self._writer else {}
        self._disk_at_hand_over = self._snapshot()
        return self._unwritten

    def reopen(self) -> None:
        """Read each file afresh when it is next loaded: another process may have written it."""
        if self._folder:
            self._latest.clear()
            self._newer_fields.clear()
            self._left_alone.clear()
        if self._snapshot() != self._disk_at_hand_over:  # the other process wrote them too
            self._unwritten = {}
        self._disk_at_hand_over = None
        self._open()

    def leave_alone(self, form: Format[Any]) -> None:
        """Write nothing to that file until the next start."""
        self._left_alone.add(form.name)

    def set_aside_files(self) -> list[Path]:
        """The files set aside as unreadable, except those that `load` could read after all."""
        files = self._folder.glob("*.unreadable-*") if self._folder else ()
        return sorted(set(files) - self._reinstated)

    def can_read(self, form: Format[Any], path: Path) -> bool:
        try:
            with path.open("rb") as file:
                _parse(form, file.read(_MOST_BYTES))
        except (OSError, *_DAMAGE):
            return False
        return True

    def _open(self) -> None:
        try:
            if self._folder:
                undo_unfinished(self._folder)
        except OSError as error:  # a save made now would be lost when the undoing succeeds
            self._writer = None
            self._on_error(error)
        if self._writer:
            for name, data in self._unwritten.items():
                self._writer.put(name, data)

    def _write(self, form: Format[Any], data: bytes | None) -> None:
        if form.name in self._left_alone:
            self._has_dropped_a_write = True
        elif self._writer:
            self._writer.put(form.name, data)
            if self._writes == "at_once":
                self._writer.flush()

    def _snapshot(self) -> dict[Path, bytes]:
        """The saved files as they are on the disk."""
        files = {}
        for path in self._folder.glob("*.json") if self._folder else ():
            with contextlib.suppress(OSError):
                files[path] = path.read_bytes()
        return files

    def _read_either_copy(self, form: Format[T]) -> T | None:
        if form.name in self._unwritten:
            if not (data := self._unwritten[form.name]):
                return None
            content, self._newer_fields[form.name] = _parse(form, data)
            return content
        earlier_problems = len(self.problems)
        for path in self._reinstate(form, self._folder) if self._folder else ():
            try:
                with path.open("rb") as file:
                    data = file.read(_MOST_BYTES)
            except (FileNotFoundError, NotADirectoryError):
                continue
            except OSError as error:
                self._report_left_alone(form, f"cannot open {path}: {error.strerror}")
                continue
            try:
                content, self._newer_fields[form.name] = _parse(form, data)
            except _DAMAGE as error:
                self._set_aside(form, path, data, f"cannot read {path}: {error}")
                continue
            if len(self.problems) > earlier_problems:
                self.problems.append(Problem.of("older_copy", path=path))
            return content
        return None

    def _reinstate(self, form: Format[Any], folder: Path) -> list[Path]:
        """Put back what an earlier release set aside as too new, and return the copies to read."""
        found = list(copies(folder, form.name))
        with contextlib.suppress(OSError):
            for index, place in enumerate(found):
                # A .new file shows that the gap is from a write that was cut short.
                if place.exists() or any(folder.glob(f"*{place.stem}.new")):
                    break
                if aside := next((f for f in set_aside(place) if self.can_read(form, f)), None):
                    self._reinstated.add(aside)
                    found[index] = aside  # where it is read if it cannot be moved
                    if self._writer:
                        found[index] = aside.replace(place)
        return found

    def _set_aside(self, form: Format[Any], path: Path, data: bytes, message: str) -> None:
        if self._writer:
            aside = path.with_suffix(f".unreadable-{zlib.crc32(data):08x}")
            try:
                mark_replaced(path)
                path.replace(aside)
            except OSError:
                self._report_left_alone(form, message)
                return
            message += f"; set aside as {aside.name}"
        self.problems.append(Problem.of("set_aside", cause=message))

    def _report_left_alone(self, form: Format[Any], message: str) -> None:
        """Report a file that may be whole, and write nothing over it until the next start."""
        self._left_alone.add(form.name)
        self.problems.append(Problem.of("left_alone", cause=message))

    def _on_error(self, error: OSError) -> None:
        if not self._error:
            self.problems.append(
                Problem.of("cannot_save", folder=self._folder, cause=error.strerror)
            )
        self._error = error


def check(form: Format[Any], data: bytes) -> None:
    """Check that this release can open such a file. Raises ValueError, which may be `TooNew`."""
    try:
        _parse(form, data)
    except TooNew:
        raise
    except _DAMAGE as error:
        raise ValueError(error) from error


def _parse(form: Format[T], data: bytes) -> tuple[T, dict[str, Any]]:
    """A file's content, and the fields that this release does not know."""
    versioned = msgspec.json.decode(data, type=_Versioned)
    if not 1 <= versioned.version <= form.version:
        known = f"this release knows up to {form.version}"
        fault = TooNew if versioned.version > form.version else ValueError
        raise fault(f"it has format version {versioned.version}, and {known}")
    raw = form.migrated(versioned.content, versioned.version)
    content = form.parse(raw)
    return content, _unknown_fields(raw, content)


def _unknown_fields(raw: object, content: object) -> dict[str, Any]:
    """The top-level fields that a later release wrote, to be written back for it."""
    known = getattr(content, "__struct_fields__", ())
    return {k: v for k, v in raw.items() if k not in known} if isinstance(raw, dict) else {}


def _with_fields(content: object, fields: dict[str, Any] | None) -> object:
    return content | fields if fields and isinstance(content, dict) else content
