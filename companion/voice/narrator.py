"""Chooses a wording for each line, and finds the best voice for each of its sentences."""

import math
import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from companion.table.events import Speaking
from companion.table.line import Line
from companion.table.ports import CLIP_GAP, Speech
from companion.voice.clips import Clip, open_clip, unvoiced
from companion.voice.family_voices import FamilyVoices
from companion.voice.library import Library
from companion.voice.names import as_sentence, is_spelled_out
from companion.voice.script import Script, Sentence


class Synthesiser(Protocol):
    """Makes clips, in the background, for sentences that have none."""

    @property
    def responsive(self) -> bool:
        """Whether a clip that has been asked for is worth waiting for."""

    def clip(self, text: str, voice: str, *, urgent: bool) -> Clip | None:
        """The clip if it is ready. If not, it is queued for synthesis."""


class _Sentence(NamedTuple):
    """The words of one clip."""

    text: str
    clip: Clip | None = None
    pause: float = 0
    character: tuple[str, str] | None = None  # its voice and name
    optional: bool = False  # a name: left out sooner than waited for
    sayable: bool = True  # by the synthesiser


class _Choices(NamedTuple):
    """The ways to say one line."""

    wanted: list[_Sentence]
    spare: list[_Sentence]  # the shipped wording, for when the synthesiser fails
    recording: str  # the name or line id under which the family may have recorded it


class Narrator:
    """The `Voice` of the table, in one language at a time."""

    def __init__(
        self,
        library: Library,
        synthesiser: Synthesiser,
        family: FamilyVoices,
        *,
        language: str,
        seed: int,
        players: Mapping[str, str],
        names: Iterable[str],
        use_clips: bool = True,
    ) -> None:
        """`players` has each colour's name, and `names` has those and any others."""
        self.library = library
        self.synthesiser = synthesiser
        self.family = family
        self._seed = seed
        self._players = players
        self._names = list(names)
        self._use_clips = use_clips
        self._times_said: Counter[str] = Counter()
        self.use(language)

    def use(self, language: str) -> None:
        self.language = language
        self._script, self._shipped = self.library.scripts(language)
        self._unsayable = {name for name in self._names if is_spelled_out(name, self._script)}
        for name in self._names:
            if not self.family.has(language, name):
                self.voice(self._name(name, optional=True))

    def prepare(self, lines: Sequence[Line]) -> "_Utterance":
        choices = []
        for line in lines:
            choices.append(self._choose(line))
            self._times_said[line.id] += 1
        return _Utterance(self, choices)

    def seconds(self, lines: Sequence[Line]) -> float:
        sentences = (sentence for line in lines for sentence in self._choose(line).wanted)
        return sum(
            CLIP_GAP + (each.clip or unvoiced(each.text)).seconds + each.pause for each in sentences
        )

    def voice(self, sentence: _Sentence) -> Clip | None:
        """Its clip, or the synthesiser's once that is ready."""
        if sentence.clip or not sentence.sayable:
            return sentence.clip
        text, voice = self._script.respell(sentence.text), self._script.voice.espeak
        return self.synthesiser.clip(text, voice, urgent=not sentence.optional)

    def _choose(self, line: Line) -> _Choices:
        # Wordings take turns, so that none comes twice running; the seed picks where to begin.
        turn = zlib.crc32(f"{self._seed}:{line.id}".encode()) // 7 + self._times_said[line.id]
        wanted = spare = self._sentences(self._shipped, line, turn)
        if line.own:
            wanted = [self._name(line.own)]
        elif self._script is not self._shipped:
            wanted = self._sentences(self._script, line, turn)
        if not self._use_clips:
            wanted = [each if each.optional else each._replace(clip=None) for each in wanted]
        return _Choices(wanted, spare, line.own or line.id)

    def _sentences(self, script: Script, line: Line, turn: int) -> list[_Sentence]:
        wordings = script.lines[line.id]
        name = self._players.get(str(line.slots.get("player")))
        sentences = []
        for piece in script.pieces(wordings[turn % len(wordings)]):
            if name and "{player" in piece.text:
                usual = self._name(name, optional=True)
                own = self.family.clip(self.language, name)
                sentences.append(usual._replace(clip=own or usual.clip))
                name = None
            sentence = script.fill(line.id, piece, line.slots)
            voice = script.voice_of(sentence)
            character = (sentence.voice, voice.name) if voice.name else None
            clip = self._clip(script, sentence)
            sentences.append(_Sentence(sentence.text, clip, voice.pause, character))
        return sentences

    def _name(self, name: str, *, optional: bool = False) -> _Sentence:
        sentence = as_sentence(name)
        clip = self._clip(self._script, sentence) if self._use_clips else None
        sayable = name not in self._unsayable
        return _Sentence(sentence.text, clip, optional=optional, sayable=sayable)

    def _clip(self, script: Script, sentence: Sentence) -> Clip | None:
        path = self.library.clip_path(self.language, script.clip_name(sentence))
        return open_clip(path) if path else None


class _Utterance:
    """Lines whose clips may still be in the making."""

    def __init__(self, narrator: Narrator, lines: list[_Choices]) -> None:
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

    def _worth_waiting_for(self, line: _Choices) -> bool:
        narrator = self._narrator
        if narrator.family.has(narrator.language, line.recording):
            return narrator.family.worth_waiting_for(narrator.language, line.recording)
        sayable = [each for each in line.wanted if each.sayable]
        return not self._can_voice(sayable) and narrator.synthesiser.responsive

    def _best(self, line: _Choices, within: float) -> list[tuple[_Sentence, Clip]]:
        narrator = self._narrator
        own = narrator.family.clip(narrator.language, line.recording)
        if own and CLIP_GAP + own.seconds <= within:
            caption = " ".join(each.text for each in line.wanted)
            return [(_Sentence(caption, pause=line.wanted[-1].pause), own)]
        use_spare = not self._can_voice(line.wanted) and self._can_voice(line.spare)
        voiced = (
            (each, narrator.voice(each)) for each in (line.spare if use_spare else line.wanted)
        )
        return [
            (each, clip or unvoiced(each.text))
            for each, clip in voiced
            if clip or not each.optional
        ]

    def _can_voice(self, sentences: list[_Sentence]) -> bool:
        # A list, so that every missing clip is asked for at once.
        return all([self._narrator.voice(each) for each in sentences if not each.optional])  # noqa: C419
