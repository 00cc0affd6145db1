"""Keyboards, and encoders that act as one, read with python-evdev: SDL needs a display for them."""

import contextlib
import logging
from pathlib import Path
from typing import Any

from companion.devices.buttons.usb import KEYS, SYSFS, UsbContacts
from companion.devices.switchboard import Switchboard

_RESCAN = 1.0
_EV_KEY, _REPEAT = 1, 2
_HDMI_REMOTE = "001e"  # a bus type
# Speakers and power buttons also present themselves as keyboards, with only these keys.
_POWER_AND_MEDIA = {*range(113, 117), 142, 143, *range(163, 169), 200, 201, 207, 208, 248}
_KEY_CODES = frozenset(range(1, 256)) - _POWER_AND_MEDIA

log = logging.getLogger(__name__)


class Keyboards:
    """Never grabs a keyboard, so that the owner can still log in with it."""

    def __init__(self, board: Switchboard, contacts: UsbContacts) -> None:
        self._board = board
        self._contacts = contacts
        self._open: dict[str, Any] = {}
        self._passed_over: set[Path] = set()
        self._complaints: set[str] = set()
        self._scan_at = board.now()

    @property
    def present(self) -> bool:
        return bool(self._open)

    def poll(self) -> None:
        if self._board.now() >= self._scan_at:
            self._scan_at = self._board.now() + _RESCAN
            self._scan()
        for name, keyboard in list(self._open.items()):
            try:
                self._read(name, keyboard)
            except BlockingIOError:
                continue
            except OSError:
                self._unplug(name)

    def close(self) -> None:
        for name in list(self._open):
            self._unplug(name)

    def _scan(self) -> None:
        # A node's name is used again after unplugging, and the path that it links to is not.
        nodes = {node.resolve() for node in SYSFS.glob("event*") if node.name not in self._open}
        self._passed_over &= nodes
        for node in sorted(nodes - self._passed_over, key=lambda n: (len(n.name), n.name)):
            try:
                if _is_a_keyboard(node):
                    self._plug_in(node.name)
                else:
                    self._passed_over.add(node)
            except (OSError, ImportError) as error:  # udev may not have granted it yet
                if str(error) not in self._complaints:
                    self._complaints.add(str(error))
                    log.warning("cannot read a keyboard: %s", error)

    def _plug_in(self, name: str) -> None:
        import evdev  # only now: it costs several megabytes

        keyboard = evdev.InputDevice(f"/dev/input/{name}")
        held = _KEY_CODES.intersection(keyboard.active_keys())
        self._contacts.plug_in(name, name)
        for code in held:
            self._contacts.set(name, KEYS + code, down=True, at_start=True)
        self._open[name] = keyboard
        self._board.polled_panels.add(self)

    def _read(self, name: str, keyboard: Any) -> None:  # noqa: ANN401
        for event in keyboard.read():
            if event.type == _EV_KEY and event.code in _KEY_CODES and event.value != _REPEAT:
                self._contacts.set(name, KEYS + event.code, down=bool(event.value))

    def _unplug(self, name: str) -> None:
        self._contacts.unplug(name)
        with contextlib.suppress(OSError):
            self._open.pop(name).close()
        if not self._open:
            self._board.polled_panels.discard(self)


def _is_a_keyboard(node: Path) -> bool:
    # The lowest 256 bits of a bitmap that is written as 64-bit words, highest first.
    words = (node / "device/capabilities/key").read_text().split()[-4:]
    keys = int("".join(word.zfill(16) for word in words), 16)
    bus = (node / "device/id/bustype").read_text().strip()
    return bus != _HDMI_REMOTE and any(keys >> code & 1 for code in _KEY_CODES)
