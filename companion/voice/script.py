"""One language's lines: from a line id and its slots to the sentences that are spoken."""

import itertools
import re
from _blake2 import blake2s  # hashlib's own, without the 3 MB of OpenSSL that hashlib loads
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Any, Self

import msgspec

# Part of every clip's name: raise it when the studio's trimming, levels or encoding change.
RECIPE = 1
PLACEHOLDER = re.compile(r"\{(\w+)(?::(\w+))?\}")
_ANY_OTHER_VALUE = "other"


class VoiceChoice(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """`[voice]` in a file of lines."""

    kokoro: Annotated[str, msgspec.Meta(pattern=r"^\w+$")]
    phonemes: str
    espeak: str
    speed: Annotated[float, msgspec.Meta(ge=0.5, le=2)]


class Script(msgspec.Struct, frozen=True):
    """Every line of one language, with its slots and voices."""

    voice: VoiceChoice
    pronounce: dict[str, str]
    slots: dict[str, dict[str, str]]
    lines: dict[str, tuple[str, ...]]

    @classmethod
    def from_files(cls, files: Iterable[Mapping[str, Any]]) -> Self:
        """From parsed TOML: the box's own file first, then each game's."""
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
        return cls(msgspec.convert(box["voice"], VoiceChoice), box["pronounce"], slots, lines)

    def table(self, line_id: str, name: str) -> dict[str, str]:
        """The words for a slot: the line's own game's, or else the shared ones."""
        return self.slots.get(f"{line_id.partition('.')[0]}.{name}") or self.slots[name]

    def fill(self, line_id: str, piece: str, values: Mapping[str, object]) -> str:
        text = PLACEHOLDER.sub(
            lambda slot: _words(self.table(line_id, slot[2] or slot[1]), values[slot[1]]), piece
        )
        return text[:1].upper() + text[1:]

    def fillings(self, line_id: str) -> Iterator[str]:
        """Every sentence that this line can make from its slots' declared values."""
        for wording in self.lines[line_id]:
            for piece in pieces(wording):
                choices = {
                    name: [
                        key for key in self.table(line_id, table or name) if key != _ANY_OTHER_VALUE
                    ]
                    for name, table in PLACEHOLDER.findall(piece)
                }
                for values in itertools.product(*choices.values()):
                    yield self.fill(line_id, piece, dict(zip(choices, values, strict=True)))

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


def _words(table: Mapping[str, str], value: object) -> str:
    parts = [str(part) for part in value] if isinstance(value, tuple) else [str(value)]
    declared = table.get("_".join(parts))
    return declared or table.get(_ANY_OTHER_VALUE, "#").replace("#", ", ".join(parts))


def pieces(wording: str) -> list[str]:
    return [piece.strip() for piece in wording.split("|") if piece.strip()]


def digest(*parts: object) -> str:
    return blake2s("\n".join(map(str, parts)).encode(), digest_size=8).hexdigest()
