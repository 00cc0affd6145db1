"""The family's recordings, for whoever can wait until they are all decoded."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from companion import paths
from companion.host.household import Household
from companion.voice.family_voices import FamilyVoices
from companion.voice.script import digest


@contextlib.contextmanager
def decoded_recordings(home: Household, state: Path | None = None) -> Iterator[FamilyVoices]:
    """Only the holder of a `state` may use its cache."""
    settings = digest(os.fsencode(home.config.absolute()))
    cache = state / "recordings" if state else paths.default_cache() / settings
    with contextlib.ExitStack() as stack:
        folders = filter(None, (home.library.recordings, home.page_recordings))
        if any(map(os.path.exists, folders)) and not _can_write(cache):
            cache = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        family = home.open_recordings(cache)
        family.finish()
        yield family


def _can_write(folder: Path) -> bool:
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return os.access(folder, os.W_OK)
