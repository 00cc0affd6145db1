"""Where in a recording somebody speaks."""

import itertools
import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

from companion.voice.clips import OPUS_RATE
from companion.voice.recordings import Fault, Unusable

WINDOW = OPUS_RATE // 100  # samples; the lengths below are in windows
_CLICK = 3  # a shorter noise, such as the recorder's own button, is not speech
_MARGIN = 8  # kept at each end, for soft consonants
_BETWEEN_WORDS = 20  # after a shorter quiet, the speech may have gone on
_PAUSE = 50  # speech does not hold one level for so long, and a room does
_SILENT = 16  # on the scale of 16 bits
_PITCH_PERIODS = range(OPUS_RATE // 500, OPUS_RATE // 60)


class Speech(NamedTuple):
    span: slice
    loudness: float  # RMS


def find_speech(samples: Sequence[float], longest: float, *, end_is_lost: bool = False) -> Speech:
    levels = [_level(samples[start : start + WINDOW]) for start in range(0, len(samples), WINDOW)]
    smooth = [
        statistics.median_low(levels[max(index - _CLICK, 0) : index + _CLICK + 1])
        for index in range(len(levels))
    ]
    loudest = max(smooth)
    if loudest < _SILENT or _is_only_noise(samples, smooth):
        raise Unusable(Fault.CUT_SHORT if end_is_lost else Fault.SILENT)
    threshold = max(_above_the_room(smooth), 0.03 * loudest)
    heard = [index for index, level in enumerate(smooth) if level > threshold]
    if end_is_lost and len(levels) - heard[-1] < _BETWEEN_WORDS:
        raise Unusable(Fault.CUT_SHORT)
    for windows in (heard, _without_faint_sounds(heard, smooth)):
        start, end = max(windows[0] - _MARGIN, 0), min(windows[-1] + 1 + _MARGIN, len(levels))
        if (end - start) * WINDOW <= longest * OPUS_RATE:
            loudness = math.sqrt(statistics.fmean(levels[index] ** 2 for index in windows))
            return Speech(slice(start * WINDOW, end * WINDOW), loudness)
    raise Unusable(Fault.LONG_NAME)


def _level(window: Sequence[float]) -> float:
    """Around the window's own mean, which leaves out an offset and most rumble."""
    return math.dist(window, [sum(window) / len(window)] * len(window)) / math.sqrt(len(window))


def _above_the_room(levels: list[float]) -> float:
    """The room's level is the usual one of the steady, quiet stretches. A fade's is lower."""
    loudest = max(levels)
    stretches = (levels[start : start + _PAUSE] for start in range(len(levels) - _PAUSE + 1))
    room = [max(each) for each in stretches if 1 <= max(each) < min(2.5 * min(each), loudest / 2)]
    if room:
        return min(1.7 * statistics.median(room), 0.55 * loudest)
    return min(2 * min(level for level in levels if level >= 1), 0.25 * loudest)


def _without_faint_sounds(heard: list[int], levels: list[float]) -> list[int]:
    """Such as a breath or a chair, a pause away from the voice."""
    breaks = [at for at in range(1, len(heard)) if heard[at] - heard[at - 1] > _PAUSE]
    sounds = [heard[start:end] for start, end in itertools.pairwise([0, *breaks, len(heard)])]
    energies = [sum(levels[index] ** 2 for index in sound) for sound in sounds]
    peaks = [max(levels[index] for index in sound) for sound in sounds]
    return [
        index
        for sound, energy, peak in zip(sounds, energies, peaks, strict=True)
        if energy == max(energies) or (peak > 0.3 * max(peaks) and len(sound) > 2 * _MARGIN)
        for index in sound
    ]


def _is_only_noise(samples: Sequence[float], levels: list[float]) -> bool:
    """Nothing stands out, and it has no pitch, as a held note would."""
    if len(levels) < 2 * _PAUSE or max(levels) > 1.6 * statistics.median(levels):
        return False
    length = 4 * WINDOW
    start = min(levels.index(max(levels)) * WINDOW, len(samples) - 2 * length)
    piece = samples[start : start + length]
    repeats = (samples[start + period : start + period + length] for period in _PITCH_PERIODS)
    return min(math.dist(piece, each) for each in repeats) > _level(piece) * math.sqrt(length)
