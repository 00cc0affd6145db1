"""The one place where the program waits. Speech runs in its background."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import msgspec

from companion.table.buttons import FIVE, MENU, Button, in_order
from companion.table.effects import Effect
from companion.table.events import Event, Lamps, Listener, Say, Sound
from companion.table.interruptions import Idle
from companion.table.line import Line
from companion.table.ports import Inputs, Speaker, Speech, Utterance, Voice
from companion.table.presses import Hold, Press, PressFilter

VOICE_PATIENCE = 2.5  # how long a sentence may wait for the synthesiser
VOICE_POLL = 0.02
BLINK = 0.5


class SpeakerBack:
    """The speaker was gone, so whatever was being said went unheard."""


Signal = Press | Hold | SpeakerBack


class Loop:
    """Waits for presses, and owns the speech, the lamps and the events."""

    def __init__(
        self,
        *,
        inputs: Inputs,
        speaker: Speaker,
        voice: Voice,
        listeners: Sequence[Listener],
        idle_seconds: float,
        in_use: Callable[[], bool] = lambda: False,
    ) -> None:
        self.now = inputs.now
        self.speaker = speaker
        self.voice = voice
        self.presses = PressFilter()
        self.silent_at = -math.inf  # when the speech ends; infinite until its length is known
        self._inputs = inputs
        self._listeners = listeners
        self._idle_seconds = idle_seconds
        self._in_use = in_use
        self._stalled = 0.0
        self._awake_since = self.now()
        self._lit: tuple[Button, ...] = ()
        self._pending: Utterance | None = None
        self._patience_ends = math.inf
        self._needs_speaker = True

    def next(self, until: float) -> Signal | None:
        """Wait for a signal. None means that the time has come or that `silent_at` has changed."""
        while True:
            if self._waits_for_speaker:
                self._blink_until_heard()
                return SpeakerBack()
            if self.presses.signals:
                return self.presses.signals.popleft()
            if self._speak_when_ready() or self.now() >= until:
                return None
            before = len(self.presses.faults), self.silent_at
            self._wait(min(until, self.now() + VOICE_POLL) if self._pending else until)
            if (len(self.presses.faults), self.silent_at) != before:
                return None

    def stalled(self) -> float:
        """The seconds lost to stalls so far. Speech that one held up ends that much later."""
        lost = self._inputs.stalled() - self._stalled
        if lost and self.silent_at > self.now() - lost:
            self.silent_at += lost
        self._stalled += lost
        return self._stalled

    def emit(self, event: Event) -> None:
        stamped = msgspec.structs.replace(event, t=round(self.now(), 3))
        for listener in self._listeners:
            listener(stamped)

    def light(self, buttons: Iterable[Button]) -> None:
        if (lit := in_order(buttons)) != self._lit:
            self._lit = lit
            self.emit(Lamps(lit))

    def play(self, effect: Effect) -> None:
        self.speaker.play(effect)
        self.emit(Sound(effect))

    def say(self, lines: Sequence[Line]) -> None:
        """Start speaking, without waiting for the end."""
        self.hush()
        if not lines or (self.speaker.lost and not self._needs_speaker):
            self.silent_at = self.now()
            return
        self._pending = self.voice.prepare(lines)
        self._patience_ends = self.now() + VOICE_PATIENCE
        self.silent_at = math.inf
        self._speak_when_ready()

    def speak(self, speech: Speech) -> None:
        self._pending = None
        self.speaker.speak(speech)
        self.stalled()  # one that came before the speech must not lengthen it
        self.silent_at = self.now() + speech.seconds
        self.emit(Say(speech.text, round(speech.seconds, 2), speech.speakers))

    def hush(self) -> None:
        self._pending = None
        self.speaker.hush()
        self.stalled()
        self.silent_at = min(self.silent_at, self.now())

    def stay_awake(self) -> None:
        self._idle_seconds = math.inf

    @contextlib.contextmanager
    def speaker_optional(self) -> Iterator[None]:
        """Inside this, presses count even while there is no speaker."""
        before, self._needs_speaker = self._needs_speaker, False
        try:
            yield
        finally:
            self._needs_speaker = before

    @property
    def _waits_for_speaker(self) -> bool:
        """Holding menu ends the wait, so that a grown-up can reach the page."""
        return self.speaker.lost and self._needs_speaker and Hold(MENU) not in self.presses.signals

    def _speak_when_ready(self) -> bool:
        if self._pending and (self._pending.ready() or self.now() >= self._patience_ends):
            self.speak(self._pending.speech())
            return True
        return False

    def _wait(self, until: float) -> None:
        idle_at = max(self._awake_since, self.presses.last_press) + self._idle_seconds
        if self.now() >= idle_at:
            self._awake_since = self.now()
            if not self._in_use():
                raise Idle
            return
        for edge in self._inputs.wait(min(until, idle_at, self.presses.due())):
            self.presses.feed(edge)
        self.stalled()
        self.presses.advance(self.now())

    def _blink_until_heard(self) -> None:
        self.hush()
        while self._waits_for_speaker:
            self.light(() if self._lit == FIVE else FIVE)
            until = self.now() + BLINK
            while self._waits_for_speaker and self.now() < until:
                self._wait(until)
        held = Hold(MENU) in self.presses.signals
        self.presses.signals.clear()
        if held:
            self.presses.signals.append(Hold(MENU))
        self.light(())
