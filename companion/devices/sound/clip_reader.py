"""Reads a clip's samples without halting the mixer.

SDL_mixer holds its audio lock while it decodes, so `pygame.Sound` stops all sound for the length
of an Opus decode. The libopusfile that comes with pygame-ce is therefore called directly.
"""

import ctypes
import logging
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from companion.devices.sdl import pygame

_LONGEST_PACKET = 5760  # samples, which is 120 ms
_WHOLE_FILE = -1

# Windows looks for a function in one library. The others also look in those that it links to.
_opus = ctypes.CDLL(
    os.path.join(pygame.__path__[0], "libopusfile-0.dll")
    if sys.platform == "win32"
    else pygame.mixer.__file__
)
_opus.op_open_memory.argtypes = [ctypes.c_char_p, ctypes.c_size_t, ctypes.c_void_p]
_opus.op_open_memory.restype = ctypes.c_void_p
_opus.op_pcm_total.restype = ctypes.c_int64

log = logging.getLogger(__name__)


class ClipReader:
    """An open clip, as `size` bytes in the mixer's format. One that cannot be read has none."""

    def __init__(self, path: Path) -> None:
        self.size = 0
        self._path = path
        self._file = ctypes.c_void_p()
        self._samples = b""
        try:
            self._content = path.read_bytes()  # libopusfile reads from it until `close`
            self._file.value = _opus.op_open_memory(self._content, len(self._content), None)
            if self._file and _opus.op_channel_count(self._file, _WHOLE_FILE) == 1:
                self.size = 2 * _opus.op_pcm_total(self._file, _WHOLE_FILE)
            else:  # names and recordings are WAV files, which SDL converts outside its lock
                self.close()
                self._samples = pygame.Sound(path).get_raw()
                self.size = len(self._samples)
        except (pygame.error, OSError) as error:
            log.warning("cannot play %s: %s", path, error)

    def pieces(self) -> Iterator[bytes]:
        """The samples in order, decoded as they are asked for. They end early at any damage."""
        if not self._file:
            yield self._samples
            return
        packet, left = ctypes.create_string_buffer(2 * _LONGEST_PACKET), self.size // 2
        while left:
            count = _opus.op_read(self._file, packet, _LONGEST_PACKET, None)
            if not 0 < count <= left:
                log.warning("cannot play all of %s: it is damaged", self._path)
                return
            left -= count
            yield ctypes.string_at(packet, 2 * count)

    def close(self) -> None:
        _opus.op_free(self._file)
        self._file.value = None
