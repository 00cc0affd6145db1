"""The best speech that chosen lines have at any moment: the family's, a clip, or the robot's."""

import math
from typing import NamedTuple, Protocol

from companion.table.events import Speaking
from companion.table.ports import CLIP_GAP, Speech
from companion.voice.clips import Clip, unvoiced
from companion.voice.family_voices import FamilyVoices


class Synthesiser(Protocol):
    """Makes clips, in the background, for sentences that have none."""

    @property
    def responsive(self) -> bool:
        """Whether a clip that has been asked for is worth waiting for."""

    def clip(self, text: str, voice: str, *, urgent: bool) -> Clip | None:
        """The clip if it is ready. If not, it is queued for synthesis."""


class Phrase(NamedTuple):
    """The words of one clip."""

    text: str
    clip: Clip | None = None
    pause: float = 0
    character: tuple[str, str] | None = None  # its voice and name
    optional: bool = False  # a name: left out sooner than waited for
    sayable: bool = True  # by the synthesiser
    spoken: str = ""  # what the synthesiser is given, if that is not `text`


class Choices(NamedTuple):
    """The ways to say one line."""

    wanted: list[Phrase]
    spare: list[Phrase]  # the shipped wording, for when the synthesiser fails
    recording: str  # the name or line id under which the family may have recorded it


class _Voices(Protocol):
    """What the narrator has to speak with."""

    language: str
    family: FamilyVoices
    synthesiser: Synthesiser

    def voice(self, phrase: Phrase) -> Clip | None: ...


class PendingSpeech:
    """Lines whose clips may still be in the making."""

    def __init__(self, narrator: _Voices, lines: list[Choices]) -> None:
        self._narrator = narrator
        self._lines = lines

    def ready(self) -> bool:
        return not any(map(self._worth_waiting_for, self._lines))

    def speech(self, within: float = math.inf) -> Speech:
        spoken = [pair for line in self._lines for pair in self._best(line, within)]
        seconds, speakers = 0.0, []
        for sentence, clip in spoken:
            start, seconds = seconds, seconds + CLIP_GAP + clip.seconds + sentence.pause
            if sentence.character:
                speakers.append(Speaking(*sentence.character, round(start, 2), round(seconds, 2)))
        return Speech(
            text=" ".join(sentence.text for sentence, _ in spoken),
            clips=tuple(clip.path for _, clip in spoken if clip.path),
            seconds=seconds,
            speakers=tuple(speakers),
            pauses=tuple(sentence.pause for sentence, clip in spoken if clip.path),
        )

    def _worth_waiting_for(self, line: Choices) -> bool:
        narrator = self._narrator
        if narrator.family.has(narrator.language, line.recording):
            return narrator.family.worth_waiting_for(narrator.language, line.recording)
        sayable = [each for each in line.wanted if each.sayable]
        return not self._can_voice(sayable) and narrator.synthesiser.responsive

    def _best(self, line: Choices, within: float) -> list[tuple[Phrase, Clip]]:
        narrator = self._narrator
        own = narrator.family.clip(narrator.language, line.recording)
        if own and CLIP_GAP + own.seconds <= within:
            caption = " ".join(each.text for each in line.wanted)
            return [(Phrase(caption, pause=line.wanted[-1].pause), own)]
        use_spare = not self._can_voice(line.wanted) and self._can_voice(line.spare)
        voiced = (
            (each, narrator.voice(each)) for each in (line.spare if use_spare else line.wanted)
        )
        return [
            (each, clip or unvoiced(each.text))
            for each, clip in voiced
            if clip or not each.optional
        ]

    def _can_voice(self, sentences: list[Phrase]) -> bool:
        # A list, so that every missing clip is asked for at once.
        return all([self._narrator.voice(each) for each in sentences if not each.optional])  # noqa: C419
