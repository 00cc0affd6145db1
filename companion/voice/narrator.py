"""Chooses a wording for each line, and finds the best voice for each of its sentences."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from companion.table.line import Line, Name
from companion.table.ports import CLIP_GAP
from companion.voice.calling import as_written, by_name, listed
from companion.voice.clips import Clip, unvoiced
from companion.voice.cuts import cut_at_name
from companion.voice.earlier_clips import earlier_clip_names
from companion.voice.family_voices import FamilyVoices
from companion.voice.library import Library
from companion.voice.names import as_caption, as_sentence, is_spelled_out
from companion.voice.pending_speech import Choices, PendingSpeech, Phrase, Synthesiser
from companion.voice.script import Script, Sentence
from companion.voice.shipped_names import shipped_name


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
        players: Mapping[str, Name],
        names: Iterable[Name],
        use_clips: bool = True,
    ) -> None:
        """`players` has each colour's name, and `names` has every one that may be said."""
        self.library = library
        self.synthesiser = synthesiser
        self.family = family
        self.seed = seed
        self._players = players
        self._names = list(names)
        self._use_clips = use_clips
        self._times_said: Counter[str] = Counter()
        self.use(language)

    def use(self, language: str) -> None:
        self.language = language
        self._script, self._shipped = self.library.scripts(language)
        self._unsayable = {
            name for name in self._names if is_spelled_out(name.spelling or name.text, self._script)
        }
        for name in self._names:
            if not self.family.has(language, name.key):
                self.voice(self._name(name, optional=True))

    def prepare(self, lines: Sequence[Line]) -> PendingSpeech:
        choices = []
        for line, chosen in self._in_turn(lines):
            choices.append(chosen)
            self._times_said[line.id] += 1
        return PendingSpeech(self, choices)

    def has(self, line: Line) -> bool:
        return line.id in self._script.lines

    def is_owners(self, line: Line) -> bool:
        reworded = self._script.lines[line.id] != self._shipped.lines[line.id]
        return reworded or self.family.has(self.language, line.id)

    def seconds(self, lines: Sequence[Line]) -> float:
        sentences = (sentence for _, chosen in self._in_turn(lines) for sentence in chosen.wanted)
        return sum(
            CLIP_GAP + (each.clip or unvoiced(each.text)).seconds + each.pause for each in sentences
        )

    def voice(self, phrase: Phrase) -> Clip | None:
        """Its clip, or the synthesiser's once that is ready."""
        if phrase.clip or not phrase.sayable:
            return phrase.clip
        text, voice = self._script.respell(phrase.spoken or phrase.text), self._script.voice.espeak
        return self.synthesiser.clip(text, voice, urgent=not phrase.optional)

    def _in_turn(self, lines: Sequence[Line]) -> Iterator[tuple[Line, Choices]]:
        named = None
        for line in lines:
            player = line.slots.get("player")
            yield line, self._choose(line, again=player is not None and player == named)
            if "{player}" in "".join(self._script.lines[line.id]):
                named = player

    def _choose(self, line: Line, *, again: bool) -> Choices:
        # Wordings take turns, so that none comes twice running; the seed picks where to begin.
        turn = zlib.crc32(f"{self.seed}:{line.id}".encode()) // 7 + self._times_said[line.id]
        wanted = spare = self._sentences(self._shipped, line, turn, again=again)
        if line.own:
            name = self._name(line.own)
            mark = re.search(r"\s?\?$", spare[-1].text)  # a name in a question keeps its mark
            wanted = [name._replace(text=line.own.text + mark[0]) if mark else name]
        elif self._script is not self._shipped:
            wanted = self._sentences(self._script, line, turn, again=again)
        if not self._use_clips:
            wanted = [each if each.optional else each._replace(clip=None) for each in wanted]
        return Choices(wanted, spare, line.own.key if line.own else line.id)

    def _sentences(self, script: Script, line: Line, turn: int, *, again: bool) -> list[Phrase]:
        wordings = script.lines[line.id]
        pieces = script.pieces(wordings[turn % len(wordings)])
        pieces = [each for each in pieces if each.voice != line.slots.get("without")] or pieces
        return [each for piece in pieces for each in self._by_name(script, line, piece, again)]

    def _by_name(self, script: Script, line: Line, piece: Sentence, again: bool) -> list[Phrase]:
        """The piece with names in place of its colours, or as it is if nobody in it has one."""
        whole = self._phrase(script, line, piece)
        cut = cut_at_name(piece.text, script.voice.article) if self._players else None
        if not cut or not (names := self._called(line.slots[cut.slot])):
            return [whole]
        return by_name(
            whole,
            cut,
            names,
            lambda words: self._phrase(script, line, piece._replace(text=words)),
            again=again,
        )

    def _called(self, who: object) -> list[Phrase]:
        """One player or several, each by name or else by colour. Nothing if none has a name."""
        names = {each: self._ready_name(each) for each in (who if type(who) is tuple else (who,))}
        if not any(names.values()):
            return []
        players = [name or self._word(Line("box.colour", player=p)) for p, name in names.items()]
        return listed(players, self._word(Line("box.and")))

    def _ready_name(self, player: object) -> Phrase | None:
        """A name is never waited for: until it has a voice, the colour is said."""
        name = self._players.get(str(player))
        if not name or not name.text:
            return None
        phrase = self._name(name, optional=True)
        clip = self.family.clip(self.language, name.key) or self.voice(phrase)
        return phrase._replace(text=name.text, clip=clip) if clip else None

    def _word(self, line: Line) -> Phrase:
        written, *_ = self._script.lines[line.id]
        return as_written(self._phrase(self._script, line, Sentence(written)), written)

    def _phrase(self, script: Script, line: Line, piece: Sentence) -> Phrase:
        sentence = script.fill(line.id, piece, line.slots)
        voice = script.voice_of(sentence)
        character = (sentence.voice, voice.name) if voice.name else None
        return Phrase(sentence.text, self._clip(script, sentence), voice.pause, character)

    def _name(self, name: Name, *, optional: bool = False) -> Phrase:
        sentence = as_sentence(name.spelling or name.text, self._script)
        clip = self._name_clip(name, sentence) if self._use_clips else None
        sayable = name not in self._unsayable
        return Phrase(
            as_caption(name.text), clip, optional=optional, sayable=sayable, spoken=sentence.text
        )

    def _name_clip(self, name: Name, sentence: Sentence) -> Clip | None:
        """The one that the owner rendered, or else the shipped one, unless they respelled it."""
        respelled = self._script.respell(sentence.text) != self._shipped.respell(sentence.text)
        respelled |= name.spelling not in ("", name.text)
        own = self._clip(self._script, sentence)
        return own or (None if respelled else shipped_name(self.language, sentence.text))

    def _clip(self, script: Script, sentence: Sentence) -> Clip | None:
        names = chain(
            [script.clip_name(sentence)], earlier_clip_names(sentence, script, self._shipped)
        )
        return next(filter(None, (self.library.clip(self.language, name) for name in names)), None)
