"""Speaks to a WAV file in one of the voices that come with Windows or macOS, through pyttsx3."""

import io
import wave
from collections.abc import Iterable
from pathlib import Path
from typing import Protocol

# A Mac lists its robots and its joke voices, such as Bells, among the others.
_LAST_RESORTS = ("com.apple.speech.synthesis.voice.", "com.apple.eloquence.")
_SAMPLE_RATE = 22_050


class Voice(Protocol):
    """As pyttsx3 lists it. Windows writes a language as fr-FR, and macOS as fr_FR."""

    id: str
    languages: list[str | None]


def choose(voices: Iterable[Voice], wanted: str, usual: str) -> str:
    """The id of the best voice for a language such as en-us or fr. `usual` is the owner's own."""
    language, _, region = wanted.lower().partition("-")
    ranked = []
    for voice in voices:
        for code in voice.languages:
            speaks, _, accent = str(code).lower().replace("_", "-").partition("-")
            if speaks == language:
                is_odd = voice.id.startswith(_LAST_RESORTS)
                ranked.append((voice.id != usual, is_odd, accent != (region or language), voice.id))
    if not ranked:
        raise ValueError(f"there is no voice {wanted!r}")
    return min(ranked)[-1]


def save(text: str, voice: str, rate: int, path: Path) -> None:
    import pyttsx3

    # A used engine starts to speak before its loop runs, and the loop then cuts it short or hangs.
    engine = pyttsx3.Engine()
    chosen = choose(engine.getProperty("voices"), voice, engine.getProperty("voice"))
    engine.setProperty("voice", chosen)
    engine.setProperty("rate", rate)
    engine.save_to_file(text, str(path))
    engine.runAndWait()
    if engine.getProperty("voice") != chosen:  # pyttsx3 raises nothing
        raise ValueError(f"the voice {chosen!r} does not load")
    if path.exists() and not (sound := path.read_bytes()).startswith(b"RIFF"):
        _write_as_wav(sound, path)


def _write_as_wav(sound: bytes, path: Path) -> None:
    """A Mac writes AIFF, whatever the file's name."""
    import av

    resampler = av.AudioResampler("s16", "mono", _SAMPLE_RATE)
    with av.open(io.BytesIO(sound), "r") as container, wave.open(str(path), "wb") as file:
        file.setparams((1, 2, _SAMPLE_RATE, 0, "NONE", ""))
        for frame in (*container.decode(audio=0), None):
            for piece in resampler.resample(frame):
                file.writeframes(bytes(piece.planes[0])[: 2 * piece.samples])
