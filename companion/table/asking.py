"""Runs one prompt: says its question, gives help, and decides which press answers it."""

import math
from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from companion.table.buttons import COLOURS, MENU, Button
from companion.table.effects import Effect, note
from companion.table.events import Ask, Close
from companion.table.line import Line
from companion.table.loop import Loop, Signal
from companion.table.presses import QUIET, Press

CHOOSING, DOING = 10.0, 20.0  # seconds before the first reminder
LATER_REMINDERS = (50.0, 110.0)
MORE_AFTER = 3.0
MOST_CHOICES = 3  # in one breath
LAST_TICKS = 5


class Care(Enum):
    """How much a prompt guards against a hasty press."""

    QUICK = auto()  # a press may cut the question short
    HEARD = auto()  # live only once the question has been spoken
    SECRET = auto()  # as HEARD, and every button sounds alike


class TimeUp(Exception):
    """A countdown ran out before the answer."""


class Countdown:
    """Time to answer, which one prompt or several use up. Zero seconds is no limit."""

    def __init__(self, seconds: float) -> None:
        self.ends_at = math.inf
        self._left = seconds or math.inf

    def start(self, at: float) -> None:
        if self.ends_at == math.inf:
            self.ends_at = at + self._left

    def stop(self, at: float) -> None:
        self._left = min(self._left, max(self.ends_at - at, 0))
        self.ends_at = math.inf


class Prompt(NamedTuple):
    """All that one prompt says and accepts."""

    ask: Ask
    question: Sequence[Line]
    more: Sequence[Line]  # the rarer choices
    help: Sequence[Line]
    more_help: Sequence[Line]
    hint: Sequence[Line]  # said once, after a help, when `more_help` has had its turn
    patience: float
    care: Care
    way_out: Button | None
    countdown: Countdown
    music: bool
    tension: int  # of the music, from 0 to 2
    follows_on: bool  # the same question again, for the players who have not pressed yet


class Asking:
    """Runs one prompt until it is answered or interrupted."""

    def __init__(self, loop: Loop, prompt: Prompt) -> None:
        self._loop = loop
        self._prompt = prompt
        self._began_at = self._ticked_at = loop.now()
        self._asked_at = math.inf
        self._announced = False
        self._reminders = 0
        self._more = prompt.more
        self._after_help = filter(None, (prompt.more_help, prompt.hint))
        self._refused = False
        self.heard: set[str] = set()  # the lines of the question that were not cut off
        self._stalled = loop.stalled()

    def run(self) -> Button | Signal:
        """The answer, or the signal that interrupts the prompt."""
        loop, prompt = self._loop, self._prompt
        lengths = [loop.voice.seconds([line]) for line in prompt.question]
        loop.say(prompt.question)
        loop.speaker.music(on=prompt.music, tension=prompt.tension)
        try:
            while True:
                self._asked_at = min(self._asked_at, loop.silent_at)
                prompt.countdown.start(self._asked_at)
                due, step = min(self._timers(), key=lambda item: item[0])
                signal = loop.next(due)
                due += self._allow_for_a_stall()
                if isinstance(signal, Press) and signal.button is not MENU:
                    if answer := self._handle_press(signal):
                        return answer
                elif signal:
                    prompt.countdown.stop(loop.now())
                    return signal
                elif loop.now() >= due:
                    step()
        finally:
            cut, lines = self._asked_at - loop.now(), enumerate(prompt.question, 1)
            self.heard = {line.id for n, line in lines if cut <= sum(lengths[n:])}
            loop.hush()
            loop.speaker.music(on=False)
            loop.light(())
            loop.emit(Close(prompt.ask.id))

    @property
    def _opens_at(self) -> float:
        at_once = self._prompt.care is Care.QUICK or self._prompt.follows_on
        return self._began_at if at_once else self._asked_at

    def _allow_for_a_stall(self) -> float:
        """A stall uses up neither the question nor the time to answer."""
        lost = self._loop.stalled() - self._stalled
        self._stalled += lost
        if self._asked_at > self._loop.now() - lost:
            self._asked_at += lost
        self._prompt.countdown.ends_at += lost
        return lost

    def _timers(self) -> Iterator[tuple[float, Callable[[], None]]]:
        """Yields each thing that is waiting to happen, with the time when it is due."""
        last_press = self._loop.presses.last_press
        if not self._announced:
            yield max(self._opens_at, last_press + QUIET), self._go_live
        if self._loop.presses.faults:
            yield self._loop.silent_at, self._name_fault
        if self._more:
            yield self._loop.silent_at + MORE_AFTER, self._say_more
        for wait in self._reminder_waits[self._reminders :][:1]:
            due = max(self._asked_at, last_press) + wait
            yield max(due, self._loop.silent_at + MORE_AFTER), self._remind
        ends_at = self._prompt.countdown.ends_at
        for left in range(1, LAST_TICKS + 1):
            if ends_at - left > self._ticked_at:
                yield ends_at - left, self._tick
        yield ends_at, self._time_up

    @property
    def _reminder_waits(self) -> tuple[float, ...]:
        return (self._prompt.patience, *LATER_REMINDERS)

    def _handle_press(self, press: Press) -> Button | None:
        loop, prompt = self._loop, self._prompt
        is_open = press.t >= (
            self._began_at if press.button and press.button is prompt.way_out else self._opens_at
        )
        # Children asked together press together, and none of them should be lost.
        # In a code, white is one more press, and does not mean "go on".
        joins_in = prompt.follows_on and (press.button in COLOURS or prompt.care is Care.SECRET)
        if press.button and press.button in prompt.ask.buttons:
            if (press.calm and is_open) or joins_in:
                loop.play(Effect.SECRET if prompt.care is Care.SECRET else note(press.button))
                return press.button
            # An echo of the last answer is nobody's answer to this question.
            self._refused |= prompt.care is not Care.QUICK and press.t >= self._began_at + QUIET
        loop.play(Effect.NOT_NOW)
        self._announced = False
        self._reminders = 0
        if press.calm and is_open and loop.now() >= loop.silent_at:
            self._help(*([] if press.button else [Line("box.unknown_button")]))
        return None

    def _go_live(self) -> None:
        self._announced = True
        if self._refused:
            self._refused = False
            self._loop.say([Line("box.again")])
        self._loop.light(self._prompt.ask.buttons)
        self._loop.emit(self._prompt.ask)

    def _help(self, *first: Line) -> None:
        self._loop.say([*first, *self._prompt.help])
        self._more = next(self._after_help, self._prompt.more_help)

    def _say_more(self) -> None:
        self._loop.say(self._more[:MOST_CHOICES])
        self._more = self._more[MOST_CHOICES:]

    def _name_fault(self) -> None:
        if faults := self._loop.presses.faults:
            button, kind = faults.pop(0)
            self._loop.say([Line(f"box.{kind}", button=button), *self._prompt.help])

    def _remind(self) -> None:
        self._reminders += 1
        self._help()
        if self._reminders == len(self._reminder_waits):
            self._loop.speaker.music(on=False)

    def _tick(self) -> None:
        self._ticked_at = self._loop.now()
        self._loop.play(Effect.TICK)

    def _time_up(self) -> None:
        raise TimeUp
