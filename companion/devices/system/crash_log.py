"""The last tracebacks, kept with the saves: Pi OS erases its own log at every restart."""

import contextlib
import faulthandler
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path

NAME = "crashes.log"
MOST_KEPT = 5
_MOST_CHARACTERS = 8000  # of each
_START = re.compile(r"(?m)^(?===== |Fatal Python error)")

log = logging.getLogger(__name__)


class _Keeper(logging.Handler):
    """Adds each logged traceback to the file."""

    def __init__(self, state: Path) -> None:
        super().__init__(logging.ERROR)
        self._state = state
        self.setFormatter(logging.Formatter("==== %(asctime)s %(message)s"))

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            _rewrite(self._state, [*crashes(self._state), self.format(record)])


def crashes(state: Path) -> list[str]:
    """Oldest first."""
    try:
        text = (state / NAME).read_text(encoding="utf-8", errors="replace")
    except OSError:
        return []
    return [crash.strip() for crash in _START.split(text) if crash.strip()]


@contextlib.contextmanager
def keeping_crashes(state: Path, *, expected: type[Exception]) -> Iterator[None]:
    """Keeps logged and uncaught exceptions, a segfault, and the stack of a hung box."""
    with contextlib.ExitStack() as stack:
        if len(earlier := crashes(state)) > MOST_KEPT:
            _rewrite(state, earlier)
        with contextlib.suppress(OSError):  # the store says so if the folder cannot be written
            faulthandler.enable(stack.enter_context((state / NAME).open("ab")))
            stack.callback(faulthandler.disable)
        keeper = _Keeper(state)
        logging.root.addHandler(keeper)
        stack.callback(logging.root.removeHandler, keeper)
        try:
            yield
        except expected:
            raise
        except Exception as error:
            log.exception("a bug stopped the program")
            raise SystemExit(1) from error


def _rewrite(state: Path, kept: list[str]) -> None:
    """In place, because faulthandler holds the file open."""
    text = "".join(f"{_shortened(crash)}\n" for crash in kept[-MOST_KEPT:])
    with contextlib.suppress(OSError), (state / NAME).open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())


def _shortened(crash: str) -> str:
    half = _MOST_CHARACTERS // 2
    return crash if len(crash) <= _MOST_CHARACTERS else f"{crash[:half]}\n...\n{crash[5 - half :]}"
