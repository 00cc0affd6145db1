"""Calls cards on an even beat."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.table.buttons import MENU, Button
from companion.table.effects import Effect
from companion.table.events import Event
from companion.table.line import Line
from companion.table.loop import VOICE_PATIENCE, VOICE_POLL, Loop, Signal, SpeakerBack
from companion.table.ports import Speech
from companion.table.presses import Hold, Press

BREATH = 0.4  # between the count-in and the first card
LONGEST_COUNT_IN = 4.0
LAMP_SHARE = 0.7  # of a beat, so that a lamp blinks between two calls of one colour


class Call(NamedTuple):
    """One beat of a deal."""

    card: Event | None
    line: Line
    lamp: Button
    sound: Effect | None = None  # played as well as the tick
    brief: Line | None = None  # for a beat too short for `line`
    where: Line | None = None  # says where the deal stands, if it is paused before this call


class Dealing:
    """Makes calls until they run out or something interrupts. A call under way is finished."""

    def __init__(self, loop: Loop, calls: Sequence[Call], *, count_in: Line, pace: float) -> None:
        self.made = 0
        self.interruption: Signal | None = None
        self._loop = loop
        self._calls = calls
        self._count_in = count_in
        self._pace = pace

    def run(self) -> None:
        loop = self._loop
        count_in, *speeches = self._load()
        if self.interruption:
            return
        loop.speak(count_in)
        # Every beat is timed from the first, so that delays do not add up.
        first = loop.silent_at - loop.stalled() + BREATH
        self._wait(first)
        for call, speech in zip(self._calls, speeches, strict=True):
            if self.interruption:
                break
            beat = first + self.made * self._pace
            self._make(call, speech)
            self._wait(beat + self._pace * LAMP_SHARE)
            loop.light(())
            self._wait(beat + self._pace)

    def _load(self) -> list[Speech]:
        loop = self._loop
        lines = [self._count_in, *(call.line for call in self._calls)]
        utterances = [loop.voice.prepare([line]) for line in lines]
        patience_ends = loop.now() + VOICE_PATIENCE
        while not self.interruption and loop.now() < patience_ends:
            if all(utterance.ready() for utterance in utterances):
                break
            self._wait(loop.now() - loop.stalled() + VOICE_POLL)
        speeches = [utterances[0].speech(within=LONGEST_COUNT_IN)]
        speeches += [utterance.speech(within=self._pace) for utterance in utterances[1:]]
        if not self._fit(speeches[1:]):
            brief = (loop.voice.prepare([call.brief or call.line]) for call in self._calls)
            briefly = [utterance.speech(within=self._pace) for utterance in brief]
            if self._fit(briefly):
                speeches[1:] = briefly
        return speeches

    def _fit(self, calls: Sequence[Speech]) -> bool:
        return all(speech.seconds <= self._pace for speech in calls)

    def _make(self, call: Call, speech: Speech) -> None:
        self._loop.play(Effect.TICK)
        if call.sound:
            self._loop.play(call.sound)
        if call.card:
            self._loop.emit(call.card)
        self._loop.light([call.lamp])
        self._loop.speak(speech)
        self.made += 1

    def _wait(self, until: float) -> None:
        """Wait until that time, plus any time for which the machine froze, so no card is skipped.

        Buttons other than menu are ignored and make no sound, since the children are memorising.
        """
        loop = self._loop
        while True:
            end = until + loop.stalled()
            end = min(end, loop.silent_at) if self.interruption else end
            if loop.now() >= end:
                return
            signal = loop.next(end)
            if isinstance(signal, Press | Hold) and signal.button is not MENU:
                continue
            if isinstance(signal, Press):
                loop.play(Effect.MENU)
            # A speaker that came back has missed calls, and no later signal may hide that.
            if signal and not isinstance(self.interruption, SpeakerBack):
                self.interruption = signal
