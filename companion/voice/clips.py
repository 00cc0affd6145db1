"""Opens a WAV or Ogg clip: checks that it is whole, and reads its length from its header."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

OPUS_RATE = 48_000
LOUDNESS = 0.1  # RMS, of every voice
_OGG_HEADER = 27  # bytes, of which the last counts the sizes that follow
_SECONDS_A_LETTER = 0.06


class Clip(NamedTuple):
    """Something to say, and how long it takes."""

    path: Path | None  # None for words that have only a caption
    seconds: float


class OggPage(NamedTuple):
    body: int  # where it starts
    end: int  # past the file's end, if that is cut short
    samples: int  # from the start of the sound
    is_last: bool


def unvoiced(text: str) -> Clip:
    """A clip with no sound, which lasts about as long as the text would."""
    return Clip(None, 0.3 + len(text) * _SECONDS_A_LETTER)


def open_clip(path: Path) -> Clip | None:
    """The clip in this file, or None if the file is missing, damaged or cut short."""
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
    pages = list(ogg_pages(sound))
    if not (pages and pages[-1].is_last and pages[-1].end == len(sound)):
        return None
    head = sound[pages[0].body : pages[0].end]
    if head.startswith(b"OpusHead"):
        skipped, rate = int.from_bytes(head[10:12], "little"), OPUS_RATE
    elif head.startswith(b"\1vorbis"):
        skipped, rate = 0, int.from_bytes(head[12:16], "little")
    else:
        return None
    return (pages[-1].samples - skipped) / rate if rate and pages[-1].samples > skipped else None


def ogg_pages(sound: bytes) -> Iterator[OggPage]:
    start = 0
    while sound.startswith(b"OggS", start):
        header = sound[start : start + _OGG_HEADER].ljust(_OGG_HEADER, b"\0")
        body = start + _OGG_HEADER + header[-1]
        start = body + sum(sound[start + _OGG_HEADER : body])
        yield OggPage(body, start, int.from_bytes(header[6:14], "little"), bool(header[5] & 4))
