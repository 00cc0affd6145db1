"""Arcade buttons and their lamps on the Pi's pins."""

import contextlib
import time
import warnings

import gpiozero

from companion.devices.buttons import add_ons
from companion.devices.buttons.gpio_chip import NoGpio, open_header
from companion.devices.switchboard import Switchboard
from companion.problem import Problem
from companion.settings.pins import Wire, fitted_wires
from companion.settings.schema import Settings
from companion.table.buttons import Button
from companion.table.events import Event, Lamps
from companion.table.ports import Edge

_RETRY = 2.0
_CLOSING_PAUSES = (0.002, 0.02, 0.2)


class _Contact:
    """Passes on raw edges. gpiozero's own debounce would delay presses and drop quick taps."""

    def __init__(self, board: Switchboard, button: Button, pin: int, *, to_ground: bool) -> None:
        self._board = board
        self._to_ground = to_ground
        self._edge = Edge(("gpio", pin), button, down=True, t=board.now(), at_start=True)
        self.device = gpiozero.InputDevice(pin, pull_up=to_ground)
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
        down = bool(high) != self._to_ground
        self._board.post(self._edge._replace(down=down, t=t, at_start=False))


class GpioPanel:
    """Opens what it can, adds the rest to `problems`, and tries those again at each `retry`."""

    def __init__(self, board: Switchboard, settings: Settings, problems: list[Problem]) -> None:
        self._board = board
        self._settings = settings
        self._problems = problems
        self._contacts: list[_Contact] = []
        self._lamps: dict[Button, gpiozero.LED] = {}
        self._lit = Lamps(())
        self._unopened: dict[Wire, int] = {}
        self._failures: list[Problem] = []
        self._left_alone: list[Problem] = []
        self._retry_at = board.now()
        given_away = add_ons.pins_given_away()
        for wire, pin in fitted_wires(settings).items():
            if pin in given_away:
                self._left_alone.append(
                    Problem.of(
                        "pin_reserved.overlay", wire=".".join(wire), pin=pin, cause=given_away[pin]
                    )
                )
            else:
                self._unopened[wire] = pin
        problems += self._left_alone
        self.retry()

    def faults(self) -> list[Problem]:
        """Those that stand now, whether or not they have been announced."""
        return self._left_alone + self._failures

    def retry(self) -> None:
        if not self._unopened or self._board.now() < self._retry_at:
            return
        self._retry_at = self._board.now() + _RETRY
        before, self._failures = self._failures, self._open_the_rest()
        new = [failure for failure in self._failures if not _among(failure, before)]
        mended = [failure for failure in before if not _among(failure, self._failures)]
        self._problems[:] = [each for each in self._problems if not _among(each, mended)] + new
        self.show(self._lit)

    def show(self, event: Event) -> None:
        if isinstance(event, Lamps):
            self._lit = event
            for button, lamp in self._lamps.items():
                lamp.value = button in event.lit

    def close(self) -> None:
        self.show(Lamps(()))
        for device in (*self._lamps.values(), *(contact.device for contact in self._contacts)):
            _close(device)

    def _open_the_rest(self) -> list[Problem]:
        try:
            open_header()
        except NoGpio as error:
            return [Problem.of("no_gpio", cause=error, remedy=error.mend)]
        failures = []
        for wire, pin in list(self._unopened.items()):
            try:
                with warnings.catch_warnings(action="ignore"):
                    self._open(wire, pin)
                del self._unopened[wire]
            except Exception as error:  # noqa: BLE001  # each pin library has errors of its own
                failures.append(Problem.of("pin_busy", wire=".".join(wire), pin=pin, cause=error))
        return failures

    def _open(self, wire: Wire, pin: int) -> None:
        table, button = wire[0], Button(wire[1])
        if table == "buttons":
            to_ground = self._settings.buttons.wired_to == "ground"
            self._contacts.append(_Contact(self._board, button, pin, to_ground=to_ground))
        else:
            self._lamps[button] = gpiozero.LED(pin, active_high=not self._settings.lamps.active_low)


def _close(device: gpiozero.Device) -> None:
    """gpiozero claims a pin anew to reset it, and finds it busy until lgpio's thread lets go."""
    for pause in _CLOSING_PAUSES:
        with contextlib.suppress(Exception):  # each pin library has errors of its own
            device.close()
            return
        time.sleep(pause)
    device.close()


def _among(problem: Problem, others: list[Problem]) -> bool:
    return any(problem.message == other.message for other in others)
