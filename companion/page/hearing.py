"""Lines as the box would say them, in one WAV file for the browser."""

import array
import contextlib
import io
import time
import wave
from collections.abc import Sequence

from bottle import response

from companion.host.household import Household
from companion.page.files import Files
from companion.page.wording import Refusal
from companion.table.line import Line
from companion.table.ports import CLIP_GAP, Speech
from companion.voice.clips import OPUS_RATE, Clip
from companion.voice.names import as_caption
from companion.voice.recordings import Unusable
from companion.voice.synthesis import TIMEOUT, Pyttsx3


class _Unhurried(Pyttsx3):
    """The box leaves out what is not ready in time. Here, once `waits` is set, it is waited for."""

    waits = False

    def clip(self, text: str, voice: str, *, urgent: bool) -> Clip | None:
        deadline = time.monotonic() + TIMEOUT
        while not (clip := super().clip(text, voice, urgent=urgent or self.waits)):
            if not self.waits or self.failure or time.monotonic() > deadline:
                break
            time.sleep(0.05)
        return clip


def play(home: Household, files: Files, lines: Sequence[Line], naming: str = "") -> bytes:
    """It is refused if the name in `naming` would be left out."""
    family = home.open_recordings(files.state / "recordings")
    family.finish()
    with contextlib.closing(_Unhurried(files.state / "speech")) as synthesiser:
        narrator = home.narrator(synthesiser, family, seed=0)
        synthesiser.waits = True
        speech = narrator.prepare(lines).speech()
        if not speech.clips or (naming and as_caption(naming) not in speech.text):
            raise Refusal("no_voice", 422)
        try:
            sound = _joined(speech)
        except Unusable as unusable:
            raise Refusal("no_voice", 422) from unusable
    response.content_type = "audio/wav"
    return sound


def _joined(speech: Speech) -> bytes:
    from companion.voice.decoding import decode  # PyAV is slow to load, and most visits do without

    sound = io.BytesIO()
    with wave.open(sound, "wb") as file:
        file.setparams((1, 2, OPUS_RATE, 0, "NONE", ""))
        for clip, pause in zip(speech.clips, speech.pauses, strict=True):
            samples = decode(clip.read_bytes())
            peak = max(max(samples), -min(samples), 32_767) / 32_767  # channels are added up
            file.writeframes(_silence(CLIP_GAP))
            file.writeframes(array.array("h", (int(sample / peak) for sample in samples)))
            file.writeframes(_silence(pause))
    return sound.getvalue()


def _silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * OPUS_RATE))
