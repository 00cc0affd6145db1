import contextlib
import os
import sys
import types

import gpiozero
import pytest
from gpiozero.pins.mock import MockFactory

from companion.devices.buttons import add_ons, gpio_chip
from companion.devices.buttons.gpio import GpioPanel
from companion.settings.schema import Buttons, Settings
from companion.settings.schema import Lamps as LampPins
from companion.table.buttons import BLUE, MENU, RED, Button
from companion.table.events import Lamps


@pytest.fixture
def pins(monkeypatch):
    factory = MockFactory()
    monkeypatch.setattr(gpiozero.Device, "pin_factory", factory)
    yield factory
    factory.reset()


LIT = Settings(lamps=LampPins(fitted=True))


@contextlib.contextmanager
def opened(board, settings=LIT):
    problems = []
    with contextlib.closing(GpioPanel(board, settings, problems)) as panel:
        panel.problems = problems
        yield panel


@pytest.fixture
def chips(tmp_path, monkeypatch):
    """Stands in for lgpio and /dev. Write a label to a gpiochip file to make that chip."""
    lgpio = types.SimpleNamespace(
        gpiochip_open=lambda number: tmp_path / f"gpiochip{number}",
        gpio_get_chip_info=lambda handle: [0, 54, handle.name, handle.read_text()],
        gpiochip_close=lambda _: None,
    )

    class Factory(MockFactory):
        def __init__(self, chip):
            assert os.access(".", os.W_OK), "lgpio makes a FIFO here"
            super().__init__()
            self.chip = chip

    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(
        sys.modules, "gpiozero.pins.lgpio", types.SimpleNamespace(LGPIOFactory=Factory)
    )
    monkeypatch.setattr(gpio_chip, "DEVICES", tmp_path)
    monkeypatch.setattr(gpiozero.Device, "pin_factory", None)
    return tmp_path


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


def test_the_header_is_found_by_its_label_from_a_read_only_folder(board, chips, monkeypatch):
    monkeypatch.chdir("/proc/self")
    (chips / "gpiochip0").write_text("gpio-brcmstb@107d508500")
    (chips / "gpiochip11").mkdir()
    (chips / "gpiochip15").write_text("pinctrl-rp1")
    with opened(board) as panel:
        assert (gpiozero.Device.pin_factory.chip, panel.problems) == (15, [])
    assert os.getcwd().startswith("/proc")


def test_pins_that_come_late_are_opened_and_until_then_the_cause_is_given_once(board, chips):
    clock = [0]
    board.now = lambda: clock[0]
    (chips / "gpiochip0").mkdir()  # it cannot be opened, even by root
    with opened(board) as panel:
        panel.show(Lamps((BLUE,)))
        for clock[0] in range(60):
            panel.retry()
        [problem] = panel.problems
        assert problem.message.endswith("gpiochip0: Is a directory")
        (chips / "gpiochip0").rmdir()
        (chips / "gpiochip0").write_text("pinctrl-bcm2711")
        clock[0] += 3
        panel.retry()
        assert (gpiozero.Device.pin_factory.pin(17).state, panel.problems) == (1, [])
        gpiozero.Device.pin_factory.pin(5).drive_low()
        assert board.wait(0)[0].button is RED


def test_a_busy_pin_is_taken_up_when_it_comes_free(board, pins):
    with gpiozero.LED(7) as other, opened(board) as panel:
        assert [fault.kind for fault in panel.faults()] == ["pin_busy"]
        other.close()
        board.now = lambda: 99
        panel.retry()
        assert panel.faults() == []
        pins.pin(7).drive_low()
        assert [edge.button for edge in board.wait(0)] == ["green"]


def test_no_lamp_pin_is_touched_until_lamps_are_fitted(board, pins):
    with opened(board, Settings()) as panel:
        panel.show(Lamps(tuple(Button)))
        assert {pin.name for pin in pins.pins} == {f"GPIO{n}" for n in range(5, 11)}


def test_buttons_to_3v3_and_active_low_lamps(board, pins):
    settings = Settings(
        buttons=Buttons(wired_to="3v3"), lamps=LampPins(fitted=True, active_low=True)
    )
    with opened(board, settings) as panel:
        panel.show(Lamps((RED,)))
        assert [pins.pin(pin).state for pin in (11, 12)] == [0, 1]
        assert (pins.pin(5).pull, board.wait(0)) == ("down", [])
        pins.pin(5).drive_high()
        pins.pin(5).drive_low()
        assert [edge.down for edge in board.wait(0)] == [True, False]


def test_a_pin_that_config_txt_gives_away_is_left_alone_and_named(board, pins):
    add_ons.BOOT_CONFIG.write_text("gpio=25=op,dh")
    with opened(board) as panel:
        [problem] = panel.problems
        assert "lamps.white: leaving pin 25 alone" in problem.message
        assert "gpio=25=op,dh" in problem.message
        assert "GPIO25" not in {pin.name for pin in pins.pins}


def test_a_pin_that_is_busy_for_a_moment_is_still_closed(board, pins, monkeypatch):
    refusals = [OSError("GPIO busy")] * 2
    with opened(board):
        pin = pins.pin(5)
        close = pin.close

        def close_when_free():
            if refusals:
                raise refusals.pop()
            close()

        monkeypatch.setattr(pin, "close", close_when_free)
    assert not refusals
    assert pin.when_changed is None
