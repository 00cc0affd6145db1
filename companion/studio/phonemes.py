"""Turns text into the phonemes that Kokoro is given, with espeak-ng."""

import functools
import re

from phonemizer.backend import EspeakBackend

from companion.studio import StudioError

# espeak-ng ties two letters into one sound; Kokoro's alphabet has a single symbol for each.
_TIED = {"a^ɪ": "I", "a^ʊ": "W", "e^ɪ": "A", "o^ʊ": "O", "ɔ^ɪ": "Y", "d^ʒ": "ʤ", "t^ʃ": "ʧ"}
# Kokoro learned American English in a narrower alphabet than espeak-ng writes.
_AMERICAN = {
    "ʔn̩": "tᵊn",
    "ə^l": "ᵊl",
    "ɜːɹ": "ɜɹ",
    "ɜː": "ɜɹ",
    "ɚ": "əɹ",
    "ɐ": "ə",
    "ː": "",
    "o": "ɔ",
    "ɾ": "T",
    "ʔ": "t",
}


def phonemes(text: str, language: str) -> str:
    sounds = _read(text, language, "remove-flags")
    swaps = _TIED | _AMERICAN if language == "en-us" else _TIED
    for written, learned in swaps.items():
        sounds = sounds.replace(written, learned)
    if language == "en-us":
        # espeak-ng gives "I" no stress and joins "am" to it, and most voices then drop it.
        sounds = re.sub(r"(?<!\S)I(?=[dlmv]?(?![\wˈˌ]))", "ˌI", re.sub(r"\bIəm\b", "I əm", sounds))
    return sounds.strip()


def other_languages(text: str, language: str) -> list[str]:
    """The other languages in which espeak-ng reads words of this text, with a foreign accent."""
    flags = re.findall(r"\(\^(\S+?)\)", _read(text, language, "keep-flags"))
    return [flag.replace("^", "") for flag in flags[::2]]  # each second flag marks the return


def _read(text: str, language: str, flags: str) -> str:
    return str(_espeak(language, flags).phonemize([re.sub(r"\s+([?!:;])", r"\1", text)])[0])


@functools.cache
def _espeak(language: str, flags: str) -> EspeakBackend:
    try:
        return EspeakBackend(
            language,
            preserve_punctuation=True,
            with_stress=True,
            tie="^",
            language_switch=flags,
        )
    except RuntimeError as error:
        raise StudioError(f"espeak-ng cannot read {language!r}: {error}") from error
