"""Turns text into speech with the Kokoro-82M model."""

import functools
import json
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray

from companion.studio import StudioError
from companion.studio.phonemes import phonemes
from companion.voice.script import VoiceChoice

HUB_MODEL = "onnx-community/Kokoro-82M-v1.0-ONNX"
REVISION = "1939ad2a8e416c0acfeecc08a694d14ef25f2231"
RATE = 24_000
Samples = NDArray[np.float32]


class Kokoro:
    """The model, with each voice loaded as it is first needed."""

    def __init__(self, *, model: Path | None, voices: Path | None) -> None:
        self._styles = functools.cache(lambda name: _styles(name, model, voices))
        tokenizer = json.loads(_find("tokenizer.json", model).read_text(encoding="utf-8"))
        self._alphabet: dict[str, int] = tokenizer["model"]["vocab"]
        self._session = onnxruntime.InferenceSession(_find("onnx/model.onnx", model))

    def speak(self, text: str, voice: VoiceChoice) -> Samples:
        return self.say_phonemes(phonemes(text, voice.phonemes), voice, text)

    def say_phonemes(
        self, sounds: str, voice: VoiceChoice, text: str = "", *, style: int | None = None
    ) -> Samples:
        """Speaks phonemes. A voice has a style for each number of them; `style` picks another."""
        styles = np.mean([self._styles(name) for name in voice.kokoro.split("+")], axis=0)
        tokens = [self._alphabet[sound] for sound in sounds if sound in self._alphabet]
        if len(tokens) >= len(styles):
            raise StudioError(f"too long for one clip; cut it with |: {text or sounds}")
        inputs = {
            "input_ids": np.array([[0, *tokens, 0]], np.int64),
            "style": styles[len(tokens) if style is None else style],
            "speed": np.array([voice.speed / voice.pitch], np.float32),
        }
        samples = np.asarray(self._session.run(None, inputs)[0][0], np.float32)
        return samples if voice.pitch == 1 else _played_faster(samples, voice.pitch)


def _played_faster(samples: Samples, factor: float) -> Samples:
    """Shifts the pitch, and with it the apparent size of the speaker."""
    length = round(len(samples) / factor)
    return np.fft.irfft(np.fft.rfft(samples), length).astype(np.float32) * (length / len(samples))


def _styles(voice: str, model: Path | None, voices: Path | None) -> Samples:
    file = _find(f"{voice}.bin", voices) if voices else _find(f"voices/{voice}.bin", model)
    return np.fromfile(file, np.float32).reshape(-1, 1, 256)


def _find(name: str, folder: Path | None) -> Path:
    if folder:
        if not (folder / name).is_file():
            raise StudioError(f"there is no {name} in {folder}")
        return folder / name
    try:
        return Path(hf_hub_download(HUB_MODEL, name, revision=REVISION))
    except Exception as error:  # the hub client's errors share no base class
        raise StudioError(
            f"cannot fetch {name} from {HUB_MODEL}; name a folder with --model or --voices"
        ) from error
