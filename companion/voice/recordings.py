"""The folder of the family's own recordings: which file stands for which name or line."""

import os
from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from companion.problem import Kind, Problem
from companion.table.buttons import COLOURS
from companion.table.line import Line
from companion.voice.file_names import key, letters, meant_by
from companion.voice.script import PLACEHOLDER, Script, digest

LONGEST_FILE, LONGEST_NAME = 20, 3  # seconds; a name's is after trimming
LONGEST_LINE = LONGEST_FILE + 1  # a camera's clock still shows 20 s
LARGEST_FILE = 20  # MB, on the card
_SYSTEM_FILES = ("thumbsdb", "desktopini", "icon", "macosx")  # by their `letters`
_METHOD = 2  # raise it when a prepared clip would change, so that the cached ones are made again


class Fault(Enum):
    """Why a recording is not used, and the mend."""

    DAMAGED = (
        Kind.RECORDING,
        "is damaged, or is not a recording",
        "copy it again, or record it again",
    )
    CUT_SHORT = Kind.RECORDING, "is damaged: it is cut short", "copy it again"
    NO_SOUND = (
        Kind.RECORDING,
        "has no sound that the box can play",
        "use a recording, or a video with sound",
    )
    GAVE_UP = (
        Kind.RECORDING,
        "could not be decoded in the time and memory allowed",
        "export it again as WAV or MP3",
    )
    NO_DECODER = (
        Kind.CLIPS_LOST,
        "cannot be decoded, since PyAV does not load",
        "install the box again",
    )
    SILENT = Kind.RECORDING_SILENT, "is silent", "record it again"
    LONG = Kind.RECORDING_LONG, f"is longer than {LONGEST_FILE} s", "shorten it"
    LONG_NAME = (
        Kind.RECORDING_LONG,
        f"is longer than the {LONGEST_NAME} s allowed for a name",
        "record the name alone",
    )
    LARGE = (
        Kind.RECORDING_LONG,
        f"is larger than {LARGEST_FILE} MB",
        "shorten it, or export its sound alone as MP3",
    )
    UNREADABLE = Kind.RECORDING, "cannot be read", "check its permissions"
    NOT_SAVED = Kind.CANNOT_SAVE, "cannot be prepared", "free some space where the saves are kept"
    SLOTS = (
        Kind.RECORDING_NAME,
        "is for a line with slots, whose words change",
        "record another line",
    )
    NAMELESS = (
        Kind.RECORDING_NAME,
        "is for a colour that has no name",
        "give it one under [names] in the settings",
    )
    MISNAMED = (
        Kind.RECORDING_NAME,
        "matches no name in the settings and no line",
        "name it like red.wav or box.hello.wav",
    )
    LETTERS = (
        Kind.RECORDING_NAME,
        "has letters that this disk cannot show",
        "name it like red.wav, or without accents",
    )
    AMBIGUOUS = (
        Kind.RECORDING_NAME,
        "fits more than one name on this disk",
        "name it by its colour, like red.wav",
    )
    FOLDER = Kind.RECORDING_NAME, "is not the folder of a language, such as en", "move its files up"
    TWICE = Kind.RECORDING_TWICE, "is for the same words as another file", "keep one of them"

    def __init__(self, kind: Kind, cause: str, mend: str) -> None:
        self.kind, self.cause, self.mend = kind, cause, mend

    def at(self, path: Path) -> Problem:
        return Problem(f"{path} {self.cause}", (Line("notice.recording"),), self.kind, self.mend)


class Unusable(Exception):
    """A file cannot be made into a clip. `fault.at(path)` is the `Problem` to report."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(f"{fault.cause}; {fault.mend}")
        self.fault = fault


class Recording(NamedTuple):
    """One usable-looking file. Only decoding it shows whether it is."""

    path: Path
    is_name: bool
    changed: int
    fingerprint: str  # changes with the file


# By language ("" for all) and the `key` of a name or a line's id; the newest file comes first.
Recordings = dict[tuple[str, str], list[Recording]]


def find_recordings(
    folders: Iterable[Path],
    languages: Collection[str],
    script: Script,
    names: Collection[str],
    owners: Mapping[Path, list[str]],
) -> tuple[Recordings, list[Problem]]:
    """Match each file to a line or one of the `names`, by what it is called.

    `owners` has the files that are children's, with the `Name.key` of each child who uses one.
    """
    found: Recordings = {}
    known = dict.fromkeys(map(key, (*names, *COLOURS, *script.lines)))
    problems: list[Problem] = []
    places = [("", folder) for folder in folders]
    for language, place in places:
        try:
            paths = sorted(place.iterdir())
        except FileNotFoundError:
            continue
        except OSError:
            problems.append(Fault.UNREADABLE.at(place))
            continue
        for path in paths:
            if path.name.startswith(".") or letters(path.name) in _SYSTEM_FILES:
                continue
            if os.path.isdir(path):
                if language or key(path.name) not in languages:
                    problems.append(Fault.FOLDER.at(path))
                else:
                    places.append((key(path.name), path))
                continue
            meant = owners[path] if path in owners else meant_by(path.name, known)
            if path in owners and not meant:
                continue
            naming_fault = None if path in owners else _naming_fault(path, meant, script, names)
            if fault := _file_fault(path) or naming_fault:
                problems.append(fault.at(path))
                continue
            for words in meant:
                files = found.setdefault((language, words), [])
                files.append(_recording(path, is_name=words not in script.lines))
                files.sort(key=lambda file: -file.changed)
    return found, problems


def laid_over(under: Recordings, over: Recordings) -> Recordings:
    """A recording of `over` that is for all languages hides those of `under` in each."""
    return {place: files for place, files in under.items() if ("", place[1]) not in over} | over


def _file_fault(path: Path) -> Fault | None:
    if "?" in path.name and not os.path.exists(path):
        return Fault.LETTERS
    if not (os.access(path, os.R_OK) and path.is_file()):
        return Fault.UNREADABLE
    return Fault.LARGE if path.stat().st_size > LARGEST_FILE * 1_000_000 else None


def _naming_fault(
    path: Path, meant: list[str], script: Script, names: Collection[str]
) -> Fault | None:
    if not meant:
        return Fault.MISNAMED
    if len(meant) > 1 and "?" in path.name:
        return Fault.AMBIGUOUS
    if (words := meant[0]) in script.lines:
        return Fault.SLOTS if any(map(PLACEHOLDER.search, script.lines[words])) else None
    return None if words in map(key, names) else Fault.NAMELESS


def _recording(path: Path, *, is_name: bool) -> Recording:
    facts, place = path.stat(), os.fsencode(path.absolute())
    fingerprint = digest(place, facts.st_size, facts.st_mtime_ns, is_name, _METHOD)
    return Recording(path, is_name, facts.st_mtime_ns, fingerprint)
