"""USB arcade encoders and keyboards, as one set of numbered contacts. They may come and go.

The numbers are saved by the wiring test, so they never change: a joystick's buttons count from
0, and its hats, its axes and a keyboard's keys from the constants below. Two encoders use the same
numbers, and are told apart by the ports that they are plugged into.
"""

import contextlib
import ctypes
import itertools
import os
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path

from companion.devices.sdl import pygame
from companion.devices.switchboard import Switchboard
from companion.table.buttons import FIVE, MENU, WHITE, Button
from companion.table.ports import Edge

SYSFS = Path("/sys/class/input")
HATS, AXES, KEYS = 1000, 2000, 3000
_SETTLING = 0.3  # a contact that is closed this soon after plugging in was not pressed
_AXIS_CLOSES, _AXIS_OPENS = 0.6, 0.4
# By Linux's key codes: 1 to 5 in the top row and on the keypad, Space, both Enters, M and Esc.
_KEYBOARD = {
    **dict(enumerate(FIVE, start=2)),
    **dict(zip((79, 80, 81, 75, 76), FIVE, strict=True)),
    **dict.fromkeys((57, 28, 96), WHITE),
    **dict.fromkeys((50, 1), MENU),
}
_UNLEARNED = dict(enumerate(Button)) | {KEYS + code: key for code, key in _KEYBOARD.items()}


class UsbContacts:
    """Turns contacts into edges. `learned` and `ports` give what the wiring test has saved."""

    def __init__(
        self,
        board: Switchboard,
        learned: Callable[[], Mapping[Button, int]],
        ports: Callable[[], Mapping[Button, str]] = dict,
    ) -> None:
        self._board = board
        self._learned = learned
        self._learned_ports = ports
        self._ports: dict[Hashable, str] = {}
        self._closed: set[tuple[Hashable, int]] = set()

    def plug_in(self, device: Hashable, node: str) -> None:
        """`node` is its name in /dev/input, which changes between boots as its port does not."""
        try:
            port = (SYSFS / node / "device/phys").read_text(errors="replace").strip()
        except OSError:
            port = ""
        # An encoder for two players is two devices in one port.
        names = (f"{port}#{n}" if n else port for n in itertools.count())
        if device not in self._ports:
            self._ports[device] = next(name for name in names if name not in self._ports.values())

    def is_closed(self, device: Hashable, number: int) -> bool:
        return (device, number) in self._closed

    def set(self, device: Hashable, number: int, *, down: bool, at_start: bool = False) -> None:
        if down != self.is_closed(device, number):
            self._closed ^= {(device, number)}
            port = self._ports.get(device, "")
            source, button = (f"usb {port}".strip(), number), self._button(port, number)
            self._board.post(Edge(source, button, down, self._board.now(), at_start))

    def unplug(self, device: Hashable) -> None:
        for number in [number for owner, number in self._closed if owner == device]:
            self.set(device, number, down=False)
        self._ports.pop(device, None)

    def _button(self, port: str, number: int) -> Button | None:
        learned, ports = self._learned(), self._learned_ports()
        if buttons := [button for button in learned if learned[button] == number]:
            return next((button for button in buttons if ports.get(button, port) == port), None)
        # A keyboard keeps its usual keys beside a learned joystick, and the other way round.
        usual = _UNLEARNED.get(number)
        moved = any(b is usual and (n >= KEYS) == (number >= KEYS) for b, n in learned.items())
        return None if moved else usual


class Joysticks:
    """Encoders that present themselves as joysticks, through SDL."""

    def __init__(self, board: Switchboard, contacts: UsbContacts) -> None:
        self._board = board
        self._contacts = contacts
        self._open: dict[int, pygame.joystick.JoystickType] = {}
        self._settled_at: dict[int, float] = {}
        self._resting: dict[tuple[int, int], float] = {}
        pygame.joystick.init()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            with contextlib.suppress(pygame.error):  # gone again already
                self._plug_in(pygame.Joystick(event.device_index), _node(event.device_index))
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._unplug(event.instance_id)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            self._set(event.instance_id, event.button, down=event.type == pygame.JOYBUTTONDOWN)
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            for direction, down in enumerate((x < 0, x > 0, y < 0, y > 0)):
                self._set(event.instance_id, HATS + 4 * event.hat + direction, down=down)
        elif event.type == pygame.JOYAXISMOTION:
            self._move_axis(event.instance_id, event.axis, event.value)

    def _plug_in(self, joystick: pygame.joystick.JoystickType, node: str) -> None:
        device = joystick.get_instance_id()
        self._contacts.plug_in(device, node)
        self._open[device] = joystick
        self._settled_at[device] = self._board.now() + _SETTLING
        self._board.polled_panels.add(self)
        pygame.event.pump()  # SDL reads the axes only now
        for axis in range(joystick.get_numaxes()):
            self._resting[device, axis] = joystick.get_axis(axis)

    def _unplug(self, device: int) -> None:
        self._contacts.unplug(device)
        self._open.pop(device, None)
        self._settled_at.pop(device, None)
        self._resting = {key: at for key, at in self._resting.items() if key[0] != device}
        if not self._open:
            self._board.polled_panels.discard(self)

    def _move_axis(self, device: int, axis: int, value: float) -> None:
        resting = self._resting.get((device, axis), 0)
        if abs(value) < _AXIS_OPENS:  # so it is no trigger: those jump from end to end
            self._resting[device, axis] = 0
        for end, sign in enumerate((-1, 1)):
            number = AXES + 2 * axis + end
            enough = _AXIS_OPENS if self._contacts.is_closed(device, number) else _AXIS_CLOSES
            self._set(device, number, down=sign * value > enough > sign * resting)

    def _set(self, device: int, number: int, *, down: bool) -> None:
        settling = self._board.now() < self._settled_at.get(device, 0)
        self._contacts.set(device, number, down=down, at_start=down and settling)


def _node(index: int) -> str:
    """A joystick's name in /dev/input. pygame does not tell it, so its own SDL is asked."""
    try:
        path_of = ctypes.CDLL(pygame.joystick.__file__).SDL_JoystickPathForIndex
    except (OSError, AttributeError):  # SDL before 2.24
        return ""
    path_of.restype = ctypes.c_char_p
    return Path(os.fsdecode(path_of(index) or b"")).name
