"""Chooses the clips that are played for a line.

`Alternatives` has the three ways to say a line, in order. Each way is a list of phrases, and
`Sources.clip` has the four places where a phrase's clip may come from, in order.
"""

import math
from typing import NamedTuple, Protocol

from companion.table.events import Speaking
from companion.table.line import Name
from companion.table.ports import CLIP_GAP, Speech
from companion.voice.clips import Clip, unvoiced
from companion.voice.family_voices import FamilyVoices
from companion.voice.pronunciation import Pronunciation
from companion.voice.script import Script, Sentence


class Synthesiser(Protocol):
    """Makes clips, in the background, for sentences that have none."""

    @property
    def responsive(self) -> bool:
        """Whether a clip that has been asked for is worth waiting for."""

    def clip(self, text: str, voice: str, *, urgent: bool) -> Clip | None:
        """The clip if it is ready. If not, it is queued for synthesis."""


class Phrase(NamedTuple):
    """The caption of one clip, and what to ask each source for. An empty field skips its source."""

    text: str
    recording: str = ""  # a line's id or a `Name.key`
    rendered: tuple[Script, Sentence] | None = None  # for a clip recorded ahead by render-voice
    name: Name | None = None
    synthesised: str = ""  # the text for pyttsx3, which speaks it on the box
    urgent: bool = True  # false for a player's name: her colour is said until it is ready
    pause: float = 0
    character: tuple[str, str] | None = None  # the voice and name of the story character who speaks


class Alternatives(NamedTuple):
    """The ways to say one line. The first that has all of its clips is used."""

    recorded: Phrase  # the whole line, in the family's voice
    wanted: list[Phrase]  # the family's own wording if they have one, or else the shipped one
    shipped: list[Phrase]


class Sources(NamedTuple):
    """Everywhere that a clip can come from, in one language."""

    pronunciation: Pronunciation
    family: FamilyVoices
    synthesiser: Synthesiser

    def clip(self, phrase: Phrase) -> Clip | None:
        """The clip from the first source that has one."""
        in_order = self._recording, self._rendered, self._shipped_name, self._synthesised
        return next(filter(None, (source(phrase) for source in in_order)), None)

    def stored_clip(self, phrase: Phrase) -> Clip | None:
        """As `clip`, but it does not ask the synthesiser for a sentence that has no clip."""
        return self.clip(phrase._replace(synthesised="") if phrase.urgent else phrase)

    def _recording(self, phrase: Phrase) -> Clip | None:
        return self.family.clip(self.pronunciation.language, phrase.recording)

    def _rendered(self, phrase: Phrase) -> Clip | None:
        return self.pronunciation.rendered_clip(*phrase.rendered) if phrase.rendered else None

    def _shipped_name(self, phrase: Phrase) -> Clip | None:
        return self.pronunciation.shipped_clip(phrase.name) if phrase.name else None

    def _synthesised(self, phrase: Phrase) -> Clip | None:
        if not phrase.synthesised:
            return None
        script = self.pronunciation.script
        text = script.respell(phrase.synthesised)
        return self.synthesiser.clip(text, script.voice.espeak, urgent=phrase.urgent)


class PendingSpeech(NamedTuple):
    """Lines to be said, some of whose clips may not be ready yet."""

    sources: Sources
    lines: list[Alternatives]

    def ready(self) -> bool:
        return not any(map(self._worth_waiting_for, self.lines))

    def speech(self, within: float = math.inf) -> Speech:
        """The best speech there is now. A recording longer than `within` seconds is not used."""
        spoken = [pair for line in self.lines for pair in self._best(line, within)]
        seconds, speakers = 0.0, []
        for phrase, clip in spoken:
            start, seconds = seconds, seconds + CLIP_GAP + clip.seconds + phrase.pause
            if phrase.character:
                speakers.append(Speaking(*phrase.character, round(start, 2), round(seconds, 2)))
        return Speech(
            text=" ".join(phrase.text for phrase, _ in spoken),
            clips=tuple(clip.path for _, clip in spoken if clip.path),
            seconds=seconds,
            speakers=tuple(speakers),
            pauses=tuple(phrase.pause for phrase, clip in spoken if clip.path),
        )

    def _worth_waiting_for(self, line: Alternatives) -> bool:
        pronunciation, family, synthesiser = self.sources
        if family.has(pronunciation.language, line.recorded.recording):
            return family.worth_waiting_for(pronunciation.language, line.recorded.recording)
        clips = [self.sources.clip(phrase) for phrase in line.wanted if phrase.synthesised]
        return not all(clips) and synthesiser.responsive

    def _best(self, line: Alternatives, within: float) -> list[tuple[Phrase, Clip]]:
        """The first way that has all its clips. Failing that, a phrase with none is silent."""
        if (own := self.sources.clip(line.recorded)) and CLIP_GAP + own.seconds <= within:
            return [(line.recorded, own)]
        ways = (self._with_clips(phrases) for phrases in (line.wanted, line.shipped))
        whole = (way for way in ways if all(clip for _, clip in way))
        best = next(whole, None) or self._with_clips(line.wanted)
        return [(phrase, clip or unvoiced(phrase.text)) for phrase, clip in best]

    def _with_clips(self, phrases: list[Phrase]) -> list[tuple[Phrase, Clip | None]]:
        return [(phrase, self.sources.clip(phrase)) for phrase in phrases]
