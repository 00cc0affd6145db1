"""Runs pyttsx3 as a process of its own, since it can hang, crash and print.

It reads `[text, voice, path]` a line at a time, and answers `done` or the cause of failure.
The pauses are needed: pyttsx3 races with espeak-ng's thread, and loses files without them.
"""

import array
import json
import os
import re
import signal
import sys
import threading
import time
import wave
from pathlib import Path

_PEAK = 0.5 * 32767  # as the recorded voice
_SILENCE = 300
_WORDS_A_MINUTE = 160
_TRIES = 3
_TIME_LIMIT = 70  # seconds; ends a hung worker even if the box itself was killed


class Engine:
    """pyttsx3, with its races worked around."""

    def __init__(self) -> None:
        import pyttsx3

        self._finished = threading.Event()
        self._engine = pyttsx3.init()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        time.sleep(0.2)

    def render(self, text: str, voice: str, path: Path) -> None:
        self._engine.setProperty("voice", voice)
        self._engine.setProperty("rate", _WORDS_A_MINUTE)
        partial = path.with_suffix(f".{os.getpid()}.part")
        for _ in range(_TRIES):
            self._finished.clear()
            # Some engines take brackets as commands, and a name must stay a name.
            self._engine.save_to_file(re.sub(r"[\[\]<>]", " ", text), str(partial))
            self._engine.runAndWait()
            self._finished.wait(timeout=5)
            time.sleep(0.05)
            # A bad voice raises nothing, and the choice shows only once the engine has run.
            if not str(self._engine.getProperty("voice")).endswith(voice.lower()):
                partial.unlink(missing_ok=True)
                raise ValueError(f"there is no voice {voice!r}")
            if _trim_and_level(partial):
                partial.replace(path)
                return
        partial.unlink(missing_ok=True)
        raise ValueError("it wrote no sound")


def _trim_and_level(path: Path) -> bool:
    try:
        with wave.open(str(path)) as file:
            form = file.getparams()
            samples = array.array("h", file.readframes(form.nframes))
    except (OSError, EOFError, wave.Error):
        return False
    if not samples or len(samples) != form.nframes:
        return False
    loud = [index for index, sample in enumerate(samples) if abs(sample) > _SILENCE] or [0]
    gain = _PEAK / max(*map(abs, samples), _PEAK / 4)
    kept = samples[loud[0] : loud[-1] + form.framerate // 30]
    with path.open("wb") as raw:
        with wave.open(raw, "wb") as out:
            out.setparams(form)
            out.writeframes(array.array("h", (int(sample * gain) for sample in kept)).tobytes())
        raw.flush()
        os.fsync(raw.fileno())
    return True


def main() -> None:
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)
    os.nice(10)  # the beat of a deal comes first
    engine = None
    for request in sys.stdin.buffer:
        signal.alarm(_TIME_LIMIT)
        text, voice, path = json.loads(request)
        try:
            engine = engine or Engine()
            engine.render(text, voice, Path(path))
            reply = "done"
        except Exception as error:  # noqa: BLE001
            reply = " ".join(str(error).split())
        print(reply, file=replies)
        signal.alarm(0)


if __name__ == "__main__":
    main()
