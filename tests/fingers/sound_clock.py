"""A clock for the real command that keeps step with the real mixer, at many times real speed.

SDL's disk driver writes into a small pipe, so the mixer gets no further than this clock has read.
Time passes only while the box waits. A busy machine makes a game slower, but cuts no sound short.
"""

import fcntl
import math
import os
import threading
import time

from companion.devices.sdl import pygame
from companion.devices.switchboard import Switchboard
from companion.voice.synthesis import Pyttsx3

BYTES_A_SECOND = 2 * 48_000
STEP = 0.05


class SoundClock:
    """Runs at up to `speed`, and at `voice_speed` while a sentence waits for the synthesiser."""

    def __init__(self, speed, voice_speed):
        self.now = 0.0
        self._speed, self._voice_speed = speed, voice_speed
        self._voice_awaited = False
        capture = os.environ["SDL_DISKAUDIOFILE"]
        self._capture = os.open(capture, os.O_WRONLY | os.O_CREAT | os.O_TRUNC)
        os.mkfifo(fifo := f"{capture}.{os.getpid()}")
        self._pipe = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
        os.set_blocking(self._pipe, True)
        fcntl.fcntl(self._pipe, fcntl.F_SETPIPE_SZ, 4096)
        os.environ.update(SDL_DISKAUDIOFILE=fifo, SDL_DISKAUDIODELAY="0")

    def install(self):
        real_wait, real_clip, real_quit = Switchboard.wait, Pyttsx3.clip, pygame.mixer.quit

        def wait(board, until):
            if not (edges := real_wait(board, -math.inf)):
                self._pass_to(min(until, self.now + STEP))
            return edges

        def clip(voice, *words, urgent):
            found = real_clip(voice, *words, urgent=urgent)
            self._voice_awaited |= urgent and not found
            return found

        def quit_mixer():
            """The mixer cannot close while it is held up at the pipe."""
            draining = threading.Thread(target=self._record, args=(math.inf,), daemon=True)
            draining.start()
            real_quit()
            draining.join()

        Switchboard.now, Switchboard.wait = lambda _: self.now, wait
        Pyttsx3.clip, pygame.mixer.quit = clip, quit_mixer

    def sleep(self, seconds):
        """For any thread but the box's own."""
        until = self.now + seconds
        while self.now < until:
            time.sleep(0.002)

    def _pass_to(self, then):
        if then > self.now:
            self._record(2 * round((then - self.now) * BYTES_A_SECOND / 2))
            speed = self._voice_speed if self._voice_awaited else self._speed
            time.sleep((then - self.now) / speed)
            self.now, self._voice_awaited = then, False

    def _record(self, size):
        """A closed mixer gives nothing, at once."""
        while size and (sound := os.read(self._pipe, min(size, 4096))):
            size -= os.write(self._capture, sound)
