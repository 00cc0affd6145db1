"""Joins lines, as the box would say them, into one WAV file for the browser."""

import contextlib
import io
import time
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path

from bottle import response

from companion.family import Household, narrator_for, open_recordings
from companion.page.wording import Refusal
from companion.table.line import Line
from companion.table.ports import CLIP_GAP, Speech
from companion.voice.clips import Clip
from companion.voice.synthesis import TIMEOUT, Pyttsx3

_RATE = 24_000  # that of the recorded voice


class _WaitingSynthesiser(Pyttsx3):
    """Waits for each clip once `waits` is set, where the box would leave a late one out."""

    waits = False

    def clip(self, text: str, voice: str, *, urgent: bool) -> Clip | None:
        deadline = time.monotonic() + TIMEOUT
        while not (clip := super().clip(text, voice, urgent=urgent or self.waits)):
            if not self.waits or self.failure or time.monotonic() > deadline:
                break
            time.sleep(0.05)
        return clip


def play(home: Household, lines: Sequence[Line], naming: str = "") -> bytes:
    """The lines as a WAV file. It is refused if the name in `naming` would be left out."""
    family = open_recordings(home, home.paths.recordings_cache)
    family.waits = True
    with contextlib.closing(_WaitingSynthesiser(home.paths.speech_cache)) as synthesiser:
        narrator = narrator_for(home, synthesiser, family, seed=0)
        synthesiser.waits = True
        speech = narrator.prepare(lines).speech()
        if not speech.clips or naming not in speech.text:
            raise Refusal("no_voice", 422)
        sound = _joined(speech)
    response.content_type = "audio/wav"
    return sound


def _joined(speech: Speech) -> bytes:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        for clip, pause in zip(speech.clips, speech.pauses, strict=True):
            file.writeframes(b"".join((_silence(CLIP_GAP), *_samples(clip), _silence(pause))))
    return sound.getvalue()


def _samples(clip: Path) -> Iterator[bytes]:
    import av  # slow to load, and most visits do without

    resampler = av.AudioResampler("s16", "mono", _RATE)
    try:
        with av.open(io.BytesIO(clip.read_bytes()), "r") as container:
            for frame in (*container.decode(audio=0), None):
                for piece in resampler.resample(frame):
                    yield bytes(piece.planes[0])[: 2 * piece.samples]
    except av.FFmpegError as error:
        raise Refusal("no_voice", 422) from error


def _silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * _RATE))
