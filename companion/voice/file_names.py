"""Which names or lines a parent meant by a file's name."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Collection, Iterator

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"}
    | {"ə": "e", "ŋ": "n", "ʻ": "", "ʼ": "", "\ufe0f": ""}
)
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


def key(words: str) -> str:
    return unicodedata.normalize("NFC", words.casefold())


def letters(words: str, keeping: str = "") -> str:
    """Without case, accents, spaces, punctuation or symbols."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", words).casefold().translate(_PLAIN)
        if letter in keeping
        or (unicodedata.category(letter)[0] in "LMN" and not unicodedata.combining(letter))
    )


def without_accents(name: str) -> str:
    """The same for Zoé and ZOE, but not for Leon and Leo N."""
    signs = unicodedata.normalize("NFC", " ".join(name.split()))
    return "".join(letters(sign) or sign for sign in signs)


@functools.cache
def words_of(name: str) -> tuple[str, ...]:
    """The `letters` of each part, so that Leo N. is not Leon. An apostrophe divides nothing."""
    spaced = (c if c in "?'’" or unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return tuple(letters("".join(spaced), keeping=" ?").split())


def meant_by(file_name: str, known: Collection[str]) -> list[str]:
    """The closest of the `known` keys. There are several only if the name fits them equally."""
    for stem in _stems(key(file_name).encode(errors="replace").decode()):
        if stem in known:
            return [stem]
        for form, count in itertools.product((words_of, _joined), (1, None)):
            wanted = form(stem)
            meant = [each for each in known if wanted in map(form, _spellings(each)[:count])]
            if meant and any(wanted):
                return meant
    return []


def _joined(name: str) -> tuple[str, ...]:
    """Marie-Claire may be written as one word. An initial stays apart."""
    words = words_of(name)
    return words if any(len(each) < 3 and each.isalpha() for each in words) else ("".join(words),)


def _spellings(words: str) -> list[str]:
    """Itself first. Then Jürgen as Juergen, and Léa as a Pi lists it: L?a, or Le?a from a Mac."""
    forms = [words, unicodedata.normalize("NFD", words)]
    listed = [form.encode("ascii", "replace").decode() for form in forms]
    return [words, words.translate(_SPELLED_OUT), *listed]


def _stems(file_name: str) -> Iterator[str]:
    """Windows hides the ending, so people type it again. A browser numbers a second download."""
    import mimetypes  # not needed by a box that has no recordings

    stem, _, last = file_name.rpartition(".")
    while stem:
        yield stem
        yield _COPY_NUMBER.sub("", stem)
        stem, _, ending = stem.rpartition(".")
        if ending != last and (len(ending) < 3 or not mimetypes.guess_type(f"file.{ending}")[0]):
            break
    yield file_name
