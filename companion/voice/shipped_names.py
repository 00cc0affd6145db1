"""Common first names in the narrator's voice."""

from pathlib import Path

from companion import paths
from companion.voice.clips import Clip, open_clip
from companion.voice.file_names import letters, words_of


def name_file(language: str, name: str) -> Path:
    """Only the name's letters and digits reach the path."""
    return paths.SHIPPED_NAMES / language / f"{letters(name)}.ogg"


def shipped_name(language: str, name: str) -> Clip | None:
    """Emma Rose has the clip of Emma-Rose, but Leo N. has not that of Leon."""
    clip, words = open_clip(name_file(language, name)), words_of(name.replace("?", " "))
    if clip and len(words) > 1:
        listed = (words_of(each) for group in listed_names(language).values() for each in group)
        return clip if words in listed else None
    return clip


def listed_names(language: str) -> dict[str, list[str]]:
    """The spellings of each sound, by its phonemes."""
    rows = (paths.NAME_LISTS / f"{language}.txt").read_text(encoding="utf-8").splitlines()
    entries = (row.split("=") for row in rows if row and not row.startswith("#"))
    sounds: dict[str, list[str]] = {}
    for spellings, phonemes in entries:
        sounds.setdefault(phonemes.strip(), []).extend(spellings.split())
    return sounds
