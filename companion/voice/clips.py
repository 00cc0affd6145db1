"""A sound file and its length, read from the file's own header."""

import io
from pathlib import Path
from typing import NamedTuple

OPUS_RATE = 48_000
LOUDNESS = 0.1  # RMS, of every voice
_LAST_OGG_PAGE = b"OggS\0\4"
_SECONDS_A_LETTER = 0.06


class Clip(NamedTuple):
    """Something to say, and how long it takes."""

    path: Path | None  # None for words that have only a caption
    seconds: float


def unvoiced(text: str) -> Clip:
    return Clip(None, 0.3 + len(text) * _SECONDS_A_LETTER)


def open_clip(path: Path) -> Clip | None:
    """None if the file is missing, damaged or cut short."""
    try:
        sound = path.read_bytes()
    except OSError:
        return None
    seconds = _wav_seconds(sound) if sound.startswith(b"RIFF") else _ogg_seconds(sound)
    return None if seconds is None else Clip(path, seconds)


def _wav_seconds(sound: bytes) -> float | None:
    import wave  # not needed for the shipped clips

    try:
        with wave.open(io.BytesIO(sound)) as file:
            frames = file.getnframes()
            whole = frames * file.getnchannels() * file.getsampwidth()
            return frames / file.getframerate() if len(file.readframes(frames)) == whole else None
    except (wave.Error, EOFError, RuntimeError, ZeroDivisionError):
        return None


def _ogg_seconds(sound: bytes) -> float | None:
    from tinytag import TinyTag, TinyTagException  # not needed for the first sound

    file = io.BytesIO(sound)
    try:
        seconds = TinyTag.get(file_obj=file).duration
    except TinyTagException:
        return None
    # tinytag gives a length for a file that is cut short too, skipping past its end if need be.
    whole = _LAST_OGG_PAGE in sound and file.tell() == len(sound)
    return seconds if whole and seconds else None
