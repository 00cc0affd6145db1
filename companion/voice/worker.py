"""Runs pyttsx3 as a process of its own, since it can hang, crash and print.

It reads `[text, voice, path]` a line at a time, and answers `done` or the cause of failure.
"""

import array
import faulthandler
import json
import os
import re
import sys
import threading
import time
import wave
from collections.abc import Callable
from pathlib import Path

from companion.operating_system import give_way, once_closed
from companion.voice import system_voices

_PEAK = 0.5 * 32767  # as the recorded voice
_SILENCE = 300
_WORDS_A_MINUTE = 160
_TRIES = 3
_TIME_LIMIT = 70  # seconds; ends a hung worker even if the box itself was killed


class Espeak:
    """The pauses are needed: pyttsx3 races with espeak-ng's thread, and would lose files."""

    def __init__(self) -> None:
        import pyttsx3

        self._finished = threading.Event()
        self._engine = pyttsx3.init()
        self._engine.connect("finished-utterance", lambda **_: self._finished.set())
        time.sleep(0.2)

    def save(self, text: str, voice: str, rate: int, path: Path) -> None:
        self._engine.setProperty("voice", voice)
        self._engine.setProperty("rate", rate)
        self._finished.clear()
        self._engine.save_to_file(text, str(path))
        self._engine.runAndWait()
        self._finished.wait(timeout=5)
        time.sleep(0.05)
        # A bad voice raises nothing, and the choice shows only once the engine has run.
        if not str(self._engine.getProperty("voice")).endswith(voice.lower()):
            raise ValueError(f"there is no voice {voice!r}")


def render(save: Callable[[str, str, int, Path], None], text: str, voice: str, path: Path) -> None:
    partial = path.with_suffix(f".{os.getpid()}.part")
    try:
        for _ in range(_TRIES):
            # Some engines take brackets as commands, and a name must stay a name.
            save(re.sub(r"[\[\]<>]", " ", text), voice, _WORDS_A_MINUTE, partial)
            if _trim_and_level(partial):
                once_closed(partial.replace, path)
                return
    finally:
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
    replies = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8")
    os.dup2(2, 1)
    give_way()
    save = None
    for request in sys.stdin.buffer:
        faulthandler.dump_traceback_later(_TIME_LIMIT, exit=True)
        text, voice, path = json.loads(request)
        try:
            save = save or (Espeak().save if sys.platform == "linux" else system_voices.save)
            render(save, text, voice, Path(path))
            reply = "done"
        except Exception as error:  # noqa: BLE001
            reply = " ".join(str(error).split())
        print(reply, file=replies)
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    main()
