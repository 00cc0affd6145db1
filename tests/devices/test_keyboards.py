"""The kernel's side is made up. `make virtual-pi` plugs in real input devices."""

import errno
import shutil

import evdev
import pytest

from companion.devices.buttons import keyboards
from companion.devices.buttons.usb import KEYS, UsbContacts
from companion.table.buttons import RED, WHITE

KEYBOARD = "1000000000007 ff9f207ac14057ff febeffdfffefffff fffffffffffffffe"
VOLUME_KEYS = "e000000000000 0"


class Socket:
    def __init__(self, folder, board):
        self.node, self.board, self.time = folder / "event3", board, 0
        self.events, self.held, self.error = [], [], None
        board.now = lambda: self.time
        self.keyboards = keyboards.Keyboards(board, UsbContacts(board, dict))

    def plug(self, keys, bus="0003"):
        for name, text in (("capabilities/key", keys), ("id/bustype", bus)):
            (self.node / "device" / name).parent.mkdir(parents=True)
            (self.node / "device" / name).write_text(text + "\n")

    def open(self, path):
        assert path == "/dev/input/event3"
        if self.error:
            raise self.error
        return self

    def active_keys(self):
        return self.held

    def read(self):
        if self.error or not self.events:
            raise self.error or BlockingIOError
        events, self.events = self.events, []
        return [evdev.InputEvent(0, 0, *event) for event in events]

    def close(self): ...

    def edges(self, *events):
        self.events += events
        self.time += 1
        self.keyboards.poll()
        return [(edge.button, edge.down) for edge in self.board.wait(0)]


@pytest.fixture
def socket(tmp_path, board, monkeypatch):
    socket = Socket(tmp_path, board)
    monkeypatch.setattr(keyboards, "SYSFS", tmp_path)
    monkeypatch.setattr(evdev, "InputDevice", socket.open)
    return socket


def test_a_keyboard_comes_goes_and_comes_again(socket):
    key, scan = evdev.ecodes.EV_KEY, (evdev.ecodes.EV_MSC, 4, 458782)
    one, space = evdev.ecodes.KEY_1, evdev.ecodes.KEY_SPACE
    for _ in range(2):
        assert socket.edges() == []
        socket.plug(KEYBOARD)
        socket.error = None
        tap = [scan, (key, one, 1), (key, one, 2), (key, one, 0)]
        assert socket.edges(*tap, (key, space, 1)) == [(RED, True), (RED, False), (WHITE, True)]
        shutil.rmtree(socket.node)
        socket.error = OSError(errno.ENODEV, "No such device")
        assert socket.edges() == [(WHITE, False)]
        assert not socket.board.polled_panels


def test_a_late_permission_is_logged_once_and_a_key_already_down_is_no_press(socket, caplog):
    socket.plug(KEYBOARD)
    socket.error, socket.held = PermissionError("Permission denied"), [29]
    assert socket.edges() == socket.edges() == []
    assert caplog.messages == ["cannot read a keyboard: Permission denied"]
    socket.error, socket.time = None, 9
    socket.keyboards.poll()
    assert [(e.source, e.at_start) for e in socket.board.wait(0)] == [(("usb", KEYS + 29), True)]


@pytest.mark.parametrize(("keys", "bus"), [(VOLUME_KEYS, "0003"), (KEYBOARD, "001e")])
def test_a_speakers_volume_keys_and_a_television_remote_are_passed_over(socket, keys, bus):
    socket.plug(keys, bus)
    socket.edges()
    assert not socket.keyboards.present
