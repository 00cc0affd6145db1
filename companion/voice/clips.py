"""A sound file and its length, read from the file's own header."""

import os
import struct
from pathlib import Path
from typing import NamedTuple

OPUS_RATE = 48_000
_LONGEST_OGG_PAGE = 65_307
_WAV_HEADER = 44
_SECONDS_A_LETTER = 0.06


class Clip(NamedTuple):
    path: Path | None  # None for words that have only a caption
    seconds: float


def unvoiced(text: str) -> Clip:
    return Clip(None, 0.3 + len(text) * _SECONDS_A_LETTER)


def open_clip(path: Path) -> Clip | None:
    """None if the file is missing or damaged."""
    try:
        with path.open("rb") as file:
            head = file.read(_WAV_HEADER)
            size = file.seek(0, os.SEEK_END)
            if head.startswith(b"RIFF"):
                bytes_a_second, length = struct.unpack_from("<I8xI", head, 28)
                return Clip(path, length / bytes_a_second) if size == _WAV_HEADER + length else None
            file.seek(max(size - _LONGEST_OGG_PAGE, 0))
            tail = file.read()
        (samples,) = struct.unpack_from("<q", tail, tail.rindex(b"OggS\0\4") + 6)
    except (OSError, ValueError, ZeroDivisionError, struct.error):
        return None
    return Clip(path, samples / OPUS_RATE)
