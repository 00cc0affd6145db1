"""Debouncing: from timestamped edges to presses, holds, and buttons that are stuck or loose."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.table.buttons import MENU, Button, in_order
from companion.table.ports import Edge

PRESS_SETTLE = 0.005  # longer than a spike, and short enough to feel instant
RELEASE_SETTLE = 0.015
QUIET = 0.5
HOLD = 3.0
STUCK = 10.0
RATTLES = 18  # presses of one contact within STUCK seconds: more than any count takes
STILL = 2.0  # how long a loose contact must rest to be trusted again


class Press(NamedTuple):
    """A debounced press."""

    source: tuple[str, int]
    button: Button | None
    t: float
    calm: bool  # the whole panel had been quiet before it


class Hold(NamedTuple):
    """Menu, or a contact that stands for no button, has been held down."""

    button: Button | None


class BadButton(NamedTuple):
    """A button that is being ignored."""

    button: Button
    kind: Literal["stuck", "loose"]


@dataclass
class _Run:
    """Presses of one contact with no rest between them."""

    button: Button | None
    began: float
    latest: deque[float] = field(default_factory=lambda: deque(maxlen=RATTLES))
    loose: bool = False


@dataclass
class _Contact:
    """One switch that is down, or bouncing."""

    edge: Edge  # the latest
    down_since: float | None = None
    hold_pending: bool = False
    stuck: bool = False


class PressFilter:
    """Takes edges in, and gives `signals` and `faults` out."""

    def __init__(self) -> None:
        self.last_press = -math.inf
        self.signals: deque[Press | Hold] = deque()
        self.faults: list[BadButton] = []  # not yet named
        self._runs: dict[tuple[str, int], _Run] = {}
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
        return min((t for t, _, _ in self._timers()), default=math.inf)

    def advance(self, now: float) -> None:
        while due := [item for item in self._timers() if item[0] <= now]:
            _, step, contact = min(due, key=lambda item: item[0])
            step(contact)

    def out_of_order(self, now: float) -> list[BadButton]:
        """The buttons that are down, or rattling, right now."""
        down = (each.edge.button for each in self._contacts.values() if each.down_since is not None)
        runs = (run for run in self._runs.values() if run.loose and now < run.latest[-1] + STILL)
        loose = in_order(run.button for run in runs if run.button)
        stuck = in_order(button for button in down if button and button not in loose)
        return [BadButton(b, "stuck") for b in stuck] + [BadButton(b, "loose") for b in loose]

    def _timers(self) -> Iterator[tuple[float, Callable[[_Contact], None], _Contact]]:
        for contact in self._contacts.values():
            edge = contact.edge
            if contact.down_since is None:
                if edge.down:
                    yield edge.t + PRESS_SETTLE, self._press, contact
            elif not edge.down:
                yield edge.t + RELEASE_SETTLE, self._release, contact
            elif contact.hold_pending:
                yield contact.down_since + HOLD, self._hold, contact
            elif not contact.stuck:
                yield contact.down_since + STUCK, self._stick, contact

    def _press(self, contact: _Contact) -> None:
        source, button, _, t, _ = contact.edge
        contact.down_since = t
        if not self._is_loose(contact.edge):
            self.signals.append(Press(source, button, t, calm=t >= self.last_press + QUIET))
            self.last_press = t
            contact.hold_pending = button in (MENU, None)

    def _is_loose(self, edge: Edge) -> bool:
        run = self._runs.get(edge.source)
        if not run or edge.t >= run.latest[-1] + STILL:
            run = self._runs[edge.source] = _Run(edge.button, edge.t)
        run.latest.append(edge.t)
        dense = len(run.latest) == RATTLES and run.latest[0] >= edge.t - STUCK
        if dense and edge.t >= run.began + STUCK and not run.loose:
            run.loose = True
            if edge.button:
                self.faults.append(BadButton(edge.button, "loose"))
        return run.loose

    def _release(self, contact: _Contact) -> None:
        del self._contacts[contact.edge.source]
        self.faults = [fault for fault in self.faults if fault != (contact.edge.button, "stuck")]

    def _hold(self, contact: _Contact) -> None:
        contact.hold_pending = False
        self.signals.append(Hold(contact.edge.button))

    def _stick(self, contact: _Contact) -> None:
        contact.stuck = True
        if contact.edge.button:
            self.faults.append(BadButton(contact.edge.button, "stuck"))
