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
import sys
import wave
from pathlib import Path

from companion.atomic_write import atomic_write
from companion.voice.clips import LOUDNESS, OPUS_RATE
from companion.voice.recordings import Fault, Unusable
from companion.voice.speech_span import WINDOW, find_speech

_FULL_SCALE = 32_768
_KNEE, _CEILING = 0.35, 0.55  # of full scale; the shipped clips peak at 0.6
_GIVE_UP = 60  # seconds
_MEMORY = 200_000_000  # bytes


def level(source: Path, target: Path, longest: float) -> None:
    try:
        from companion.voice.decoding import decode

        with io.FileIO(source) as file:
            file.name = ""
            samples, end_is_lost = decode(file)
    except ImportError as error:
        raise Unusable(Fault.NO_DECODER) from error
    except OSError as error:
        raise Unusable(Fault.UNREADABLE) from error
    speech = find_speech(samples, longest, end_is_lost=end_is_lost)
    kept = samples[speech.span]
    offset, gain = sum(kept) / len(kept), LOUDNESS / speech.loudness
    levelled = array.array("h")
    for index, sample in enumerate(kept):
        fade = min(index / WINDOW, (len(kept) - index) / WINDOW, 1)
        levelled.append(round(_limited((sample - offset) * gain) * fade * _FULL_SCALE))
    _save(levelled, target)


def _limited(sample: float) -> float:
    over, room = abs(sample) - _KNEE, _CEILING - _KNEE
    return sample if over <= 0 else math.copysign(_KNEE + room * math.tanh(over / room), sample)


def _save(samples: "array.array[int]", target: Path) -> None:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, OPUS_RATE, 0, "NONE", ""))
        file.writeframes(samples.tobytes())
    atomic_write({target: [sound.getvalue()]})


if __name__ == "__main__":
    os.nice(10)  # the beat of a deal comes first
    signal.alarm(_GIVE_UP)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    try:
        level(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
    except Unusable as unusable:
        print(unusable.fault.name)
    except OSError:
        print(Fault.NOT_SAVED.name)
