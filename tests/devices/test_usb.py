"""SDL's own virtual joystick stands in for an encoder, so the events are SDL's."""

import ctypes
import re
from pathlib import Path

import pytest

from companion.devices.usb import UsbPanel
from companion.table.buttons import GREEN, RED


class Encoder:
    def __init__(self, board):
        self._board = board
        self._sdl = ctypes.CDLL(
            re.search(r"/\S*libSDL2-\S*", Path("/proc/self/maps").read_text())[0]
        )
        self._sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
        self._index = self._sdl.SDL_JoystickAttachVirtual(0, 2, 12, 0)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(self._index))
        board.wait(0)

    def set(self, number, *, down):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, down)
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
    sdl.handlers.append(UsbPanel(board, lambda: {RED: 0, GREEN: 7}).handle)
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
