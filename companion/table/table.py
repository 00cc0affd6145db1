"""The verbs that scenes are written in."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from companion.table.asking import Asking, Care, Countdown, Prompt
from companion.table.buttons import COLOURS, GREEN, MENU, RED, WHITE, Button
from companion.table.dealing import Call, Dealing
from companion.table.effects import SECONDS, Effect, note
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.loop import Loop, Signal, SpeakerBack
from companion.table.presses import Fault, Hold, Press


class Style(NamedTuple):
    """How this family likes to be hosted. The pause menu may change it at any time."""

    pace: float = 2.0
    answer_seconds: float = 0
    teaching: bool = True


class Table:
    """What a scene speaks, asks and deals through."""

    def __init__(self, loop: Loop) -> None:
        self.style = Style()
        self.tips_told: set[str] = set()
        # The host's menus. When they return, play goes on where it stood.
        self.on_menu: Callable[[], None] = lambda: None
        self.on_menu_held: Callable[[], None] = lambda: None
        self.on_unknown_held: Callable[[], None] = lambda: None
        self.emit = loop.emit
        self.stay_awake = loop.stay_awake
        self._loop = loop
        self._preface: list[Line] = []
        self._gathering: str | None = None

    def say(self, *lines: Line) -> None:
        """Speak any preface and the lines to the end. After a pause it is all said again."""
        lines = self._with_preface(lines)
        while lines:
            self._loop.say(lines)
            signal = self._sit_out(lambda: self._loop.silent_at)
            if signal is None:
                return
            self._attend(signal)
            lines = self._with_preface(lines)

    def preface(self, *lines: Line) -> None:
        """Put lines before whatever is said next, so that a quick answer can cut them short."""
        self._preface += lines

    def drop_preface(self) -> None:
        self._preface.clear()

    def fresh_tips(self, *tips: Line, most: int | None = None) -> list[Line]:
        """Those that this game has not heard. In a question, they are not repeated with it."""
        fresh = [tip for tip in tips if self.style.teaching and tip.id not in self.tips_told][:most]
        self.tips_told.update(tip.id for tip in fresh)
        return fresh

    def tip(self, *tips: Line) -> None:
        self.preface(*self.fresh_tips(*tips))

    def sound(self, effect: Effect) -> None:
        self.say()
        self._loop.play(effect)
        self.rest(SECONDS[effect])

    def rest(self, seconds: float) -> None:
        until = self._loop.now() + seconds
        if signal := self._sit_out(lambda: until):
            self._attend(signal)

    def ask(
        self,
        ask: Ask,
        *question: Line,
        short: Sequence[Line] = (),
        care: Care = Care.QUICK,
        countdown: Countdown | None = None,
        music: bool = False,
        together: bool = False,
    ) -> Button:
        """Wait for one of the lit buttons. Raises TimeUp if the countdown runs out.

        `together` is for a question asked again after each colour, until everyone has pressed.
        """
        countdown = countdown or Countdown(0)
        lines = self._with_preface(question)
        while True:
            follows_on = together and self._gathering == ask.id
            self._gathering = None
            prompt = Prompt(ask, lines, short or question, care, countdown, music, follows_on)
            answer = Asking(self._loop, prompt).run()
            if isinstance(answer, Button):
                self._gathering = ask.id if answer in COLOURS else None
                return answer
            self._attend(answer)
            if not isinstance(answer, SpeakerBack):
                lines = tuple(line for line in question if line.id not in self.tips_told)
            lines = self._with_preface(lines)

    def go_on(self, ask_id: str, *question: Line, short: Sequence[Line] = ()) -> None:
        self.ask(Ask(ask_id, (WHITE,)), *question, short=short)

    def confirm(self, ask_id: str, *question: Line, countdown: Countdown | None = None) -> bool:
        lines = (*question, Line("box.yes_no"))
        ask = Ask(ask_id, (GREEN, RED))
        return self.ask(ask, *lines, care=Care.HEARD, countdown=countdown) is GREEN

    def deal(self, calls: Sequence[Call], *, count_in: Line, pace: float | None = None) -> bool:
        """Call every card on the beat. False if the speaker was lost and calls went unheard."""
        while calls:
            self.say()
            dealing = Dealing(self._loop, calls, count_in=count_in, pace=pace or self.style.pace)
            dealing.run()
            calls = calls[dealing.made :]
            if isinstance(dealing.interruption, SpeakerBack):
                return False
            if dealing.interruption:
                self._open_menu(dealing.interruption)
        return True

    def listen(self, *lines: Line, seconds: float) -> Press | None:
        """The next press of any contact at all, menu included, for testing the wiring."""
        loop = self._loop
        loop.say(self._with_preface(lines))
        began_at = loop.now()
        while loop.now() < (until := loop.silent_at + seconds):
            signal = loop.next(until)
            if isinstance(signal, Press) and signal.calm and signal.t >= began_at:
                loop.hush()
                loop.play(note(signal.button or WHITE))
                return signal
        return None

    def out_of_order(self) -> list[Fault]:
        return self._loop.presses.out_of_order(self._loop.now())

    def _with_preface(self, lines: Sequence[Line]) -> tuple[Line, ...]:
        whole = (*self._preface, *lines)
        self.drop_preface()
        return whole

    def _sit_out(self, until: Callable[[], float]) -> Signal | None:
        while self._loop.now() < until():
            signal = self._loop.next(until())
            if isinstance(signal, Press) and signal.button is not MENU:
                self._loop.play(Effect.NOT_NOW)
            elif signal:
                return signal
        return None

    def _attend(self, signal: Signal) -> None:
        self._loop.hush()
        if isinstance(signal, SpeakerBack):
            self.rest(SECONDS[Effect.CHIME])
            return
        if isinstance(signal, Press):
            self._loop.play(Effect.MENU)
        self._open_menu(signal)

    def _open_menu(self, signal: Signal) -> None:
        waiting = self._with_preface(())
        if not isinstance(signal, Hold):
            self.on_menu()
        elif signal.button is MENU:
            self.on_menu_held()
        else:
            self.on_unknown_held()
        self.preface(*waiting)
