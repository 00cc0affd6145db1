"""Says a sentence while white is held: `speaking.py box|floor CLIP...`, with two clips to each.

Each sentence is said at two presses running. The floor decodes them all before the first press.
"""

import sys
import time
from pathlib import Path

import gpiozero

from companion.devices.sdl import pygame
from companion.devices.sound.sound_output import RATE, SoundOutput
from companion.devices.sound.speaker import MixerSpeaker
from companion.settings.schema import Audio
from companion.table.ports import CLIP_GAP, Speech

clips = [Path(name) for name in sys.argv[2:]]
sentences = [pair for pair in zip(clips[::2], clips[1::2], strict=True) for _ in range(2)]
output = SoundOutput(Audio(buffer=256), time.monotonic)
speaker = MixerSpeaker(output, volume=10, captioned=False)
output.check()
white = gpiozero.Button(9)

if sys.argv[1] == "box":
    white.when_pressed = lambda: speaker.speak(Speech("", sentences.pop(0), 0))
    white.when_released = lambda: speaker.hush()
else:
    gap = bytes(2 * round(CLIP_GAP * RATE))
    sounds = [
        pygame.Sound(buffer=b"".join(gap + pygame.Sound(clip).get_raw() for clip in sentence))
        for sentence in sentences
    ]
    unplayed = iter(sounds)
    white.when_pressed = lambda: pygame.Channel(0).play(next(unplayed))
    white.when_released = lambda: pygame.Channel(0).stop()
time.sleep(600)
