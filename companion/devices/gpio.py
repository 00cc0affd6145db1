"""Arcade buttons and their lamps on the Pi's pins."""

import contextlib
import os
import tempfile
import warnings
from collections.abc import Iterator
from pathlib import Path

import gpiozero

from companion.devices.switchboard import Switchboard
from companion.problem import Problem, pin_problem
from companion.settings.pins import wires
from companion.settings.schema import Settings
from companion.table.buttons import Button
from companion.table.events import Event, Lamps
from companion.table.line import Line
from companion.table.ports import Edge


class _Contact:
    """Passes on raw edges. gpiozero's own debounce would delay presses and drop quick taps."""

    def __init__(self, board: Switchboard, button: Button, pin: int) -> None:
        self._board = board
        self._edge = Edge(("gpio", pin), button, down=True, t=board.now(), at_start=True)
        self.device = gpiozero.InputDevice(pin, pull_up=True)
        self._factory = self.device.pin_factory
        self.device.pin.edges = "both"
        self.device.pin.when_changed = self._changed
        if self.device.is_active:
            board.post(self._edge)

    def _changed(self, ticks: float, high: int) -> None:
        # This must never raise: all pins share one thread. It may run late, so the edge is dated
        # by the kernel's stamp, unless that is on some other clock.
        age = self._factory.ticks_diff(self._factory.ticks(), ticks)
        t = self._board.now() - (age if 0 <= age < 1 else 0)
        self._board.post(self._edge._replace(down=not high, t=t, at_start=False))


class GpioPanel:
    """Opens what it can. The rest is in `problems`."""

    def __init__(self, board: Switchboard, settings: Settings) -> None:
        self.problems: list[Problem] = []
        self._contacts: list[_Contact] = []
        self._lamps: dict[Button, gpiozero.LED] = {}
        try:
            with warnings.catch_warnings(action="ignore"), _somewhere_writable():
                gpiozero.Device.ensure_pin_factory()
        except Exception as error:  # noqa: BLE001  # each pin library has errors of its own
            self.problems.append(Problem(f"cannot open GPIO: {error}", (Line("notice.no_gpio"),)))
            return
        for (table, name), pin in wires(settings).items():
            try:
                with warnings.catch_warnings(action="ignore"):
                    if table == "buttons":
                        self._contacts.append(_Contact(board, Button(name), pin))
                    else:
                        self._lamps[Button(name)] = gpiozero.LED(pin)
            except Exception as error:  # noqa: BLE001
                message = f"{table}.{name}: cannot open pin {pin}: {error}"
                self.problems.append(pin_problem(message, pin, "busy"))

    def show(self, event: Event) -> None:
        if isinstance(event, Lamps):
            for button, lamp in self._lamps.items():
                lamp.value = button in event.lit

    def close(self) -> None:
        self.show(Lamps(()))
        for device in (*self._lamps.values(), *(contact.device for contact in self._contacts)):
            device.close()


@contextlib.contextmanager
def _somewhere_writable() -> Iterator[None]:
    """lgpio makes a FIFO in the working directory as it loads, and fails if it cannot."""
    in_memory = Path("/dev/shm")
    parent = in_memory if os.access(in_memory, os.W_OK) else None
    with tempfile.TemporaryDirectory(dir=parent) as folder, contextlib.chdir(folder):
        yield
