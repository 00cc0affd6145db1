"""The family's files, opened afresh for each request and by one request at a time."""

import contextlib
import threading
from collections.abc import Iterator

from companion.family import Household, Paths
from companion.store import Store, Unwritten


class Files:
    """Nothing is held between requests, so a change that the disk refused is never shown.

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
        """When this ends the change is on the disk. After an OSError, none of it is."""
        with self.lock:
            store = Store(self.paths.state, writes="on_commit", unwritten=self._unwritten)
            yield Household(self.paths.config, store)
            store.commit()
            self._unwritten.clear()

    def catch_up(self) -> None:
        """Write what the box could not, and what has changed on the card. Raises OSError."""
        with self.changing():
            pass
