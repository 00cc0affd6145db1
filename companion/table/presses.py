"""Debouncing: from timestamped edges to presses, holds and stuck buttons."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from companion.table.buttons import MENU, Button, in_order
from companion.table.ports import Edge

PRESS_SETTLE = 0.005  # longer than a spike, and short enough to feel instant
RELEASE_SETTLE = 0.015
QUIET = 0.5
MENU_HOLD = 3.0
STUCK = 10.0


class Press(NamedTuple):
    source: tuple[str, int]
    button: Button | None
    t: float
    calm: bool  # the whole panel had been quiet before it


class MenuHeld:
    pass


@dataclass
class _Contact:
    edge: Edge  # the latest
    down_since: float | None = None
    hold_pending: bool = False
    stuck: bool = False


class PressFilter:
    def __init__(self) -> None:
        self.last_press = -math.inf
        self.signals: deque[Press | MenuHeld] = deque()
        self.newly_stuck: list[Button] = []
        self._contacts: dict[tuple[str, int], _Contact] = {}

    def feed(self, edge: Edge) -> None:
        self.advance(edge.t)
        contact = self._contacts.setdefault(edge.source, _Contact(edge))
        if edge.down != contact.edge.down:
            contact.edge = edge
        if edge.at_start:
            contact.down_since = edge.t

    def due(self) -> float:
        """When `advance` next has something to do."""
        return min((t for t, _, _ in self._agenda()), default=math.inf)

    def advance(self, now: float) -> None:
        while due := [item for item in self._agenda() if item[0] <= now]:
            _, step, contact = min(due, key=lambda item: item[0])
            step(contact)

    def held(self) -> tuple[Button, ...]:
        down = (each.edge.button for each in self._contacts.values() if each.down_since is not None)
        return in_order(button for button in down if button)

    def _agenda(self) -> Iterator[tuple[float, Callable[[_Contact], None], _Contact]]:
        for contact in self._contacts.values():
            edge = contact.edge
            if contact.down_since is None:
                if edge.down:
                    yield edge.t + PRESS_SETTLE, self._press, contact
            elif not edge.down:
                yield edge.t + RELEASE_SETTLE, self._release, contact
            elif contact.hold_pending:
                yield contact.down_since + MENU_HOLD, self._hold, contact
            elif not contact.stuck:
                yield contact.down_since + STUCK, self._stick, contact

    def _press(self, contact: _Contact) -> None:
        source, button, _, t, _ = contact.edge
        self.signals.append(Press(source, button, t, calm=t >= self.last_press + QUIET))
        self.last_press = contact.down_since = t
        contact.hold_pending = button is MENU

    def _release(self, contact: _Contact) -> None:
        del self._contacts[contact.edge.source]
        if contact.edge.button in self.newly_stuck:
            self.newly_stuck.remove(contact.edge.button)

    def _hold(self, contact: _Contact) -> None:
        contact.hold_pending = False
        self.signals.append(MenuHeld())

    def _stick(self, contact: _Contact) -> None:
        contact.stuck = True
        if contact.edge.button:
            self.newly_stuck.append(contact.edge.button)
