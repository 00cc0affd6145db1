"""The family's files, opened afresh for each request and by one request at a time."""

import contextlib
import threading
from collections.abc import Iterator
from pathlib import Path

from companion.host.household import Household
from companion.host.preferences import PREFERENCES
from companion.page.wording import Refusal
from companion.store import Store


class Files:
    """Nothing is held between requests, so a change that the disk refused is never shown."""

    def __init__(self, config: Path, state: Path) -> None:
        self.config, self.state = config, state
        self.lock = threading.RLock()

    @contextlib.contextmanager
    def reading(self) -> Iterator[Household]:
        with self.lock:
            yield Household(self.config, Store(self.state, read_only=True))

    @contextlib.contextmanager
    def changing(self) -> Iterator[Household]:
        """When this ends without a refusal, the change is on the disk."""
        with self.lock:
            store = Store(self.state)
            yield Household(self.config, store)
            if not store.is_kept(PREFERENCES):
                raise Refusal("disk", 507)
