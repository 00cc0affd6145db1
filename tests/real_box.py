"""Drives the real `companion play` on mock pins, with the real mixer writing to a file.

It needs only the standard library. `python -m tests.real_box COMMAND` plays a game with COMMAND.
"""

import array
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.driver import drive, eager, matches

PINS = {"red": 5, "yellow": 6, "green": 7, "blue": 8, "white": 9, "menu": 10}
RATE = 48_000
COMMAND = str(Path(sys.executable).with_name("companion"))
PATIENCE = 90


class Fingers:
    """Presses the mock pins of any program that is started with `environment`."""

    def __init__(self, folder):
        fifo = folder / "fingers"
        fifo.unlink(missing_ok=True)
        os.mkfifo(fifo)
        self._orders = fifo.open("r+b", buffering=0)
        self.environment = {
            "FINGERS": str(fifo),
            "PYTHONPATH": str(Path(__file__).resolve().with_name("fingers")),
            "GPIOZERO_PIN_FACTORY": "mock",
        }

    def order(self, words):
        self._orders.write(f"{words}\n".encode())

    def press(self, button, seconds=0.08):
        self.order(f"low {PINS[button]}")
        time.sleep(seconds)
        self.order(f"high {PINS[button]}")

    def close(self):
        self._orders.close()


class RealBox:
    """In real time, unless `clock` gives the two speeds of fingers/sound_clock.py."""

    def __init__(self, folder, flags="", *, settings="", command=COMMAND, env=None, clock=None):
        self.folder = folder = Path(folder)
        self.pcm, self.errors = folder / "sound.pcm", folder / "stderr"
        self.events = []
        self._events_file = folder / "events"
        self._events_file.write_text("")
        self._unread = self._events_file.open("rb")
        (folder / "companion.toml").write_text(settings, encoding="utf-8")
        self._fingers = Fingers(folder)
        self.order, self.press = self._fingers.order, self._fingers.press
        environment = {
            **os.environ,
            **self._fingers.environment,
            "SDL_AUDIODRIVER": "disk",
            "SDL_DISKAUDIOFILE": str(self.pcm),
            **(env or {}),
        }
        if clock:
            environment["SOUND_CLOCK"] = " ".join(map(str, clock))
            self.press = lambda button: self.order(f"tap {PINS[button]}")
        files = ["--config", "companion.toml", "--state", "state", "--events", "events"]
        with self.errors.open("wb") as errors:
            self.process = subprocess.Popen(
                [command, "play", "--panel", "gpio", "--seed", "1", *files, *flags.split()],
                cwd=folder,
                env=environment,
                stdin=subprocess.DEVNULL,
                stderr=errors,
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._fingers.close()
        self._unread.close()

    def next(self, *kinds, **fields):
        """The next event of those kinds, or of any, or None once the command has ended."""
        give_up = time.monotonic() + PATIENCE
        line = b""
        while time.monotonic() < give_up:
            ended = self.process.poll() is not None
            line += self._unread.readline()
            if line.endswith(b"\n"):
                event, line = json.loads(line), b""
                self.events.append(event)
                if matches(event, *kinds, **fields):
                    return event
            elif ended:
                return None
            else:
                time.sleep(0.01)
        raise TimeoutError(f"no {kinds}; last: {self.events[-3:]}; {self.errors.read_text()}")

    def watch(self):
        return iter(self.next, None)

    def seen(self, kind):
        return [event for event in self.events if event["event"] == kind]

    def samples(self):
        pcm = self.pcm.read_bytes()
        return array.array("h", pcm[: len(pcm) // 2 * 2])


def main(command):
    flags = "--game mimose-sam --players red,green"
    with (
        tempfile.TemporaryDirectory() as folder,
        RealBox(folder, flags, settings='[names]\nred = "Ysé"', command=command) as box,
    ):
        drive(box, eager)
        assert box.process.wait() == 0, box.errors.read_text()
        assert box.seen("result")[0]["winners"] == ["green"]
        assert list(Path(folder).glob("state/speech/*.wav")), "pyttsx3 did not render the name"
        assert "companion:" not in box.errors.read_text(), box.errors.read_text()
        loud = sum(abs(sample) > 1500 for sample in box.samples()) / RATE
        assert loud > 3, "the speech is missing from the output"
        print(f"ok: a whole game through {command}, with {loud:.0f} s of loud samples")


if __name__ == "__main__":
    main(sys.argv[1])
