"""The one way in which a family's file reaches the disk."""

import contextlib
import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from companion.operating_system import once_closed, sync


def atomic_write(
    contents: Mapping[Path, Iterable[bytes]],
    before_replacing: Callable[[Path], None] = lambda _path: None,
) -> None:
    """Replace each file with its chunks, so that a power cut leaves it either old or new.

    All are written under hidden names before the first is renamed, so a full disk changes none.
    """
    try:
        for path, chunks in contents.items():
            with unfinished(path).open("wb") as file:
                file.writelines(chunks)
                file.flush()
                os.fsync(file.fileno())
    except BaseException:
        for path in contents:
            with contextlib.suppress(OSError):
                unfinished(path).unlink()
        raise
    for path in contents:
        before_replacing(path)
        once_closed(unfinished(path).replace, path)
        with contextlib.suppress(OSError):  # the file is replaced, so this is no refusal
            sync(path.parent)


def unfinished(path: Path) -> Path:
    """The name that a file has while it is being written."""
    return path.with_name(f".{path.stem}.new")
