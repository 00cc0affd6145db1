"""Decides how names are said, and which stored clip suits a sentence once it is respelled.

The narrator, the health checks and the studio all ask `Pronunciation`, so that they agree.
"""

import functools
import re
import unicodedata
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from companion import paths
from companion.table.line import Name
from companion.voice.clips import Clip, open_clip
from companion.voice.file_names import letters, words_of
from companion.voice.library import Library
from companion.voice.script import Script, Sentence

_MOST_RESPELLINGS = 6  # in one sentence; each doubles the clip names to try
_END_OF_LATIN = "\u02b0"  # espeak-ng spells out a word with a later letter, such as Nguyễn
_PUNCTUATION = "'’-‐.,!?&"
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_DRAWINGS = "<3+|.\N{VARIATION SELECTOR-16}|[:;]-?[DPp]$"  # typed hearts and faces, and emoji
# espeak-ng has voices for these alphabets, and changes to them by itself.
_ALWAYS_READ = {
    "ARMENIAN",
    "BENGALI",
    "DEVANAGARI",
    "GEORGIAN",
    "GUJARATI",
    "GURMUKHI",
    "HANGUL",
    "KANNADA",
    "MALAYALAM",
    "SINHALA",
    "TAMIL",
}


class Pronunciation:
    """How one language is said, with the owner's `[pronounce]` and each name's own spelling."""

    def __init__(self, library: Library, language: str) -> None:
        self.language = language
        self.script, self.shipped = library.scripts(language)
        self._library = library

    def sentence(self, name: Name) -> Sentence:
        """The name as a voice is given it: without symbols, unless `[pronounce]` respells them."""
        text = unicodedata.normalize("NFC", name.spelling or name.text)
        if (respelled := self.script.respell(text)) != _without_symbols(respelled):
            text = _without_symbols(text) or text
        return Sentence(with_full_stop(text))

    def is_spelled_out(self, name: Name) -> bool:
        """Whether espeak-ng, which Kokoro uses too, would only name its letters or symbols."""
        spoken = _without_symbols(self.script.respell(self.sentence(name).text))
        foreign = _alphabets(spoken) - _ALWAYS_READ
        return not spoken or (bool(foreign) and not foreign <= self._own_alphabets)

    def shipped_clip(self, name: Name) -> Clip | None:
        """The clip of a common first name, unless the family has respelled that name."""
        text = self.sentence(name).text
        respelled = self.script.respell(text) != self.shipped.respell(text)
        if respelled or name.spelling not in ("", name.text):
            return None
        return shipped_name(self.language, text)

    def rendered_clip(self, script: Script, sentence: Sentence) -> Clip | None:
        """The clip that the studio made of this sentence, whether shipped or the owner's."""
        names = self._clip_names(script, sentence)
        return next(filter(None, (self._library.clip(self.language, name) for name in names)), None)

    def _clip_names(self, script: Script, sentence: Sentence) -> Iterator[str]:
        """The sentence's clip name, and then those that it had before each shipped respelling.

        A clip is named by its respelled text, so a new release may rename an owner's clip.
        """
        yield script.clip_name(sentence)
        shipped = [
            word
            for word, sound in script.pronounce.items()
            if word.lower() in sentence.text.lower() and sound == self.shipped.pronounce.get(word)
        ][:_MOST_RESPELLINGS]
        for count in range(1, len(shipped) + 1):
            for later in combinations(shipped, count):
                earlier = {word: s for word, s in script.pronounce.items() if word not in later}
                yield replace(script, pronounce=earlier).clip_name(sentence)

    @functools.cached_property
    def _own_alphabets(self) -> set[str]:
        return _alphabets("".join(map("".join, self.script.lines.values())))


def with_full_stop(name: str) -> str:
    return name if name.endswith((".", "!", "?")) else f"{name}."


def name_file(language: str, name: str) -> Path:
    """Where a first name's shipped clip would be. Only letters and digits reach the path."""
    return paths.SHIPPED_NAMES / language / f"{letters(name)}.ogg"


def shipped_name(language: str, name: str) -> Clip | None:
    """A first name's shipped clip. Emma Rose gets that of Emma-Rose, but Leo N. never Leon's."""
    clip, words = open_clip(name_file(language, name)), words_of(name.replace("?", " "))
    if clip and len(words) > 1:
        listed = (words_of(each) for group in listed_names(language).values() for each in group)
        return clip if words in listed else None
    return clip


def listed_names(language: str) -> dict[str, list[str]]:
    """The shipped first names, grouped by their phonemes."""
    rows = (paths.NAME_LISTS / f"{language}.txt").read_text(encoding="utf-8").splitlines()
    entries = (row.split("=") for row in rows if row and not row.startswith("#"))
    sounds: dict[str, list[str]] = {}
    for spellings, phonemes in entries:
        sounds.setdefault(phonemes.strip(), []).extend(spellings.split())
    return sounds


def _without_symbols(name: str) -> str:
    """Removes emoji and other symbols. The result is empty if no letter or digit is left."""
    kept = ""
    for each in re.sub(_DRAWINGS, " ", name):
        kind = unicodedata.category(each)
        joined = (kind in ("Mn", "Mc") or each in _JOINERS) and kept[-1:].strip()
        if kind[0] == "L" or kind == "Nd" or each in _PUNCTUATION or joined:
            kept += each
        elif kind != "Cf":
            kept += " "
    words = " ".join(word for word in kept.split() if word == "&" or any(map(str.isalnum, word)))
    return words.strip("& ")


def _alphabets(text: str) -> set[str]:
    """The names of the alphabets in the text, apart from plain Latin."""
    foreign = (letter for letter in set(text) if letter.isalpha() and letter >= _END_OF_LATIN)
    return {unicodedata.name(letter, "").partition(" ")[0] for letter in foreign}
