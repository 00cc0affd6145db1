"""USB arcade encoders, which present themselves as joysticks. They may come and go."""

import contextlib
from collections.abc import Callable, Mapping

from companion.devices.sdl import pygame
from companion.devices.switchboard import Switchboard
from companion.table.buttons import Button
from companion.table.ports import Edge

_SETTLING = 0.3  # a button that is down this soon after plugging in was not pressed


class UsbPanel:
    def __init__(self, board: Switchboard, mapping: Callable[[], Mapping[Button, int]]) -> None:
        self._board = board
        self._mapping = mapping
        self._encoders: dict[int, pygame.joystick.JoystickType] = {}
        self._plugged_at: dict[int, float] = {}
        self._down: set[tuple[int, int]] = set()
        pygame.joystick.init()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.JOYDEVICEADDED:
            with contextlib.suppress(pygame.error):  # gone again already
                self._plug_in(pygame.Joystick(event.device_index))
        elif event.type == pygame.JOYDEVICEREMOVED:
            self._unplug(event.instance_id)
        elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            self._post(event.instance_id, event.button, down=event.type == pygame.JOYBUTTONDOWN)

    def _plug_in(self, encoder: pygame.joystick.JoystickType) -> None:
        self._encoders[encoder.get_instance_id()] = encoder
        self._plugged_at[encoder.get_instance_id()] = self._board.now()
        self._board.polled_panels.add(self)

    def _unplug(self, encoder: int) -> None:
        for held in [number for owner, number in self._down if owner == encoder]:
            self._post(encoder, held, down=False)
        self._encoders.pop(encoder, None)
        self._plugged_at.pop(encoder, None)
        if not self._encoders:
            self._board.polled_panels.discard(self)

    def _post(self, encoder: int, number: int, *, down: bool) -> None:
        (self._down.add if down else self._down.discard)((encoder, number))
        now = self._board.now()
        button = next((button for button, n in self._mapping().items() if n == number), None)
        at_start = down and now < self._plugged_at.get(encoder, -_SETTLING) + _SETTLING
        self._board.post(Edge(("usb", number), button, down, now, at_start))
