"""Holds one language's lines, and turns a line's id and slots into sentences."""

import itertools
import re
import unicodedata
from _blake2 import blake2s  # hashlib's own, without the 3 MB of OpenSSL that hashlib loads
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple, Self

import msgspec

# Part of every clip's name: raise it when the studio's trimming, levels or encoding change.
RECIPE = 1
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
_ANY_OTHER_VALUE = "other"
NARRATOR = "narrator"
VOICE_MARK = re.compile(r"(?<![^\s|])@(\w+) +")
_NAME_SLOT = r"\{(players?)\}"  # with a table, as in {player:seat}, a colour is a button to press


class VoiceChoice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a voice sounds: the table `[voice]` in a file of lines."""

    kokoro: Annotated[str, msgspec.Meta(pattern=r"^\w+(\+\w+)*$")]  # "a+b" is an even blend
    phonemes: str
    espeak: str
    speed: Annotated[float, msgspec.Meta(ge=0.5, le=2)]
    pause: Annotated[float, msgspec.Meta(ge=0, le=2)] = 0  # seconds after each clip
    pitch: Annotated[float, msgspec.Meta(ge=0.6, le=1.5)] = 1  # for a language with one voice
    name: str = ""  # of a character
    article: str = ""  # before a player's colour; a child's name does without it


class Sentence(NamedTuple):
    """The words of one clip, and which entry of `[voices]` speaks them."""

    text: str
    voice: str = NARRATOR


class NameSplit(NamedTuple):
    """A sentence about a player, split where her name goes. Its other slots are still open."""

    before: str
    slot: str
    mark: str  # the punctuation that follows the name
    after: str

    @property
    def is_whole_without_name(self) -> bool:
        """True of "Leo, you have one space", and not of "The winner is Leo!"."""
        opens = not self.before and self.mark == "," and self.after != ""
        return opens or (self.before.endswith(",") and not self.after)


class Script(msgspec.Struct, frozen=True):
    """Every line of one language, with its slots and voices."""

    voice: VoiceChoice
    voices: dict[str, dict[str, Any]]  # each holds what differs from `voice`
    pronounce: dict[str, str]
    slots: dict[str, dict[str, str]]
    lines: dict[str, tuple[str, ...]]

    @classmethod
    def from_files(cls, files: Iterable[Mapping[str, Any]]) -> Self:
        """Builds a script from parsed TOML: the box's own file first, then each game's."""
        box, *_ = files = list(files)
        slots: dict[str, dict[str, str]] = {}
        lines = {}
        for tables in files:
            for name, words in tables.get("slots", {}).items():
                slots[name] = slots.get(name, {}) | words
            for group in [group for group in tables if group not in cls.__struct_fields__]:
                for name, value in tables[group].items():
                    if name == "slots":
                        slots |= {f"{group}.{table}": words for table, words in value.items()}
                    else:
                        lines[f"{group}.{name}"] = (value,) if isinstance(value, str) else (*value,)
        return cls(
            msgspec.convert(box["voice"], VoiceChoice),
            box.get("voices", {}),
            box["pronounce"],
            slots,
            lines,
        )

    def table(self, line_id: str, name: str) -> dict[str, str]:
        """The words for a slot: the line's own game's, or else the shared ones."""
        return self.slots.get(f"{line_id.partition('.')[0]}.{name}") or self.slots[name]

    def voice_of(self, sentence: Sentence) -> VoiceChoice:
        return msgspec.structs.replace(self.voice, **self.voices.get(sentence.voice, {}))

    def pieces(self, wording: str) -> list[Sentence]:
        """Splits a wording into clips, with slots open. A voice's mark holds until the next."""
        voice, found = NARRATOR, []
        known = (NARRATOR, *self.voices)
        cut = VOICE_MARK.sub(lambda mark: f"|{mark[0]}" if mark[1] in known else mark[0], wording)
        for piece in pieces(cut):
            mark = VOICE_MARK.match(piece)
            if mark and mark[1] in known:
                voice, piece = mark[1], piece[mark.end() :]
            found.append(Sentence(piece, voice))
        return found

    def split_at_name(self, piece: Sentence) -> NameSplit | None:
        """Splits a piece that has one slot for players. The article, as in "le rouge", is lost."""
        article = rf"(?:\b{re.escape(self.voice.article)} )?" if self.voice.article else ""
        found = re.fullmatch(
            rf"(?is)(.*?) *{article}{_NAME_SLOT}((?: ?[,.!?:;])*) *(.*)", piece.text
        )
        return NameSplit(*found.groups()) if found and not re.search(_NAME_SLOT, found[4]) else None

    def fill(self, line_id: str, piece: Sentence, values: Mapping[str, object]) -> Sentence:
        text = PLACEHOLDER.sub(
            lambda slot: _words(self.table(line_id, slot[2] or slot[1]), values[slot[1]]),
            piece.text,
        )
        return Sentence(text[:1].upper() + text[1:], piece.voice)

    def fillings(self, line_id: str) -> Iterator[Sentence]:
        """Every sentence that this line can make from its slots' declared values."""
        for wording in self.lines[line_id]:
            for piece in self.pieces(wording):
                yield from self._filled(line_id, piece)

    def sentences(self) -> list[Sentence]:
        """All that needs a clip: every sentence, and the words on each side of a name."""
        whole = (each for line in self.lines for each in self.fillings(line))
        parts = (each for line in self.lines for each in self._around_names(line))
        return list(dict.fromkeys((*whole, *parts)))

    def _around_names(self, line_id: str) -> Iterator[Sentence]:
        for piece in (each for wording in self.lines[line_id] for each in self.pieces(wording)):
            if split := self.split_at_name(piece):
                for words in filter(None, (split.before, split.after)):
                    yield from self._filled(line_id, piece._replace(text=words))

    def _filled(self, line_id: str, piece: Sentence) -> Iterator[Sentence]:
        choices = {
            name: self.table(line_id, table or name).keys() - {_ANY_OTHER_VALUE}
            for name, table in PLACEHOLDER.findall(piece.text)
        }
        for values in itertools.product(*map(sorted, choices.values())):
            yield self.fill(line_id, piece, dict(zip(choices, values, strict=True)))

    def respell(self, text: str) -> str:
        for word, sound in self.pronounce.items():
            text = _replaced(word, sound.replace("\\", ""), text)
        return text

    def clip_name(self, sentence: Sentence) -> str:
        """The file name of its clip: a hash of all that shapes its sound, so it is made once."""
        voice, text = self.voice_of(sentence), self.respell(sentence.text)
        pitch = [] if voice.pitch == 1 else [voice.pitch]
        return digest(RECIPE, voice.kokoro, voice.phonemes, voice.speed, text, *pitch) + ".ogg"


def _replaced(word: str, sound: str, text: str) -> str:
    """Replaces whole words. A combining mark, such as a Hindi vowel, is part of its word."""

    def if_whole(found: re.Match[str]) -> str:
        beside = text[: found.start()][-1:] + text[found.end() :][:1]
        return found[0] if any(unicodedata.category(c) in ("Mn", "Mc") for c in beside) else sound

    return re.sub(rf"(?i)(?<!\w){re.escape(word)}(?!\w)", if_whole, text)


def _words(table: Mapping[str, str], value: object) -> str:
    parts = [str(part) for part in value] if isinstance(value, tuple) else [str(value)]
    declared = table.get("_".join(parts))
    return declared or table.get(_ANY_OTHER_VALUE, "#").replace("#", ", ".join(parts))


def pieces(wording: str) -> list[str]:
    return [piece.strip() for piece in wording.split("|") if piece.strip()]


def digest(*parts: object) -> str:
    return blake2s("\n".join(map(str, parts)).encode(), digest_size=8).hexdigest()
