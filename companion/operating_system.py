"""The few things that Linux, macOS and Windows do differently, where no one call serves all."""

import contextlib
import os
import re
import signal
import socket
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

if sys.platform == "win32":
    import filelock  # not elsewhere: it is slow to load, and it must be able to write

    STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGBREAK
    _RENAME_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0  # seconds
else:
    import fcntl

    STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
    _RENAME_PAUSES: tuple[float, ...] = ()

CAN_SHARE_TEMPORARY_FILES = sys.platform != "win32"  # with another process, while they are open
_NOT_ON_WINDOWS = re.compile(r'[\\:*?"<>|\0-\x1f]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


@contextlib.contextmanager
def locked(path: Path, *, wait: bool) -> Iterator[None]:
    """Hold a file or a folder against other processes. The system lets go if this one is killed.

    Raises BlockingIOError if another holds it and `wait` is false, and FileNotFoundError if it is
    not there, or if its last holder removed it.
    """
    with contextlib.ExitStack() as stack:
        if sys.platform == "win32":  # it can neither open a folder nor remove an open file
            path.stat()
            beside = path / ".lock" if path.is_dir() else path.with_name(f".{path.name}.lock")
            try:
                stack.enter_context(filelock.FileLock(beside, blocking=wait))
            except filelock.Timeout as error:
                raise BlockingIOError(path) from error
            path.stat()
        else:
            descriptor = os.open(path, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
            if not os.path.samestat(os.fstat(descriptor), path.stat()):
                raise FileNotFoundError(path)
        yield


def sync(path: Path) -> None:
    """Wait until a file's bytes, or a folder's names, are on the disk."""
    if sys.platform == "win32" and path.is_dir():  # it has no such call for a folder
        return
    descriptor = os.open(path, os.O_RDWR if sys.platform == "win32" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def once_closed(rename: Callable[[Path], object], target: Path) -> None:
    """Rename a file. Windows refuses while it is open, as in a virus scanner, so wait a little."""
    for pause in _RENAME_PAUSES:
        with contextlib.suppress(PermissionError):
            rename(target)
            return
        time.sleep(pause)
    rename(target)


def is_a_file_name(name: str) -> bool:
    """Whether this system takes it for the name of one ordinary file."""
    is_refused = sys.platform == "win32" and _NOT_ON_WINDOWS.search(name)
    return not is_refused and "\0" not in name and name not in ("", ".", "..")


def listen_at(path: Path) -> socket.socket:
    """A socket for `connect_to`. Python on Windows has no Unix sockets, so the file has a port."""
    if sys.platform == "win32":
        listener = socket.create_server(("127.0.0.1", 0))
        path.write_text(str(listener.getsockname()[1]), "ascii")
    else:
        path.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as trying:
            trying.bind(str(path))
            path.chmod(0o600)
            trying.listen()
            listener = trying.dup()
    return listener


def connect_to(path: Path) -> socket.socket:
    if sys.platform == "win32":
        link = socket.create_connection(("127.0.0.1", int(path.read_text("ascii"))))
    else:
        with socket.socket(socket.AF_UNIX) as trying:
            trying.connect(str(path))
            link = trying.dup()
    return link


def give_way() -> None:
    """Lower this process's priority, since the beat of a deal comes first."""
    if sys.platform != "win32":
        os.nice(10)


def limit_memory(most: int) -> None:
    """In bytes, and only on Linux: macOS refuses a limit as low as a decoder's."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
