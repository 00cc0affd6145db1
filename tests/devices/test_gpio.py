import contextlib
import os

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory

from companion.devices.gpio import GpioPanel
from companion.settings.schema import Buttons, Settings
from companion.table.buttons import BLUE, MENU, RED, Button
from companion.table.events import Lamps


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", factory)
    yield factory
    factory.reset()


def opened(board, settings=None):
    return contextlib.closing(GpioPanel(board, settings or Settings()))


def test_each_pin_is_its_button(board, pins):
    with opened(board, Settings(buttons=Buttons(menu=26))):
        for pin in (5, 6, 7, 8, 9, 26):
            pins.pin(pin).drive_low()
            pins.pin(pin).drive_high()
        edges = [(edge.button, edge.down) for edge in board.wait(0)]
    assert edges == [(button, down) for button in Button for down in (True, False)]


def test_lamps_follow_the_events_and_go_out_at_the_end(board, pins):
    with opened(board) as panel:
        panel.show(Lamps((RED, BLUE)))
        assert [pins.pin(pin).state for pin in (11, 12, 13, 17, 25)] == [1, 0, 0, 1, 0]
    assert not pins.pin(11).state


def test_a_button_already_down_is_marked_as_such(board, pins, monkeypatch):
    monkeypatch.setattr(pins.pin(10), "drive_high", lambda: None)  # shorted to ground
    with opened(board):
        assert [(edge.button, edge.at_start) for edge in board.wait(0)] == [(MENU, True)]


def test_a_pin_in_use_is_named_and_the_others_work(board, pins):
    with gpiozero.LED(7), opened(board) as panel:
        [problem] = panel.problems
        assert "buttons.green: cannot open pin 7" in problem.message
        pins.pin(5).drive_low()
        assert board.wait(0)[0].button is RED


def test_no_gpio_at_all_is_a_problem_with_no_warnings(board, monkeypatch, recwarn):
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "no-such-library")
    with opened(board) as panel:
        assert [line.id for line in panel.problems[0].spoken] == ["notice.no_gpio"]
    assert not recwarn


def test_lgpio_can_make_its_fifo_although_the_working_directory_is_read_only(
    board, pins, monkeypatch
):
    monkeypatch.chdir("/proc")
    monkeypatch.setattr(
        gpiozero.Device, "ensure_pin_factory", lambda: os.path.exists("f") or os.mkfifo("f")
    )
    with opened(board) as panel:
        pass
    assert not any("cannot open GPIO" in problem.message for problem in panel.problems)
    assert os.getcwd() == "/proc"
