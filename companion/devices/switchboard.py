"""The real clock, and the queue into which every panel drops its edges."""

import queue
import time
from collections.abc import Callable

from companion.table.interruptions import Quit
from companion.table.ports import Edge

_LONGEST_NAP = 0.05
_POLLED_NAP = 0.01
_STALL = 0.25  # far longer than a nap and its chores


class Switchboard:
    """`post` and `stop` may be called from any thread, or from a signal handler."""

    def __init__(self) -> None:
        self.chores: list[Callable[[], None]] = []  # run on the main thread, at every wait
        self.polled_panels: set[object] = set()  # these cannot wake a wait, so waits stay short
        self._zero = time.monotonic()
        self._seen_at: float | None = None
        self._stalled = 0.0
        self._queue: queue.SimpleQueue[Edge | None] = queue.SimpleQueue()

    def now(self) -> float:
        return time.monotonic() - self._zero

    def stalled(self) -> float:
        now = self.now()
        if self._seen_at is not None and now - self._seen_at > _STALL:
            self._stalled += now - self._seen_at
        self._seen_at = now
        return self._stalled

    def post(self, edge: Edge) -> None:
        self._queue.put(edge)

    def stop(self) -> None:
        self._queue.put(None)

    def wait(self, until: float) -> list[Edge]:
        for chore in self.chores:
            chore()
        nap = min(until - self.now(), _POLLED_NAP if self.polled_panels else _LONGEST_NAP)
        edges: list[Edge] = []
        try:
            while edge := self._queue.get(timeout=0 if edges else max(nap, 0)):
                edges.append(edge)
        except queue.Empty:
            return edges
        raise Quit
