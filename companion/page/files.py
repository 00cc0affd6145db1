"""Opens the family's files for one request at a time."""

import contextlib
import threading
from collections.abc import Iterator

from companion.family import Household, Paths
from companion.store import Store, Unwritten


class Files:
    """Reads the files again for each request, so a change that the disk refused is never shown.

    `unwritten` fills with the saves that the box could not write. They are shown in place of the
    disk's, and are written with the first change.
    """

    def __init__(self, paths: Paths, unwritten: Unwritten) -> None:
        self.paths = paths
        self.lock = threading.RLock()
        self._unwritten = unwritten

    @contextlib.contextmanager
    def reading(self) -> Iterator[Household]:
        with self.lock:
            store = Store(self.paths.state, writes="never", unwritten=self._unwritten)
            yield Household(self.paths.config, store)

    @contextlib.contextmanager
    def changing(self) -> Iterator[Household]:
        """Writes the block's changes when it ends. After an OSError, none of them is written."""
        with self.lock:
            store = Store(self.paths.state, writes="on_commit", unwritten=self._unwritten)
            yield Household(self.paths.config, store)
            store.commit()
            self._unwritten.clear()

    def write_pending(self) -> None:
        """Writes what the box could not, and the edits on the SD card. Raises OSError."""
        with self.changing():
            pass
