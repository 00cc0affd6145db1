import contextlib

import pytest

from companion.devices.sdl import Sdl
from companion.devices.switchboard import Switchboard


@pytest.fixture
def board():
    return Switchboard()


@pytest.fixture
def sdl(board):
    with contextlib.closing(Sdl(want_window=True)) as sdl:
        board.chores.append(sdl.pump)
        yield sdl
