"""What an owner may have meant by the name of a key, a language or a file."""

import re
from collections.abc import Iterable
from pathlib import Path

_LANGUAGE_NAMES = {
    "en": ("english", "anglais", "eng"),
    "fr": ("french", "français", "francais", "franc\N{COMBINING CEDILLA}ais", "fra", "fre"),
    "de": ("german", "allemand", "deutsch"),
    "es": ("spanish", "espagnol", "español", "espanol"),
    "it": ("italian", "italien", "italiano"),
    "nl": ("dutch", "néerlandais", "nederlands"),
    "pt": ("portuguese", "portugais", "português"),
}


def nearest(name: str, known: Iterable[str]) -> str:
    """The known key most like this one, which may be misspelt or in the wrong table."""
    from difflib import SequenceMatcher  # only a file with a mistake pays for it

    def likeness(key: str) -> float:
        pairs = ((name, key), (name.rpartition(".")[2], key.rpartition(".")[2]))
        return sum(SequenceMatcher(None, a[:40], b).ratio() for a, b in pairs)

    return max(known, key=likeness)


def language_code(name: str) -> str | None:
    """The code for a language's name: "fr" for "Français", "French", "fr_FR" or "fr (copy)"."""
    word = re.split(r"[-_ .(]", name.lower())[0]
    named = (code for code, names in _LANGUAGE_NAMES.items() if word == code or word in names)
    return next(named, None)


def files_in(folder: Path) -> list[Path]:
    """The folder's files, without editors' backups or hidden ones, such as a Mac's ._ files."""
    try:
        files = sorted(folder.iterdir())
    except OSError:
        return []
    return [f for f in files if f.name[0] not in ".~#" and not f.name.endswith(("~", ".bak"))]


def bare_name(path: Path) -> str:
    """The name in lower case, without the endings that editors add and file browsers hide."""
    return re.sub(r"(\.(toml|txt|rtf))+$", "", path.name.lower())
