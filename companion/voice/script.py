"""One language's lines: from a line id and its slots to the sentences that are spoken."""

import hashlib
import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

import msgspec

# Part of every clip's name: raise it when the studio's trimming, levels or encoding change.
RECIPE = 1
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
_ANY_OTHER_VALUE = "other"


class VoiceChoice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    kokoro: Annotated[str, msgspec.Meta(pattern=r"^\w+$")]
    phonemes: str
    espeak: str
    speed: Annotated[float, msgspec.Meta(ge=0.5, le=2)]


class Script(msgspec.Struct, frozen=True):
    voice: VoiceChoice
    pronounce: dict[str, str]
    slots: dict[str, dict[str, str]]
    lines: dict[str, tuple[str, ...]]

    @classmethod
    def from_tables(cls, tables: Mapping[str, Any]) -> Self:
        lines = {
            f"{group}.{name}": (wordings,) if isinstance(wordings, str) else tuple(wordings)
            for group, table in tables.items()
            if group not in cls.__struct_fields__
            for name, wordings in table.items()
        }
        voice = msgspec.convert(tables["voice"], VoiceChoice)
        return cls(voice, tables["pronounce"], tables["slots"], lines)

    def fill(self, piece: str, values: Mapping[str, object]) -> str:
        text = PLACEHOLDER.sub(lambda slot: self._words(slot[2] or slot[1], values[slot[1]]), piece)
        return text[:1].upper() + text[1:]

    def fillings(self, line_id: str) -> Iterator[str]:
        """Every sentence that this line can make from its slots' declared values."""
        for wording in self.lines[line_id]:
            for piece in pieces(wording):
                choices = {
                    name: [key for key in self.slots[table or name] if key != _ANY_OTHER_VALUE]
                    for name, table in PLACEHOLDER.findall(piece)
                }
                for values in itertools.product(*choices.values()):
                    yield self.fill(piece, dict(zip(choices, values, strict=True)))

    def sentences(self) -> list[str]:
        return list(dict.fromkeys(text for line in self.lines for text in self.fillings(line)))

    def respell(self, text: str) -> str:
        for word, sound in self.pronounce.items():
            text = re.sub(rf"(?i)\b{re.escape(word)}\b", sound.replace("\\", ""), text)
        return text

    def clip_name(self, text: str) -> str:
        """Named for all that shapes its sound, so that an unchanged clip is never redone."""
        voice = self.voice
        return (
            digest(RECIPE, voice.kokoro, voice.phonemes, voice.speed, self.respell(text)) + ".ogg"
        )

    def _words(self, table: str, value: object) -> str:
        parts = [str(part) for part in value] if isinstance(value, tuple) else [str(value)]
        words = self.slots[table]
        declared = words.get("_".join(parts))
        return declared or words.get(_ANY_OTHER_VALUE, "#").replace("#", ", ".join(parts))


def pieces(wording: str) -> list[str]:
    return [piece.strip() for piece in wording.split("|") if piece.strip()]


def digest(*parts: object) -> str:
    return hashlib.blake2s("\n".join(map(str, parts)).encode(), digest_size=8).hexdigest()
