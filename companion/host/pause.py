"""The menu button: pressed, it pauses; held, it offers to switch off."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Protocol

from companion.host.context import Context
from companion.host.settings_menu import change_settings
from companion.host.wiring import check_wiring
from companion.table.asking import DOING, Countdown, TimeUp
from companion.table.buttons import BLUE, GREEN, RED, WHITE, YELLOW, in_order
from companion.table.events import Ask
from companion.table.interruptions import ChangePlayers, Leave, SwitchOff, TakeBack
from companion.table.line import Line

_SWITCH_OFF_SECONDS = 15  # the question lapses, or a stuck menu would make green mean "off"


class Activity(Protocol):
    """Whatever is paused: the lobby or a game."""

    @property
    def can_leave(self) -> bool: ...

    @property
    def can_change_players(self) -> bool: ...

    def take_back_offer(self) -> Line | None:
        """None if there is nothing to take back."""

    def where(self) -> Sequence[Line]: ...

    def rule(self) -> Sequence[Line]: ...


class Menus:
    """The pause menu and the question about switching off."""

    def __init__(self, context: Context, activity: Activity) -> None:
        self.activity = activity
        self._context = context
        self._table = context.table
        self._open: list[str] = []

    def attach(self) -> None:
        table = self._table
        table.on_menu, table.on_menu_held = self._pause, self._offer_switch_off
        table.on_unknown_held = self._learn_buttons
        table.where, table.hint = self._where, self._hint

    def detach(self) -> None:
        table = self._table
        table.on_menu = table.on_menu_held = table.on_unknown_held = lambda: None
        table.where = table.hint = list

    @contextlib.contextmanager
    def _opened(self, menu: str) -> Iterator[None]:
        self._open.append(menu)
        try:
            yield
        finally:
            self._open.pop()

    def _where(self) -> Sequence[Line]:
        return [] if self._open else self.activity.where()

    def _hint(self) -> Sequence[Line]:
        if self._open:
            return []
        return [Line("setup.latecomer" if self.activity.can_change_players else "box.menu_short")]

    def _pause(self) -> None:
        if self._open:
            return
        table = self._table
        with self._opened("pause"):
            table.preface(Line("pause.paused"), *self._next_card())
            while self._stay_paused():
                pass
        table.preface(*(self._next_card() or self.activity.where()))

    def _next_card(self) -> list[Line]:
        call = self._table.next_call
        return [call.where] if call and call.where else []

    def _offer_switch_off(self) -> None:
        if "off" in self._open:
            return
        with self._opened("off"), contextlib.suppress(TimeUp):
            countdown = Countdown(_SWITCH_OFF_SECONDS)
            if self._table.confirm("pause.off", Line("box.switch_off"), countdown=countdown):
                raise SwitchOff

    def _learn_buttons(self) -> None:
        """The way into the wiring test for an encoder whose menu button is not known yet."""
        if not self._open:
            with self._opened("wiring"):
                check_wiring(self._context)

    def _stay_paused(self) -> bool:
        table, activity = self._table, self.activity
        red = Line("pause.players") if activity.can_change_players else activity.take_back_offer()
        pressed = table.ask(
            Ask("pause", in_order([YELLOW, GREEN, BLUE, WHITE, *([RED] if red else [])])),
            Line("pause.rule"),
            *([red] if red else []),
            Line("pause.go_on"),
            more=[
                Line("pause.settings"),
                Line("pause.leave" if activity.can_leave else "pause.wiring"),
            ],
            patience=DOING,
        )
        if pressed is RED:
            raise ChangePlayers if activity.can_change_players else TakeBack
        if pressed is YELLOW:
            table.explain(*activity.rule())
        elif pressed is GREEN:
            change_settings(self._context)
        elif pressed is BLUE and not activity.can_leave:
            check_wiring(self._context)
        elif pressed is BLUE and table.confirm("pause.leave", Line("pause.leave_sure")):
            raise Leave
        return pressed is not WHITE
