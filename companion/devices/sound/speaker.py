"""Speech, effects and music on the one mixer. Their peaks add up to less than full scale."""

from array import array
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from itertools import repeat
from random import Random

from companion import paths
from companion.devices.sdl import pygame
from companion.devices.sound.sound_output import RATE, SoundOutput
from companion.table.effects import BUTTON_SOUNDS, MUSIC, Effect
from companion.table.ports import CLIP_GAP, Speech

KEEP_AWAKE_PEAK = 2  # of 32,768, which is -84 dB
_HEAD_START = 0.75  # seconds of speech that are decoded before it starts
_DECIBELS_A_LEVEL = 2.5
_DUCKED = 0.25
_SWELL = 0.05  # at each chore, so the music returns over about a second
_VOICE, _BUTTONS, _EFFECTS, _KEEP_AWAKE = range(4)


def _size(seconds: float) -> int:
    return 2 * round(seconds * RATE)


def _fill(sound: pygame.Sound, clips: Iterable[tuple[int, Iterable[bytes]]]) -> Iterator[int]:
    """Write each clip's pieces from its start, and yield how far the sound is filled."""
    # A Sound is a buffer, but its stub says so only from Python 3.12.
    samples = memoryview(sound).cast("B")  # type: ignore[arg-type, unused-ignore]
    for at, pieces in clips:
        for piece in pieces:
            samples[at : at + len(piece)] = piece
            at += len(piece)
            yield at


def _faint_noise() -> pygame.Sound:
    """Some speakers sleep on exact zeros, and then lose the start of the next word."""
    samples = Random(0).choices((-KEEP_AWAKE_PEAK, -1, 1, KEEP_AWAKE_PEAK), k=RATE // 10)
    return pygame.Sound(buffer=array("h", samples).tobytes())


class MixerSpeaker:
    """With captions on show, a missing speaker holds nothing up."""

    def __init__(self, output: SoundOutput, *, volume: int, captioned: bool) -> None:
        self._output = output
        self.music_allowed = True
        self._captioned = captioned
        self._effects: dict[Effect, pygame.Sound] = {}
        self._playing: dict[int, pygame.Sound] = {}  # pygame-ce crashes unless these are held
        self._music_level: float | None = None
        self.set_volume(volume)
        output.on_open.append(self._wake)
        output.on_close = self._forget

    @property
    def lost(self) -> bool:
        return not self._output.is_open and not self._captioned

    def speak(self, speech: Speech) -> None:
        """Start the speech as soon as its beginning is decoded, and decode the rest as it plays."""
        from companion.devices.sound.clip_reader import ClipReader  # the chime need not wait for it

        if not (self._output.is_open and speech.clips):
            return
        with ExitStack() as stack:
            # Every file is read first, so that a slow card cannot let the mixer catch up.
            clips = [stack.enter_context(closing(ClipReader(path))) for path in speech.clips]
            starts, end = [], 0
            for clip, pause in zip(clips, speech.pauses or repeat(0), strict=False):
                starts.append(end + _size(CLIP_GAP))
                end = starts[-1] + clip.size + _size(pause)
            # One buffer for the lot: a channel's own queue holds one sound, and is unsafe.
            sound = pygame.Sound(buffer=bytes(end))
            pieces = (clip.pieces() for clip in clips)
            progress = _fill(sound, zip(starts, pieces, strict=True))
            for filled in progress:
                if filled >= _size(_HEAD_START):
                    break
            if self._music_level is not None:
                self._set_music(_DUCKED)
            self._start(_VOICE, sound)
            for _ in progress:
                pass

    def hush(self) -> None:
        if _VOICE in self._playing:
            pygame.Channel(_VOICE).stop()
            del self._playing[_VOICE]

    def play(self, effect: Effect) -> None:
        if self._output.is_open:
            self._start(_BUTTONS if effect in BUTTON_SOUNDS else _EFFECTS, self._effect(effect))

    def music(self, *, on: bool, tension: int = 0) -> None:
        if not (self._output.is_open and self.music_allowed):
            return
        if on and self._music_level is None:
            pygame.mixer.music.load(paths.EFFECTS / f"{MUSIC[tension]}.wav")
            self._set_music(0)
            pygame.mixer.music.play(loops=-1)
        elif not on and self._music_level is not None:
            pygame.mixer.music.stop()
            self._music_level = None

    def set_volume(self, level: int) -> None:
        self._gain: float = 10 ** ((level - 10) * _DECIBELS_A_LEVEL / 20)

    def swell_music(self) -> None:
        if self._music_level is not None:
            loudest = _DUCKED if pygame.Channel(_VOICE).get_busy() else 1
            self._set_music(min(self._music_level + _SWELL, loudest))

    def _wake(self) -> None:
        self.play(Effect.CHIME)
        self._playing[_KEEP_AWAKE] = noise = _faint_noise()  # a lower volume would make it zeros
        pygame.Channel(_KEEP_AWAKE).play(noise, loops=-1)
        for effect in (*BUTTON_SOUNDS, Effect.TICK):
            self._effect(effect)

    def _forget(self) -> None:
        pygame.mixer.stop()
        self._playing.clear()
        self._effects.clear()
        self._music_level = None

    def _start(self, channel: int, sound: pygame.Sound) -> None:
        sound.set_volume(self._gain)  # on the sound, since playing resets the channel's
        pygame.Channel(channel).play(sound)
        self._playing[channel] = sound

    def _set_music(self, level: float) -> None:
        self._music_level = level
        pygame.mixer.music.set_volume(level * self._gain)

    def _effect(self, effect: Effect) -> pygame.Sound:
        if effect not in self._effects:
            self._effects[effect] = pygame.Sound(paths.EFFECTS / f"{effect}.wav")
        return self._effects[effect]
