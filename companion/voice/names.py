"""Names from the settings as sentences, and whether espeak-ng can say them."""

import re
import unicodedata

from companion.voice.script import Script, Sentence

_END_OF_LATIN = "\u02b0"  # espeak-ng spells out a word with a later letter, such as Nguyễn
_PUNCTUATION = "'’-‐.,!?&"
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_DRAWINGS = "<3+|.\N{VARIATION SELECTOR-16}|[:;]-?[DPp]$"  # typed hearts and faces, and emoji
# It has voices for these, and changes to them by itself.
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


def as_caption(name: str) -> str:
    return name if name.endswith((".", "!", "?")) else f"{name}."


def as_sentence(name: str, script: Script) -> Sentence:
    """Without its symbols, which a voice would name, unless `[pronounce]` says how they sound."""
    name = unicodedata.normalize("NFC", name)
    if (respelled := script.respell(name)) != _without_symbols(respelled):
        name = _without_symbols(name) or name
    return Sentence(as_caption(name))


def is_spelled_out(name: str, script: Script) -> bool:
    """Whether this language's voice would only name its letters or symbols. Kokoro uses it too."""
    spoken = _without_symbols(script.respell(as_sentence(name, script).text))
    if not spoken:
        return True
    letters = filter(str.isalpha, spoken)
    foreign = {_alphabet(letter) for letter in letters} - _ALWAYS_READ - {None}
    if not foreign:
        return False
    written = set("".join(wording for wordings in script.lines.values() for wording in wordings))
    return not foreign <= {_alphabet(letter) for letter in written if letter.isalpha()}


def _without_symbols(name: str) -> str:
    """Nothing at all, if no letter or digit is left."""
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


def _alphabet(letter: str) -> str | None:
    return None if letter < _END_OF_LATIN else unicodedata.name(letter, "").partition(" ")[0]
