"""One box at a time: two would fight over the pins, the speaker and the save."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from companion import paths
from companion.devices.system.systemd import is_the_service
from companion.operating_system import locked

SERVICE_IS_RUNNING = (
    "the table-companion service is running; stop it with: sudo systemctl stop table-companion"
)


class AlreadyRunning(Exception):
    """Another copy holds the devices or the saves; the message says which."""


@contextlib.contextmanager
def only_box(state: Path, *, uses_devices: bool) -> Iterator[None]:
    with contextlib.suppress(OSError):  # the store will say so, when it comes to save
        state.mkdir(parents=True, exist_ok=True)
    with contextlib.ExitStack() as locks:
        if is_the_service():
            locks.enter_context(_locked(paths.SERVICE_RUNTIME))
        elif uses_devices and service_is_running():
            raise AlreadyRunning(SERVICE_IS_RUNNING)
        if not locks.enter_context(_locked(state)):
            another = f"another companion is using {state}; stop it, or pass another --state"
            raise AlreadyRunning(SERVICE_IS_RUNNING if service_is_running() else another)
        yield


def service_is_running() -> bool:
    with _locked(paths.SERVICE_RUNTIME) as free:
        return not free


@contextlib.contextmanager
def _locked(folder: Path) -> Iterator[bool]:
    """False only if another process holds it. On the box, this needs no write."""
    with contextlib.ExitStack() as stack:
        free = True
        try:
            stack.enter_context(locked(folder, wait=False))
        except OSError as error:
            free = not isinstance(error, BlockingIOError)
        yield free
