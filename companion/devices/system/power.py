"""Switching the Pi off, and knowing when not to. Only the installed service does either."""

import contextlib
import logging
import os
import subprocess
import sys
from pathlib import Path

from companion.devices.system.systemd import is_the_service

LOCKS = Path("/proc/locks")
PACKAGE_LOCKS = (Path("/var/lib/dpkg/lock-frontend"), Path("/var/lib/dpkg/lock"))
_LOGIND = ("org.freedesktop.login1", "/org/freedesktop/login1", "org.freedesktop.login1.Manager")
_PATIENCE = 4  # seconds

log = logging.getLogger(__name__)


def power_off() -> bool:
    """True if the program may now end."""
    if not is_the_service():
        return True
    try:
        subprocess.run(["systemctl", "--no-ask-password", "poweroff"], check=True, timeout=10)
    except (OSError, subprocess.SubprocessError) as error:
        log.warning("cannot power off: %s", error)
        return False
    return True


def is_updating() -> bool:
    """Whether cutting the power now could damage the system."""
    if not is_the_service():
        return False
    try:
        blocked = _output("busctl", "get-property", *_LOGIND, "BlockInhibited")
    except subprocess.TimeoutExpired:  # a machine too busy to answer is safer left on
        return True
    return "shutdown" in blocked or any(map(_is_locked, PACKAGE_LOCKS))


def is_in_use() -> bool:
    """Whether the machine should stay on although nobody plays."""
    try:
        return is_updating() or (is_the_service() and _somebody_is_logged_in())
    except subprocess.TimeoutExpired:
        return True


def _somebody_is_logged_in() -> bool:
    for line in _output("loginctl", "list-sessions", "--no-legend").splitlines():
        shown = _output("loginctl", "show-session", line.split()[0])
        facts = dict(fact.partition("=")[::2] for fact in shown.splitlines())
        # An automatic login on the Pi's own console would otherwise keep it on for ever.
        # A desktop may never call itself idle, so its mouse and keys count instead.
        is_a_desktop = facts.get("Type") in ("wayland", "x11")
        left_open = facts.get("Seat") and (is_a_desktop or facts.get("IdleHint") == "yes")
        is_a_person = facts.get("Class", "").startswith("user")
        if is_a_person and facts.get("State") != "closing" and not left_open:
            return True
    return False


def _is_locked(path: Path) -> bool:
    """By the kernel's list, since only root may open dpkg's lock files."""
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            file = path.stat()
            device = f"{os.major(file.st_dev):02x}:{os.minor(file.st_dev):02x}"
            return f" {device}:{file.st_ino} " in LOCKS.read_text()
    return False


def _output(*command: str) -> str:
    try:
        return subprocess.run(
            command, capture_output=True, errors="replace", timeout=_PATIENCE
        ).stdout
    except OSError as error:
        log.warning("cannot run %s: %s", command[0], error)
        return ""
