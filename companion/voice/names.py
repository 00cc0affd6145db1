"""Names from the settings as sentences, and whether espeak-ng can say them."""

import unicodedata

from companion.voice.script import Script, Sentence

_END_OF_LATIN = "\u02b0"  # espeak-ng spells out a word with a later letter, such as Nguyễn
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


def as_sentence(name: str) -> Sentence:
    name = unicodedata.normalize("NFC", name)
    return Sentence(name if name.endswith((".", "!", "?")) else f"{name}.")


def is_spelled_out(name: str, script: Script) -> bool:
    """Whether it has a letter that this language's voice would only name. Kokoro uses it too."""
    letters = filter(str.isalpha, script.respell(as_sentence(name).text))
    foreign = {_alphabet(letter) for letter in letters} - _ALWAYS_READ - {None}
    if not foreign:
        return False
    written = set("".join(wording for wordings in script.lines.values() for wording in wordings))
    return not foreign <= {_alphabet(letter) for letter in written if letter.isalpha()}


def _alphabet(letter: str) -> str | None:
    return None if letter < _END_OF_LATIN else unicodedata.name(letter, "").partition(" ")[0]
