"""Keeps the memory of a box that stays on from creeping up."""

import contextlib
import sys

_M_MMAP_THRESHOLD = -3


def return_sound_buffers() -> None:
    """Have glibc give large blocks back when they are freed.

    Left alone, it raises this threshold to the longest speech so far, and the heap then
    fragments by several megabytes. Other C libraries have no such call.
    """
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, AttributeError):
            import ctypes  # only now, so that the first sound does not wait for it

            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 64 * 1024)
