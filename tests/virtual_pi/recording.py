"""What came out of the virtual Pi's USB speaker, and a search for known sounds in it."""

import functools
import os
from pathlib import Path
from unittest import mock

import numpy as np

from companion.devices.sdl import pygame
from companion.voice.library import Library

RATE = 48_000
_HEADER, _FRAME = 44, 4
_PIECE = RATE // 16  # short, since an emulated machine leaves gaps in its sound
_PIECES = 8
_ALIKE = 0.95

LIBRARY = Library(Path("/nowhere"))
SCRIPT, _ = LIBRARY.scripts("en")


def clip_of(sentence):
    return LIBRARY.clip("en", SCRIPT.clip_name(sentence)).path


class Recording:
    """QEMU adds to the file only while the speaker is open, and empties it on plugging in."""

    def __init__(self, path):
        self.path = path

    def end(self):
        return max(0, self.path.stat().st_size - _HEADER) // _FRAME if self.path.exists() else 0

    def samples(self, start=0):
        count = 2 * (self.end() - start)
        if count <= 0:
            return np.zeros(0)
        return np.fromfile(self.path, "<i2", count, offset=_HEADER + start * _FRAME)[::2] / 32768

    def gain_of(self, sound, start=0):
        """How loudly that file was played after `start`, or None unless most of it is there."""
        heard = self.samples(start)
        if len(heard) < _PIECE:
            return None
        size = 1 << len(heard).bit_length()
        spectrum = np.fft.rfft(heard, size)
        running = np.cumsum(np.append(0, heard**2))
        energies = running[_PIECE:] - running[:-_PIECE] + 1e-6
        pieces, gains = _loudest_pieces(sound), []
        for piece in pieces:
            products = np.fft.irfft(spectrum * np.fft.rfft(piece, size).conj())[: len(energies)]
            likeness = products / np.sqrt(energies * (piece @ piece))
            if likeness.max() > _ALIKE:
                gains.append(products[likeness.argmax()] / (piece @ piece))
        return float(np.median(gains)) if 2 * len(gains) > len(pieces) else None


@functools.cache
def _loudest_pieces(sound):
    with mock.patch.dict(os.environ, SDL_AUDIODRIVER="dummy"):
        pygame.mixer.init(RATE, -16, 1, allowedchanges=0)
    samples = np.frombuffer(pygame.Sound(sound).get_raw(), "<i2") / 32768
    pygame.mixer.quit()
    pieces = samples[: len(samples) // _PIECE * _PIECE].reshape(-1, _PIECE)
    return sorted(pieces, key=lambda piece: piece @ piece)[-_PIECES:]
