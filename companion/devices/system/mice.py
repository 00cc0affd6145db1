"""Whether anybody has used a mouse. The Pi's desktop never tells logind that it is idle."""

import contextlib
import os
import sys
from pathlib import Path

assert sys.platform == "linux"  # so mypy refuses an import of this on the portable path

# The kernel joins every mouse and touch screen in this one file, whenever they are plugged in.
MICE = Path("/dev/input/mice")


class Mice:
    """Keys need no such watch, since the box takes each for a press."""

    def __init__(self) -> None:
        self._file: int | None = None
        self.moved()

    def moved(self) -> bool:
        """Since it was last asked."""
        moved = False
        with contextlib.suppress(OSError):  # no more to read, or udev has not granted it yet
            if self._file is None:
                self._file = os.open(MICE, os.O_RDONLY | os.O_NONBLOCK)
            while os.read(self._file, 64):
                moved = True
        return moved

    def close(self) -> None:
        if self._file is not None:
            os.close(self._file)
