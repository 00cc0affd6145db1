"""The menu button: pressed, it pauses; held, it offers to switch off or open the page."""

import contextlib
from collections.abc import Iterator, Sequence

from companion.host.context import Context
from companion.host.limits import Allowance
from companion.host.lobby import Lobby
from companion.host.lock import unlocked, wait_for_code
from companion.host.match import Match
from companion.host.settings_menu import change_settings
from companion.host.wiring import check_wiring
from companion.table.asking import DOING, Care, Countdown, Prompt, TimeUp
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, in_order
from companion.table.conversation import Menus
from companion.table.dealing import Call
from companion.table.events import Ask
from companion.table.interruptions import ChangePlayers, Leave, OpenPage, SwitchOff, TakeBack
from companion.table.line import Line
from companion.table.presses import Hold, Press

_SWITCH_OFF_SECONDS = 15  # the question lapses, or a stuck menu would make green mean "off"
_PRESS_WHITE = ("box.go_on", "setup.next")


class PauseMenus(Menus):
    """The pause menu and the question about switching off."""

    def __init__(self, context: Context, allowance: Allowance, *, has_page: bool = False) -> None:
        self.activity: Lobby | Match = Lobby(context)  # whatever a press of menu would pause
        self._context = context
        self._table = context.table
        self._allowance = allowance
        self._has_page = has_page
        self._open: list[str] = []

    def open(self, signal: Press | Hold, paused: Prompt | Call | None) -> None:
        if isinstance(signal, Press):
            self._pause(paused)
        elif signal.button is MENU:
            self._offer_switch_off()
        else:
            self._learn_buttons()

    @contextlib.contextmanager
    def _opened(self, menu: str) -> Iterator[None]:
        self._open.append(menu)
        try:
            yield
        finally:
            self._open.pop()

    def where(self) -> Sequence[Line]:
        return [] if self._open else self.activity.where()

    def hint(self) -> Sequence[Line]:
        if self._open:
            return []
        return [Line("setup.latecomer" if self.activity.can_change_players else "box.menu_short")]

    def _pause(self, paused: Prompt | Call | None) -> None:
        if self._open:
            return
        with self._opened("pause"), self._allowance.paused():
            self._table.preface(
                *(self._task(paused) or [Line("pause.paused"), *self.activity.where()])
            )
            while self._stay_paused(paused.ask if isinstance(paused, Prompt) else None):
                pass
        next_card = [paused.where] if isinstance(paused, Call) and paused.where else []
        self._table.preface(*(next_card or self.activity.where()))

    def _task(self, paused: Prompt | Call | None) -> list[Line]:
        """What the table has to do, apart from what to press: in a pause the buttons differ."""
        if not isinstance(paused, Prompt) or paused.ask.choices:
            return []
        names_a_button = self._context.narrator.names_a_colour_button
        question = (line for line in paused.question if line.id not in _PRESS_WHITE)
        return [line for line in question if not names_a_button(line)]

    def _offer_switch_off(self) -> None:
        if "off" in self._open:
            return
        with self._opened("off"), contextlib.suppress(TimeUp):
            pressed = self._table.ask(
                Ask("pause.off", (GREEN, RED, BLUE) if self._has_page else (GREEN, RED)),
                Line("box.switch_off"),
                Line("box.yes_no"),
                more=[Line("page.offer")] if self._has_page else [],
                care=Care.HEARD,
                way_out=BLUE if self._has_page else None,
                countdown=Countdown(_SWITCH_OFF_SECONDS),
            )
            if pressed is GREEN:
                raise SwitchOff
            if pressed is BLUE and unlocked(self._context):
                raise OpenPage

    def _learn_buttons(self) -> None:
        """The way into the wiring test for an encoder whose menu button is not known yet."""
        if not self._open:
            with self._opened("wiring"):
                self._check_wiring()

    def _check_wiring(self) -> None:
        if unlocked(self._context):
            check_wiring(self._context)

    def stay_asleep(self) -> None:
        """Until the code is pressed. Meanwhile menu can be held, but opens no pause."""
        with self._opened("asleep"):
            wait_for_code(self._context)

    def _help(self, paused: Ask | None) -> None:
        """One rule at a time, for as long as yellow asks for another."""
        *rules, last = self.activity.help(paused)
        for rule in rules:
            ask = Ask("pause.help", (YELLOW, WHITE))
            if self._table.ask(ask, rule, Line("pause.more_help")) is WHITE:
                return
        self._table.go_on("pause.help", last, Line("pause.go_on"))

    def _stay_paused(self, paused: Ask | None) -> bool:
        table, activity = self._table, self.activity
        red = Line("pause.players") if activity.can_change_players else activity.take_back_offer()
        pressed = table.ask(
            Ask("pause", in_order([YELLOW, GREEN, BLUE, WHITE, *([RED] if red else [])])),
            Line("pause.go_on"),
            more=[
                Line("pause.rule"),
                *([red] if red else []),
                Line("pause.settings"),
                Line("pause.leave" if activity.can_leave else "pause.wiring"),
            ],
            patience=DOING,
        )
        if pressed is RED:
            raise ChangePlayers if activity.can_change_players else TakeBack
        if pressed is YELLOW:
            self._help(paused)
        elif pressed is GREEN:
            change_settings(self._context)
        elif pressed is BLUE and not activity.can_leave:
            self._check_wiring()
        elif pressed is BLUE and table.confirm("pause.leave", Line("pause.leave_sure")):
            raise Leave
        return pressed not in (WHITE, YELLOW)
