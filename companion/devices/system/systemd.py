"""Being a service: telling systemd that the box is alive."""

import contextlib
import os
import socket
import sys
from collections.abc import Callable


def is_the_service() -> bool:
    """Only the installed unit sets this, so nothing else ever powers a machine off."""
    return os.environ.get("COMPANION_SERVICE") == "1"


def notify(state: str) -> None:
    if sys.platform == "linux" and (address := os.environ.get("NOTIFY_SOCKET")):
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as out:
            abstract = address.startswith("@")
            out.sendto(
                state.encode(), socket.MSG_DONTWAIT, "\0" + address[1:] if abstract else address
            )


class Watchdog:
    """Tells systemd, often enough, that the loop still runs."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._interval = float(os.environ.get("WATCHDOG_USEC") or "inf") / 1e6 / 4
        self._fed_at = now()

    def feed(self) -> None:
        if self._now() >= self._fed_at + self._interval:
            self._fed_at = self._now()
            notify("WATCHDOG=1")
