"""Records what the installer says: `python sounds/record_notices.py [VOICES]`.

They are WAV files, since the installer has only aplay. A new box knows no language yet, so each
notice is in English and then in French. Delete a file to record it again.
"""

import sys
import tempfile
import tomllib
from pathlib import Path

import numpy as np
import soundfile

from companion.studio import mastering
from companion.studio.kokoro import RATE, Kokoro
from companion.voice.library import Library

FOLDER = Path(__file__).with_name("card")
GAIN = 0.56  # the box's usual volume
NOTICES = tomllib.loads(FOLDER.with_suffix(".toml").read_text("utf-8"))


def record(voices: Path | None) -> None:
    kokoro, library = Kokoro(model=None, voices=voices), Library(FOLDER)
    silence = np.zeros(RATE // 2)  # a speaker that has just woken loses the first word
    for notice, texts in NOTICES.items():
        if (path := FOLDER / f"{notice}.wav").exists():
            continue
        parts = []
        for language, text in texts.items():
            _, script = library.scripts(language)
            with tempfile.TemporaryDirectory() as scratch:
                clip = Path(scratch) / "clip.ogg"
                mastering.master(kokoro.speak(script.respell(text), script.voice), clip)
                parts += [silence, soundfile.read(clip)[0] * GAIN]
        soundfile.write(path, np.concatenate(parts), RATE, "PCM_16")


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    record(Path(sys.argv[1]) if sys.argv[1:] else None)
