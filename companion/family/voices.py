"""Finds the family's recordings and whose each one is, and makes a narrator who uses them."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion import paths as shipped_paths
from companion.family.household import Household
from companion.family.own_files import files_under, name_recordings
from companion.family.seats import CHILD_ID
from companion.problem import Problem
from companion.table.buttons import COLOURS
from companion.table.line import Name
from companion.voice.family_voices import FamilyVoices, Recording, Recordings
from companion.voice.file_names import key, letters, meant_by
from companion.voice.narrator import Narrator
from companion.voice.own_lines import released
from companion.voice.pronunciation import Pronunciation
from companion.voice.script import PLACEHOLDER, Script, digest
from companion.voice.sources import Synthesiser

_LARGEST_FILE = 20  # MB; one from the page may be larger, since only its sound is kept
_SYSTEM_FILES = ("thumbsdb", "desktopini", "icon", "macosx")  # by their `letters`


def narrator_for(
    home: Household, synthesiser: Synthesiser, family: FamilyVoices, seed: int
) -> Narrator:
    return Narrator(
        home.library,
        synthesiser,
        family,
        language=home.settings.language,
        seed=seed,
        players=home.players,
        names=home.names,
        use_clips=home.settings.voice == "clips",
    )


def needs_a_recording(home: Household, name: Name) -> bool:
    """Whether the box's own voices would leave that name unspoken."""
    return Pronunciation(home.library, home.settings.language).is_spelled_out(name)


def open_recordings(home: Household, cache: Path) -> FamilyVoices:
    """Finds the recordings, and decodes new ones in the background. Bad ones join the problems."""
    card = _find(home, home.library.recordings, _owners_on_card(home))
    page = _find(home, [home.paths.page_recordings], _owners_from_page(home))
    # One from the page is for all languages, so it hides the card's in each.
    card = {place: files for place, files in card.items() if ("", place[1]) not in page}
    return FamilyVoices(card | page, cache, home.problems)


@contextlib.contextmanager
def decoded_recordings(home: Household, *, holds_the_saves: bool) -> Iterator[FamilyVoices]:
    """The recordings, once all are decoded. Only the holder of the saves may use their cache."""
    own_cache = shipped_paths.default_cache() / digest(os.fsencode(home.config.absolute()))
    cache = home.paths.recordings_cache if holds_the_saves else own_cache
    with contextlib.ExitStack() as stack:
        folders = (*home.library.recordings, home.paths.page_recordings)
        if any(map(os.path.exists, folders)) and not _can_write(cache):
            cache = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        family = open_recordings(home, cache)
        family.finish()
        yield family


def _find(home: Household, folders: list[Path], owners: dict[Path, list[str]]) -> Recordings:
    """Matches each file to a line or a name. Those that fit none join `home.problems`.

    `owners` has the files that are children's, with the `Name.key` of each child who uses one.
    """
    if not any(map(os.path.exists, folders)):
        return {}
    script = home.library.shipped(home.settings.language)
    owners = {path: [] for path in home.library.unused} | owners
    names = [key(name.text) for name in home.names]
    known = dict.fromkeys(map(key, (*names, *COLOURS, *script.lines)))
    found: Recordings = {}
    for language, path in (each for folder in folders for each in _files(home, folder)):
        if owners.get(path) == []:
            continue
        meant = owners.get(path) or meant_by(path.name, known)
        misnamed = None if path in owners else _naming_problem(path, meant, script, names)
        if problem := _file_problem(path) or misnamed:
            home.problems.append(problem)
            continue
        for words in meant:
            files = found.setdefault((language, words), [])
            files.append(Recording.of(path, is_name=words not in script.lines))
            files.sort(key=lambda file: -file.changed)
    return found


def _files(home: Household, folder: Path, language: str = "") -> Iterator[tuple[str, Path]]:
    """Each file in the folder, with the language of the subfolder that it is in, if any."""
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return
    except OSError:
        home.problems.append(Problem.of("recording.unreadable", path=folder))
        return
    for path in paths:
        if path.name.startswith(".") or letters(path.name) in _SYSTEM_FILES:
            continue
        if not os.path.isdir(path):
            yield language, path
        elif not language and key(path.name) in home.library.languages:
            yield from _files(home, path, key(path.name))
        else:
            home.problems.append(Problem.of("recording_name.folder", path=path))


def _file_problem(path: Path) -> Problem | None:
    if "?" in path.name and not os.path.exists(path):
        return Problem.of("recording_name.letters", path=path)
    if not (os.access(path, os.R_OK) and path.is_file()):
        return Problem.of("recording.unreadable", path=path)
    if path.stat().st_size > _LARGEST_FILE * 1_000_000:
        return Problem.of("recording_long.file", path=path, megabytes=_LARGEST_FILE)
    return None


def _naming_problem(
    path: Path, meant: list[str], script: Script, names: list[str]
) -> Problem | None:
    if not meant and meant_by(path.name, released().line_ids()):
        return Problem.of("recording_retired", path=path)
    if not meant:
        return Problem.of("recording_name.unknown", path=path)
    if len(meant) > 1 and "?" in path.name:
        return Problem.of("recording_name.ambiguous", path=path)
    if any(map(PLACEHOLDER.search, script.lines.get(meant[0], ()))):
        return Problem.of("recording_name.slots", path=path)
    if meant[0] not in script.lines and meant[0] not in names:
        return Problem.of("recording_name.nameless", path=path)
    return None


def _owners_on_card(home: Household) -> dict[Path, list[str]]:
    """The names that each file stands for. That of a colour's unnamed child is a mistake."""
    owners, unnamed = {}, home.roster.unnamed.values()
    for name, (path, _) in name_recordings(home.paths, ()).items():
        known = home.roster.card_recordings.get(name)
        if known and not set(known.children) <= set(unnamed):
            owners[path] = _keys(home, known.children)
    return owners


def _owners_from_page(home: Household) -> dict[Path, list[str]]:
    files = files_under(home.paths.page_recordings, "").values()
    return {path: _keys(home, (path.stem,)) for path in files if re.fullmatch(CHILD_ID, path.stem)}


def _keys(home: Household, children: tuple[str, ...]) -> list[str]:
    """The `Name.key` of each of these children. One who is unnamed or removed has none."""
    return [name.key for name in home.names if name.child in children]


def _can_write(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)
