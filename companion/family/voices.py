"""The family's recordings: whose each one is, and a narrator who uses them."""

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
from companion.table.line import Name
from companion.voice.family_voices import FamilyVoices
from companion.voice.names import is_spelled_out
from companion.voice.narrator import Narrator
from companion.voice.pending_speech import Synthesiser
from companion.voice.recordings import Recordings, find_recordings, laid_over
from companion.voice.script import digest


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
    script, _ = home.library.scripts(home.settings.language)
    return is_spelled_out(name.spelling or name.text, script)


def open_recordings(home: Household, cache: Path) -> FamilyVoices:
    """Decode new ones in the background. Faults join `home.problems`, the known ones at once."""
    card = _find(home, home.library.recordings, _owners_on_card(home))
    page = _find(home, [home.paths.page_recordings], _owners_from_page(home))
    return FamilyVoices(laid_over(card, page), cache, home.problems)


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
    if not any(map(os.path.exists, folders)):
        return {}
    _, script = home.library.scripts(home.settings.language)
    owners = {path: [] for path in home.library.unused} | owners
    names = [name.text for name in home.names]
    found, problems = find_recordings(folders, home.library.languages, script, names, owners)
    home.problems += problems
    return found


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
    """A recording waits unused while its child has no name, and after she is removed."""
    return [name.key for name in home.names if name.child in children]


def _can_write(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)
