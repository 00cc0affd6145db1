"""Trims, levels and encodes a raw clip. A change here needs a new RECIPE in voice/script.py."""

from pathlib import Path

import numpy as np
import soundfile

from companion.studio.kokoro import RATE, Samples

_WINDOW = RATE // 100
_SILENCE = 0.012  # of the loudest window
_LOUDNESS = 0.1  # RMS
_PEAK = 0.52  # leaves the mixer room for a button, an effect and the music
_KNEE = 0.35
_COMPRESSION = 0.915  # about 27 kbit/s


def master(raw: Samples) -> Samples:
    windows = raw[: len(raw) // _WINDOW * _WINDOW].reshape(-1, _WINDOW)
    levels = np.sqrt((windows**2).mean(axis=1))
    sounding = np.flatnonzero(levels > levels.max() * _SILENCE)
    clip = windows[max(sounding[0] - 2, 0) : sounding[-1] + 4].flatten()
    clip *= _LOUDNESS / np.sqrt((levels[sounding] ** 2).mean())

    over = np.maximum(np.abs(clip) - _KNEE, 0)
    room = _PEAK - _KNEE
    clip -= np.sign(clip) * (over - room * np.tanh(over / room))

    fade = np.linspace(0, 1, _WINDOW, dtype=np.float32)
    clip[:_WINDOW] *= fade
    clip[-_WINDOW:] *= fade[::-1]
    return clip


def write(clip: Samples, path: Path) -> None:
    partial = path.with_suffix(".part")
    soundfile.write(
        partial, clip, RATE, format="OGG", subtype="OPUS", compression_level=_COMPRESSION
    )
    partial.replace(path)
