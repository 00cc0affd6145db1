import logging
from pathlib import Path

from companion.table.events import Event, as_json

log = logging.getLogger(__name__)


class EventLog:
    """Writes events as they happen. A full disk ends the log, and not the game."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("wb", buffering=0)

    def show(self, event: Event) -> None:
        if self._file.closed:
            return
        try:
            self._file.write(as_json(event))
        except OSError as error:
            log.warning("cannot write more events to %s: %s", self._file.name, error.strerror)
            self.close()

    def close(self) -> None:
        self._file.close()
