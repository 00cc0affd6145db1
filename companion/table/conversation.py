"""What is waiting to be said, and what happens when a menu or a lost speaker interrupts speech."""

import contextlib
from collections.abc import Callable, Sequence

from companion.table.asking import Prompt
from companion.table.buttons import MENU, WHITE
from companion.table.dealing import Call
from companion.table.effects import SECONDS, Effect, note
from companion.table.line import Line
from companion.table.loop import Loop, Signal, SpeakerBack
from companion.table.presses import Hold, Press

LONGEST_TALK = 12.0  # seconds


class Menus:
    """The host's menus, as the table sees them. This base class has none."""

    def open(self, signal: Press | Hold, paused: Prompt | Call | None) -> None:
        """Run the menu that the signal asks for. When this returns, play goes on where it stood."""

    def where(self) -> Sequence[Line]:
        """Where play stands, to begin a prompt's help."""
        return ()

    def hint(self) -> Sequence[Line]:
        """A reminder of the menu, for a table that seems stuck."""
        return ()


class Conversation:
    """The speech under `Table`'s verbs. The host uses it directly, and scenes do not."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.menus = Menus()
        self.remarks: list[Line] = []  # they come before whatever is said next
        self.owed: list[Line] = []  # instructions for the next prompt
        self.talked = 0.0  # seconds since the last answer, stories apart

    def take_remarks(self) -> list[Line]:
        remarks, self.remarks = self.remarks, []
        return remarks

    def forget(self) -> None:
        """Drop all that was waiting to be said, as the host does when it leaves a scene."""
        self.remarks, self.owed = [], []

    def has_room(self, *lines: Line) -> bool:
        """Whether the children could hear these too, and not go too long with nothing to do."""
        return self.talked + self.loop.voice.seconds((*self.remarks, *lines)) <= LONGEST_TALK

    def speak(self, lines: Sequence[Line], *, skippable: bool) -> None:
        """Say the lines to their end. After an interruption they are all said again."""
        loop = self.loop
        while lines:
            loop.say(lines)
            loop.light([WHITE] if skippable else [])
            signal = self._wait(lambda: loop.silent_at, skippable=skippable)
            loop.light(())
            if signal is None:
                return
            self.handle_interruption(signal)
            lines = [*self.take_remarks(), *lines]

    def rest(self, seconds: float) -> None:
        """Wait, while the menu button still works."""
        until = self.loop.now() + seconds
        if signal := self._wait(lambda: until):
            self.handle_interruption(signal)

    def handle_interruption(self, signal: Signal, paused: Prompt | None = None) -> None:
        self.loop.hush()
        if isinstance(signal, SpeakerBack):
            self.rest(SECONDS[Effect.CHIME])
            return
        if isinstance(signal, Press):
            self.loop.play(Effect.MENU)
        self.open_menu(signal, paused)

    def open_menu(self, signal: Press | Hold, paused: Prompt | Call | None) -> None:
        """Run a menu, and keep what was waiting to be said until it closes."""
        remarks, owed = self.remarks, self.owed
        self.forget()
        # Holding menu leads to the parents' page, which a box with no speaker needs most.
        with self.loop.speaker_optional() if signal == Hold(MENU) else contextlib.nullcontext():
            self.menus.open(signal, paused)
        self.remarks += remarks
        self.owed = owed

    def _wait(self, until: Callable[[], float], *, skippable: bool = False) -> Signal | None:
        """Wait for that time, and refuse presses meanwhile. Returns a signal that interrupts."""
        loop = self.loop
        while loop.now() < until():
            signal = loop.next(until())
            if not isinstance(signal, Press) or signal.button is MENU:
                if signal:
                    return signal
            elif skippable and signal.calm and signal.button is WHITE:
                loop.play(note(WHITE))
                loop.hush()
            else:
                loop.play(Effect.NOT_NOW)
        return None
