"""Trims and levels one of the family's recordings: its arguments are source, target, seconds.

It runs as a process of its own, since a decoder can crash or hang on a damaged file.
It prints the name of the fault, if there is one.
"""

import array
import io
import math
import os
import resource
import signal
import statistics
import sys
import wave
from pathlib import Path

from tinytag import TinyTag, TinyTagException

from companion.voice.clips import LOUDNESS, OPUS_RATE
from companion.voice.recordings import LONGEST_FILE, Fault

_FULL_SCALE = 32_768
_WINDOW = OPUS_RATE // 100
_CLICK = 3  # windows; a shorter noise, such as the recorder's own button, is not speech
_MARGIN = 8  # windows kept at each end, for soft consonants
_SILENT = 0.0005 * _FULL_SCALE
_KNEE, _CEILING = 0.35, 0.55  # of full scale; the shipped clips peak at 0.6
_STATE_A_LENGTH = (b"RIFF", b"OggS", b"fLaC", b"Xing", b"Info")
_GIVE_UP = 60  # seconds
_MEMORY = 200_000_000  # bytes; a file need not state its length


class Unusable(Exception):
    """Its one argument is the `Fault`."""


def level(source: Path, target: Path, longest: float) -> None:
    samples = _decode(source)
    offset = sum(samples) / len(samples)
    windows = [samples[start : start + _WINDOW] for start in range(0, len(samples), _WINDOW)]
    levels = [math.dist(window, [offset] * len(window)) / len(window) ** 0.5 for window in windows]
    speech = _speech(levels)
    kept = samples[max(speech[0] - _MARGIN, 0) * _WINDOW : (speech[-1] + 1 + _MARGIN) * _WINDOW]
    if len(kept) > longest * OPUS_RATE:
        raise Unusable(Fault.LONG_NAME)
    gain = LOUDNESS / math.sqrt(statistics.fmean(levels[index] ** 2 for index in speech))
    levelled = array.array("h")
    for index, sample in enumerate(kept):
        fade = min(index / _WINDOW, (len(kept) - index) / _WINDOW, 1)
        levelled.append(round(_limited((sample - offset) * gain) * fade * _FULL_SCALE))
    partial = target.with_suffix(".part")
    with wave.open(str(partial), "wb") as file:
        file.setparams((1, 2, OPUS_RATE, 0, "NONE", ""))
        file.writeframes(levelled.tobytes())
    partial.replace(target)


def _decode(source: Path) -> "array.array[int]":
    os.environ |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "SDL_AUDIODRIVER": "dummy"}
    sys.modules["numpy"] = None  # type: ignore[assignment]  # pygame would load it, past the limit
    import pygame

    pygame.mixer.init(OPUS_RATE, -16, 1, allowedchanges=0)
    try:
        # By its content, since a name's ending can be wrong; and first, since hours of sound
        # fit in a small file.
        content = _with_its_length(source.read_bytes())
        file = io.BytesIO(content)
        stated = TinyTag.get(file_obj=file).duration or 0
        if not any(header in content[:100_000] for header in _STATE_A_LENGTH):
            stated = 0  # an MP3 with no such header, whose length tinytag can only guess
        if content.startswith(b"OggS") and file.tell() != len(content):  # it ends inside a page
            raise Unusable(Fault.DAMAGED)
        if stated > LONGEST_FILE:
            raise Unusable(Fault.LONG)
        samples = array.array("h", pygame.Sound(io.BytesIO(content)).get_raw())
    except (pygame.error, TinyTagException) as error:
        raise Unusable(Fault.LONG if "memory" in str(error) else Fault.DAMAGED) from error
    if len(samples) > (LONGEST_FILE + 1) * OPUS_RATE:
        raise Unusable(Fault.LONG)
    if len(samples) <= 0.9 * stated * OPUS_RATE:
        raise Unusable(Fault.DAMAGED)
    return samples


def _with_its_length(content: bytes) -> bytes:
    """A WAV that was written to a pipe claims 2 GB or more."""
    head, data, rest = content.partition(b"data")
    if not (head.startswith(b"RIFF") and int.from_bytes(rest[:4], "little") >= 0x7F00_0000):
        return content
    return head + data + (len(rest) - 4).to_bytes(4, "little") + rest[4:]


def _speech(levels: list[float]) -> list[int]:
    """The windows that stand out from the room's noise."""
    steady = [
        statistics.median_low(levels[max(index - _CLICK, 0) : index + _CLICK + 1])
        for index in range(len(levels))
    ]
    loudest = max(steady)
    if loudest < _SILENT:
        raise Unusable(Fault.SILENT)
    noise = min((level for level in steady if level >= 1), default=0)
    threshold = min(max(2 * noise, loudest * 0.03), loudest * 0.25)
    return [index for index, level in enumerate(steady) if level > threshold]


def _limited(sample: float) -> float:
    over, room = abs(sample) - _KNEE, _CEILING - _KNEE
    return sample if over <= 0 else math.copysign(_KNEE + room * math.tanh(over / room), sample)


if __name__ == "__main__":
    os.nice(10)  # the beat of a deal comes first
    signal.alarm(_GIVE_UP)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    try:
        level(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
    except Unusable as unusable:
        print(unusable.args[0].name)
    except MemoryError:
        print(Fault.LONG.name)
    except OSError:
        print(Fault.NOT_SAVED.name)
