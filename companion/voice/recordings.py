"""The folder of the family's own recordings: which file stands for which name or line."""

import os
import unicodedata
from collections.abc import Collection, Mapping
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from companion.problem import Problem
from companion.table.buttons import COLOURS
from companion.table.line import Line
from companion.voice.script import PLACEHOLDER, Script, digest

LONGEST_FILE, LONGEST_NAME = 20, 3  # seconds; a name's is after trimming
LARGEST_FILE = 20  # MB
_ENDINGS = (".wav", ".mp3", ".ogg", ".oga", ".opus", ".flac")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_FORMATS = "WAV, MP3, Ogg or FLAC"


class Fault(Enum):
    """Why a recording is not used, and the mend."""

    FORMAT = f"is in a format that the box cannot play; convert it to {_FORMATS}"
    DAMAGED = f"is damaged, or in an unusual encoding; export it again as 16-bit {_FORMATS}"
    SILENT = "is silent; record it again"
    LONG = f"is longer than {LONGEST_FILE} s; shorten it"
    LONG_NAME = f"is longer than the {LONGEST_NAME} s allowed for a name; record the name alone"
    LARGE = f"is larger than {LARGEST_FILE} MB; shorten it, or convert it to MP3"
    UNREADABLE = "cannot be read; check its permissions"
    NOT_SAVED = "cannot be prepared; free some space where the saves are kept"
    SLOTS = "is for a line with slots, whose words change; record another line"
    NAMELESS = "is for a colour that has no name; give it one under [names] in the settings"
    MISNAMED = "matches no name in the settings and no line; name it like red.wav or box.hello.wav"
    LETTERS = "has letters that this disk cannot show; name it like red.wav, or without accents"
    FOLDER = "is not the folder of a language, such as en; move its files up"
    TWICE = "is for the same words as another file; keep one of them"

    def at(self, path: Path) -> Problem:
        return Problem(f"{path} {self.value}", (Line("notice.recording"),))


class Recording(NamedTuple):
    """One usable-looking file. Only decoding it shows whether it is."""

    path: Path
    longest: float
    clip_name: str  # changes with the file


def key(words: str) -> str:
    """Without case or accents, which the names of files on the Pi's boot partition may lose."""
    letters = unicodedata.normalize("NFKD", words.casefold().replace("’", "'").strip(" ."))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def find_recordings(
    folder: Path,
    languages: Collection[str],
    script: Script,
    players: Mapping[str, str],
    names: Collection[str],
) -> tuple[dict[tuple[str, str], Recording], list[Problem]]:
    """By language ("" for all) and by the `key` of the name or line id."""
    found: dict[tuple[str, str], Recording] = {}
    problems: list[Problem] = []
    places = [("", folder)]
    for language, place in places:
        try:
            paths = sorted(place.iterdir())
        except FileNotFoundError:
            continue
        except OSError:
            problems.append(Fault.UNREADABLE.at(place))
            continue
        for path in paths:
            if path.name.startswith(".") or key(path.name) in _SYSTEM_FILES:
                continue
            if os.path.isdir(path):
                if language or key(path.name) not in languages:
                    problems.append(Fault.FOLDER.at(path))
                else:
                    places.append((key(path.name), path))
                continue
            words = _stem(path)
            words = key(players.get(words, "")) or words
            if fault := _file_fault(path) or _naming_fault(words, script, names):
                problems.append(fault.at(path))
            elif (language, words) in found:
                problems.append(Fault.TWICE.at(path))
            else:
                found[language, words] = _recording(path, is_line=words in script.lines)
    return found, problems


def _stem(path: Path) -> str:
    """Windows hides the ending, so people type it again."""
    stem = key(path.name)
    while stem.endswith(_ENDINGS):
        stem = stem.rpartition(".")[0]
    return key(stem)


def _file_fault(path: Path) -> Fault | None:
    if not key(path.name).endswith(_ENDINGS):
        return Fault.FORMAT
    if "?" in path.name and not os.path.exists(path):
        return Fault.LETTERS
    if not (os.access(path, os.R_OK) and path.is_file()):
        return Fault.UNREADABLE
    return Fault.LARGE if path.stat().st_size > LARGEST_FILE * 1_000_000 else None


def _naming_fault(words: str, script: Script, names: Collection[str]) -> Fault | None:
    if words in script.lines:
        return Fault.SLOTS if any(map(PLACEHOLDER.search, script.lines[words])) else None
    if words in map(key, names):
        return None
    return Fault.NAMELESS if words in COLOURS else Fault.MISNAMED


def _recording(path: Path, *, is_line: bool) -> Recording:
    longest, facts = LONGEST_FILE + 1 if is_line else LONGEST_NAME, path.stat()
    name = digest(os.fsencode(path.absolute()), facts.st_size, facts.st_mtime_ns, longest)
    return Recording(path, longest, f"{name}.wav")
