"""The way to the parents' page: a hold of menu and then blue, so that the code guards it."""

import math

from companion.devices.switchboard import Switchboard
from companion.table.buttons import BLUE, MENU, Button
from companion.table.events import Ask, Event, Say
from companion.table.ports import Edge
from companion.table.presses import HOLD, PRESS_SETTLE

_BLUE_AFTER = 0.05  # seconds: once the hold's question has begun, and before its first word


class PageShortcut:
    """Makes both presses for one click."""

    def __init__(self, board: Switchboard) -> None:
        self._board = board
        self._held_menu = False
        self._blue_at = math.inf
        self._under_way = False  # menu would now close the page, or blue be part of the code

    def follow(self, event: Event) -> None:
        if isinstance(event, Ask):
            self._under_way = event.id in ("code", "page", "page.knock")
        elif isinstance(event, Say) and self._held_menu:  # in a deal, only after the card's call
            self._held_menu, self._blue_at = False, self._board.now() + _BLUE_AFTER

    def begin(self) -> None:
        if not self._under_way:
            self._under_way = self._held_menu = True
            now = self._board.now()
            self._hold(MENU, now - HOLD - PRESS_SETTLE, now)

    def finish(self) -> None:
        if (now := self._board.now()) >= self._blue_at:
            self._blue_at = math.inf
            self._hold(BLUE, now, now + PRESS_SETTLE)

    def _hold(self, button: Button, since: float, until: float) -> None:
        source = ("shortcut", list(Button).index(button))
        self._board.post(Edge(source, button, down=True, t=since))
        self._board.post(Edge(source, button, down=False, t=until))
