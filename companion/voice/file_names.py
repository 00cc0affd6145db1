"""Compares names loosely, and finds the names or lines that a file's name stands for."""

import functools
import itertools
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "ħ": "h"}
    | {"ə": "e", "ŋ": "n", "ʻ": "", "ʼ": "", "\ufe0f": ""}
)
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")


def key(words: str) -> str:
    """The words in lower case, with their accents written in one way."""
    return unicodedata.normalize("NFC", words.casefold())


def letters(words: str, keeping: str = "") -> str:
    """The letters and digits alone, in lower case and without accents."""
    return "".join(
        letter
        for letter in unicodedata.normalize("NFKD", words).casefold().translate(_PLAIN)
        if letter in keeping
        or (unicodedata.category(letter)[0] in "LMN" and not unicodedata.combining(letter))
    )


def without_accents(name: str) -> str:
    """The name without case or accents, so that Zoé equals ZOE and Leon differs from Leo N."""
    signs = unicodedata.normalize("NFC", " ".join(name.split()))
    return "".join(letters(sign) or sign for sign in signs)


@functools.cache
def words_of(name: str) -> tuple[str, ...]:
    """The `letters` of each part, so that Leo N. is not Leon. An apostrophe divides nothing."""
    spaced = (c if c in "?'’" or unicodedata.category(c)[0] in "LMN" else " " for c in name)
    return tuple(letters("".join(spaced), keeping=" ?").split())


def meant_by(file_name: str, known: Collection[str]) -> list[str]:
    """The closest of the `known` keys. There are several only if the name fits them equally."""
    forms: tuple[Callable[[str], tuple[str, ...]], ...] = words_of, _joined
    for stem in _stems(key(file_name).encode(errors="replace").decode()):
        if stem in known:
            return [stem]
        # In each form, a key's own spelling is tried before all of its spellings.
        for form, count in itertools.product(forms, (1, None)):
            wanted = form(stem)
            meant = [each for each in known if wanted in map(form, _spellings(each)[:count])]
            if meant and any(wanted):
                return meant
    return []


def _joined(name: str) -> tuple[str, ...]:
    """The name as one word, as in marieclaire, unless some part is as short as an initial."""
    words = words_of(name)
    return words if any(len(each) < 3 and each.isalpha() for each in words) else ("".join(words),)


def _spellings(words: str) -> list[str]:
    """The words and their other spellings: Juergen for Jürgen, and a Pi's L?a or Le?a for Léa."""
    forms = [words, unicodedata.normalize("NFD", words)]
    listed = [form.encode("ascii", "replace").decode() for form in forms]
    return [words, words.translate(_SPELLED_OUT), *listed]


def _stems(file_name: str) -> Iterator[str]:
    """The file's name without its endings, which Windows users repeat, and without a (1)."""
    import mimetypes  # not needed by a box that has no recordings

    stem, _, last = file_name.rpartition(".")
    while stem:
        yield stem
        yield _COPY_NUMBER.sub("", stem)
        stem, _, ending = stem.rpartition(".")
        if ending != last and (len(ending) < 3 or not mimetypes.guess_type(f"file.{ending}")[0]):
            break
    yield file_name
