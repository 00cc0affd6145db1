"""Chooses the words for each line: which of its wordings, with the children's names in it."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from companion.table.buttons import COLOURS
from companion.table.line import Line, Name
from companion.table.ports import CLIP_GAP
from companion.voice.clips import unvoiced
from companion.voice.family_voices import FamilyVoices
from companion.voice.library import Library
from companion.voice.pronunciation import Pronunciation, with_full_stop
from companion.voice.script import Script, Sentence
from companion.voice.sources import Alternatives, PendingSpeech, Phrase, Sources, Synthesiser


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
        """Change to this language, and have the names that need it synthesised ahead."""
        self.language = language
        self._pronunciation = Pronunciation(self.library, language)
        self._script, self._shipped = self._pronunciation.script, self._pronunciation.shipped
        self._sources = Sources(self._pronunciation, self.family, self.synthesiser)
        for name in self._names:
            if not self.family.has(language, name.key):
                self._sources.clip(self._name(name)._replace(urgent=False))

    def prepare(self, lines: Sequence[Line]) -> PendingSpeech:
        choices = []
        for line, chosen in self._choices(lines):
            choices.append(chosen)
            self._times_said[line.id] += 1
        return PendingSpeech(self._sources, choices)

    def has(self, line: Line) -> bool:
        return line.id in self._script.lines

    def is_owners(self, line: Line) -> bool:
        reworded = self._script.lines[line.id] != self._shipped.lines[line.id]
        return reworded or self.family.has(self.language, line.id)

    def names_a_colour_button(self, line: Line) -> bool:
        """Whether the shipped wording of that line says which coloured button to press."""
        colours = "|".join(self._shipped.slots["button"][colour] for colour in COLOURS)
        return bool(re.search(rf"\b({colours})\b|:seat}}", self._shipped.lines[line.id][0]))

    def seconds(self, lines: Sequence[Line]) -> float:
        return sum(
            CLIP_GAP + (self._sources.stored_clip(each) or unvoiced(each.text)).seconds + each.pause
            for _, chosen in self._choices(lines)
            for each in chosen.wanted
        )

    def _choices(self, lines: Sequence[Line]) -> Iterator[tuple[Line, Alternatives]]:
        named = None
        for line in lines:
            player = line.slots.get("player")
            yield line, self._choose(line, just_named=player is not None and player == named)
            if "{player}" in "".join(self._script.lines[line.id]):
                named = player

    def _choose(self, line: Line, *, just_named: bool) -> Alternatives:
        wanted = shipped = self._wording(self._shipped, line, just_named)
        if line.own:
            name = self._name(line.own)
            mark = re.search(r"\s?\?$", shipped[-1].text)  # a name in a question keeps its mark
            wanted = [name._replace(text=line.own.text + mark[0]) if mark else name]
        elif self._script is not self._shipped:
            wanted = self._wording(self._script, line, just_named)
        if not self._use_clips:
            wanted = [each._replace(rendered=None) for each in wanted]
        caption = " ".join(each.text for each in wanted)
        recorded = Phrase(caption, line.own.key if line.own else line.id, pause=wanted[-1].pause)
        return Alternatives(recorded, wanted, shipped)

    def _wording(self, script: Script, line: Line, just_named: bool) -> list[Phrase]:
        # Wordings take turns, so that none comes twice running; the seed picks where to begin.
        turn = zlib.crc32(f"{self.seed}:{line.id}".encode()) // 7 + self._times_said[line.id]
        wordings = script.lines[line.id]
        pieces = script.pieces(wordings[turn % len(wordings)])
        pieces = [each for each in pieces if each.voice != line.slots.get("without")] or pieces
        return [each for piece in pieces for each in self._named(script, line, piece, just_named)]

    def _named(self, script: Script, line: Line, piece: Sentence, just_named: bool) -> list[Phrase]:
        """The piece with names in place of its colours, or as it is if nobody in it has one.

        A child who was just named is not named again, provided that the sentence can do without.
        """
        whole = _phrase(script, line, piece)
        split = script.split_at_name(piece) if self._players else None
        if not split or not (names := self._players_named(line.slots[split.slot])):
            return [whole]
        before, after = (
            [_phrase(script, line, piece._replace(text=words))] if words else []
            for words in (split.before, split.after)
        )
        stored = self._sources.stored_clip
        if not all(map(stored, before + after)) and stored(whole):
            return [*_ending_in(".", names), whole]  # an owner's clip, recorded in one piece
        if just_named and split.is_whole_without_name:
            parts = after or [
                p._replace(synthesised=p.text) for p in _ending_in(split.mark, before)
            ]
        else:
            after = [_cased_like(split.after, each) for each in after]
            parts = [*before, *_ending_in(split.mark, names), *after]
        *first, last = parts
        return [*(each._replace(pause=0) for each in first), last._replace(pause=whole.pause)]

    def _players_named(self, who: object) -> list[Phrase]:
        """One player or several, as in "Leo, Emma and Blue". Nothing if none has a name."""
        names = {each: self._ready_name(each) for each in (who if type(who) is tuple else (who,))}
        if not any(names.values()):
            return []
        *others, last = (n or self._word(Line("box.colour", player=p)) for p, n in names.items())
        if not others:
            return [last]
        commas = (each for other in others[:-1] for each in _ending_in(",", [other]))
        return [*commas, *_ending_in("", others[-1:]), self._word(Line("box.and")), last]

    def _ready_name(self, player: object) -> Phrase | None:
        """The player's name, if it has a clip now. Until it has, her colour is said."""
        name = self._players.get(str(player))
        if not name or not name.text:
            return None
        phrase = self._name(name)._replace(text=name.text, recording=name.key, urgent=False)
        return phrase if self._sources.clip(phrase) else None

    def _word(self, line: Line) -> Phrase:
        written, *_ = self._script.lines[line.id]
        return _cased_like(written, _phrase(self._script, line, Sentence(written)))

    def _name(self, name: Name) -> Phrase:
        sentence = self._pronunciation.sentence(name)
        return Phrase(
            with_full_stop(name.text),
            rendered=(self._script, sentence) if self._use_clips else None,
            name=name if self._use_clips else None,
            synthesised="" if self._pronunciation.is_spelled_out(name) else sentence.text,
        )


def _phrase(script: Script, line: Line, piece: Sentence) -> Phrase:
    sentence = script.fill(line.id, piece, line.slots)
    voice = script.voice_of(sentence)
    return Phrase(
        sentence.text,
        rendered=(script, sentence),
        synthesised=sentence.text,
        pause=voice.pause,
        character=(sentence.voice, voice.name) if voice.name else None,
    )


def _cased_like(written: str, phrase: Phrase) -> Phrase:
    """The phrase without the capital in its caption, if it was written with none."""
    lowered = phrase._replace(text=phrase.text[:1].lower() + phrase.text[1:])
    return lowered if written[:1].islower() else phrase


def _ending_in(mark: str, phrases: list[Phrase]) -> list[Phrase]:
    """The phrases with this punctuation at the end of their caption."""
    return [*phrases[:-1], *(p._replace(text=p.text.rstrip(",") + mark) for p in phrases[-1:])]
