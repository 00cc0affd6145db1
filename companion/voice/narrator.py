"""Chooses a wording for each line, and finds the best voice for each of its sentences."""

import zlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from companion.table.events import Speaking
from companion.table.line import Line
from companion.table.ports import CLIP_GAP, Speech
from companion.voice.clips import Clip, open_clip, unvoiced
from companion.voice.library import Library
from companion.voice.script import Script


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
    recorded: Clip | None = None
    pause: float = 0
    character: tuple[str, str] | None = None  # its voice and name
    optional: bool = False  # a name: left out sooner than waited for


class _Choices(NamedTuple):
    """Two ways to say one line."""

    wanted: list[_Sentence]
    spare: list[_Sentence]  # the shipped wording, for when the synthesiser fails


class Narrator:
    """The `Voice` of the table, in one language at a time."""

    def __init__(
        self,
        library: Library,
        synthesiser: Synthesiser,
        *,
        language: str,
        seed: int,
        names: Mapping[str, str],
        own_words: Iterable[str] = (),
        use_recordings: bool = True,
    ) -> None:
        self.library = library
        self.synthesiser = synthesiser
        self._seed = seed
        self._names = {player: name for player, name in names.items() if name}
        self._own_words = [*self._names.values(), *own_words]
        self._use_recordings = use_recordings
        self._times_said: Counter[str] = Counter()
        self.use(language)

    def use(self, language: str) -> None:
        self.language = language
        self._script, self._shipped = self.library.scripts(language)
        for words in self._own_words:
            self.synthesise(_Sentence(_as_sentence(words), optional=True))

    def prepare(self, lines: Sequence[Line]) -> "_Utterance":
        choices = []
        for line in lines:
            choices.append(self._choose(line))
            self._times_said[line.id] += 1
        return _Utterance(self, choices)

    def seconds(self, lines: Sequence[Line]) -> float:
        sentences = (sentence for line in lines for sentence in self._choose(line).wanted)
        return sum(
            CLIP_GAP + (each.recorded or unvoiced(each.text)).seconds + each.pause
            for each in sentences
        )

    def synthesise(self, sentence: _Sentence) -> Clip | None:
        text, voice = self._script.respell(sentence.text), self._script.voice.espeak
        return self.synthesiser.clip(text, voice, urgent=not sentence.optional)

    def _choose(self, line: Line) -> _Choices:
        # Wordings take turns, so that none comes twice running; the seed picks where to begin.
        turn = zlib.crc32(f"{self._seed}:{line.id}".encode()) // 7 + self._times_said[line.id]
        wanted = spare = self._sentences(self._shipped, line, turn)
        if line.own:
            wanted = [_Sentence(_as_sentence(line.own))]
        elif self._script is not self._shipped:
            wanted = self._sentences(self._script, line, turn)
        if not self._use_recordings:
            wanted = [sentence._replace(recorded=None) for sentence in wanted]
        return _Choices(wanted, spare)

    def _sentences(self, script: Script, line: Line, turn: int) -> list[_Sentence]:
        wordings = script.lines[line.id]
        name = self._names.get(str(line.slots.get("player")))
        sentences = []
        for piece in script.pieces(wordings[turn % len(wordings)]):
            if name and "{player" in piece.text:
                sentences.append(_Sentence(_as_sentence(name), optional=True))
                name = None
            sentence = script.fill(line.id, piece, line.slots)
            path = self.library.recording(self.language, script.clip_name(sentence))
            clip = open_clip(path) if path else None
            voice = script.voice_of(sentence)
            character = (sentence.voice, voice.name) if voice.name else None
            sentences.append(_Sentence(sentence.text, clip, voice.pause, character))
        return sentences


class _Utterance:
    """Lines whose clips may still be in the making."""

    def __init__(self, narrator: Narrator, lines: list[_Choices]) -> None:
        self._narrator = narrator
        self._lines = lines

    def ready(self) -> bool:
        missing = [line for line in self._lines if not self._can_voice(line.wanted)]
        return not missing or not self._narrator.synthesiser.responsive

    def speech(self) -> Speech:
        spoken = []
        for wanted, spare in self._lines:
            use_spare = not self._can_voice(wanted) and self._can_voice(spare)
            for sentence in spare if use_spare else wanted:
                clip = self._clip(sentence)
                if clip or not sentence.optional:
                    spoken.append((sentence, clip or unvoiced(sentence.text)))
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

    def _clip(self, sentence: _Sentence) -> Clip | None:
        return sentence.recorded or self._narrator.synthesise(sentence)

    def _can_voice(self, sentences: list[_Sentence]) -> bool:
        missing = [each for each in sentences if not each.optional and not self._clip(each)]
        return not missing


def _as_sentence(words: str) -> str:
    return words if words.endswith((".", "!", "?")) else f"{words}."
