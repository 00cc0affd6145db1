"""The menu button: pressed, it pauses; held, it offers to switch off."""

from collections.abc import Sequence
from typing import Protocol

from companion.host.context import Context
from companion.host.settings_menu import change_settings
from companion.host.wiring import check_wiring
from companion.table.asking import Countdown, TimeUp
from companion.table.buttons import BLUE, GREEN, RED, WHITE, YELLOW, in_order
from companion.table.events import Ask
from companion.table.interruptions import Leave, SwitchOff, TakeBack
from companion.table.line import Line

_SWITCH_OFF_SECONDS = 15  # the question lapses, or a stuck menu would make green mean "off"


class Activity(Protocol):
    """Whatever is paused: the lobby or a game."""

    @property
    def can_take_back(self) -> bool: ...

    @property
    def can_leave(self) -> bool: ...

    def where(self) -> Sequence[Line]: ...

    def rule(self) -> Sequence[Line]: ...


class Menus:
    """The pause menu and the question about switching off."""

    def __init__(self, context: Context, activity: Activity) -> None:
        self.activity = activity
        self._context = context
        self._paused = self._asking_off = False

    def pause(self) -> None:
        if self._paused or self._asking_off:
            return
        self._paused = True
        try:
            self._context.table.preface(Line("pause.paused"))
            while self._stay_paused():
                pass
        finally:
            self._paused = False
        self._context.table.preface(*self.activity.where())

    def offer_switch_off(self) -> None:
        if self._asking_off:
            return
        self._asking_off = True
        try:
            countdown = Countdown(_SWITCH_OFF_SECONDS)
            if self._context.table.confirm(
                "pause.off", Line("box.switch_off"), countdown=countdown
            ):
                raise SwitchOff
        except TimeUp:
            pass
        finally:
            self._asking_off = False

    def learn_buttons(self) -> None:
        """The way into the wiring test for an encoder whose menu button is not known yet."""
        if not self._paused and not self._asking_off:
            self._paused = True
            try:
                check_wiring(self._context)
            finally:
                self._paused = False

    def _stay_paused(self) -> bool:
        table, activity = self._context.table, self.activity
        choices = {
            WHITE: "go_on",
            **({RED: "take_back"} if activity.can_take_back else {}),
            YELLOW: "rule",
            GREEN: "settings",
            BLUE: "leave" if activity.can_leave else "wiring",
        }
        offers = [Line(f"pause.{choice}") for choice in choices.values()]
        match choices[table.ask(Ask("pause", in_order(choices)), *offers, short=offers[:1])]:
            case "go_on":
                return False
            case "take_back":
                raise TakeBack
            case "rule":
                table.preface(*activity.rule())
            case "settings":
                change_settings(self._context)
            case "wiring":
                check_wiring(self._context)
            case "leave" if table.confirm("pause.leave", Line("pause.leave_sure")):
                raise Leave
        return True
