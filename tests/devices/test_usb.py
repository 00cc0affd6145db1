"""SDL's own virtual joystick stands in for an encoder, so the events are SDL's."""

import ctypes
import re
from pathlib import Path

import pytest

from companion.devices.buttons import usb
from companion.devices.buttons.usb import AXES, HATS, KEYS, Joysticks, UsbContacts
from companion.table.buttons import BLUE, GREEN, RED, WHITE, YELLOW


class Encoder:
    def __init__(self, board):
        self._board = board
        self._sdl = ctypes.CDLL(
            re.search(r"/\S*libSDL2-\S*", Path("/proc/self/maps").read_text())[0]
        )
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._index = self._sdl.SDL_JoystickAttachVirtual(0, 2, 12, 1)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        board.wait(0)

    def set(self, number, *, down):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, down)
        return self._edges()

    def hat(self, bits):
        self._sdl.SDL_JoystickSetVirtualHat(self._handle, 0, bits)
        return self._edges()

    def axis(self, value):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, 1, value)
        return self._edges()

    def unplug(self):
        self._sdl.SDL_JoystickDetachVirtual(self._index)
        return self._edges()

    def _edges(self):
        return [(edge.button, edge.down, edge.at_start) for edge in self._board.wait(0)]


@pytest.fixture
def clock(board, sdl):
    clock = [0]
    board.now = lambda: clock[0]
    learned = {RED: 0, GREEN: 7, YELLOW: HATS + 3, BLUE: AXES + 2}
    sdl.handlers.append(Joysticks(board, UsbContacts(board, lambda: learned)).handle)
    return clock


def test_an_encoder_can_be_plugged_unplugged_and_plugged_again(board, clock):
    for _ in range(2):
        encoder = Encoder(board)
        clock[0] += 1
        assert encoder.set(3, down=True) == [(None, True, False)]
        assert encoder.set(3, down=False) == [(None, False, False)]
        assert encoder.set(7, down=True) == [(GREEN, True, False)]
        assert encoder.unplug() == [(GREEN, False, False)]
        assert not board.polled_panels


def test_a_button_down_as_it_is_plugged_in_is_no_press(board, clock):
    assert Encoder(board).set(0, down=True) == [(RED, True, True)]


def test_a_hat_and_an_axis_are_buttons_too(board, clock):
    encoder = Encoder(board)
    clock[0] += 1
    assert [encoder.hat(1), encoder.hat(0)] == [[(YELLOW, True, False)], [(YELLOW, False, False)]]
    assert encoder.axis(-32768) == [(BLUE, True, False)]
    assert encoder.axis(-17000) == [], "a wobble is no release"
    assert encoder.axis(0) == [(BLUE, False, False)]


@pytest.mark.parametrize(
    ("learned", "number", "button"),
    [
        ({}, 2, GREEN),
        ({}, KEYS + 57, WHITE),
        ({RED: 9}, KEYS + 2, RED),
        ({RED: KEYS + 29}, 0, RED),
        ({RED: KEYS + 29}, KEYS + 2, None),
        ({GREEN: KEYS + 57}, KEYS + 57, GREEN),
    ],
)
def test_what_was_learned_replaces_the_usual_contacts_of_its_kind(board, learned, number, button):
    UsbContacts(board, lambda: learned).set("device", number, down=True)
    assert board.wait(0)[0].button is button


def test_identical_joysticks_are_separate_contacts(board, clock):
    encoders = [Encoder(board), Encoder(board)]
    for encoder in encoders:
        encoder._sdl.SDL_JoystickSetVirtualButton(encoder._handle, 0, 1)
    first, second = board.wait(0)
    assert first.source != second.source
    assert first.button is second.button is RED, "a mapping with no ports fits any encoder"


@pytest.mark.parametrize("ports", ["ab", "ba", "b", "ca"])
def test_a_shared_number_goes_by_the_port_in_any_order(board, tmp_path, monkeypatch, ports):
    monkeypatch.setattr(usb, "SYSFS", tmp_path)
    contacts = UsbContacts(
        board, lambda: {RED: 0, BLUE: 0, GREEN: 1}, lambda: {RED: "a", BLUE: "b"}
    )
    for device, port in enumerate(ports):
        (tmp_path / f"event{device}/device").mkdir(parents=True)
        (tmp_path / f"event{device}/device/phys").write_text(f"{port}\n")
        contacts.plug_in(device, f"event{device}")
        contacts.set(device, 0, down=True)
        contacts.set(device, 1, down=True)
        assert [edge.button for edge in board.wait(0)] == [{"a": RED, "b": BLUE}.get(port), GREEN]
