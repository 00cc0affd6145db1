"""A Windows laptop made of Wine, conda-forge's Windows Python and a virtual screen."""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

from tests.driver import matches
from tests.waiting import eventually

KEYS = {"red": "1", "yellow": "2", "green": "3", "blue": "4", "white": "5", "menu": "m"}
PATIENCE = 900  # seconds; pip is slow under Wine


def windows(path):
    return "Z:" + str(path).replace("/", "\\")


@contextlib.contextmanager
def laptop(folder):
    """Wine's own files and Python are kept in `folder` for the next run."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        machine = Laptop(folder, f":{screen.stdout.readline().strip()}")
        try:
            machine.set_up()
            yield machine
        finally:
            machine.linux("wineserver", "--kill", check=False)  # only this prefix's programs
            screen.terminate()


class Laptop:
    def __init__(self, folder, display):
        self.python, self.home = folder / "python", folder / "prefix/drive_c/users/parent"
        self.state = self.home / ".local/state/table-companion"
        ours = ("XDG_", "COMPANION_", "SDL_", "PYTHON")
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(ours)},
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "USER": "parent",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=",
            "WINEPATH": f"{windows(self.python)};{windows(self.python / 'Library/bin')}",
            "CONDA_OVERRIDE_WIN": "10",
        }

    def set_up(self):
        if not (self.python / "python.exe").exists():  # 3.12 crashes under Wine 8
            source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"]
            self.linux("micromamba", "create", "-qy", "-p", self.python, *source, "python=3.11")
        self.run("winecfg", "-v", "win10")
        for folder in (".local", ".config", ".cache"):
            shutil.rmtree(self.home / folder, ignore_errors=True)

    def linux(self, *command, check=True):
        return subprocess.run(
            command, env=self.environment, check=check, stdout=subprocess.PIPE, text=True
        ).stdout

    def start(self, *command, cwd=None, **variables):
        """Windows Python under Wine needs pipes, and not files, for its standard streams."""
        return subprocess.Popen(
            ["wine", *command],
            cwd=cwd,
            env=self.environment | variables,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )

    def run(self, *command, **options):
        """Its exit status and all that it printed."""
        process = self.start(*command, **options)
        output, _ = process.communicate("\n", timeout=PATIENCE)
        return process.returncode, output


class Window:
    """The box in its window, played with the keyboard. `start` takes the flags for its events."""

    def __init__(self, machine, folder, start):
        self._machine, self.sound, self.events = machine, folder / "sound.pcm", []
        self._file = folder / "events"
        self._file.write_bytes(b"")
        self.process = start(
            "--events",
            windows(self._file),
            SDL_AUDIODRIVER="disk",
            SDL_DISKAUDIOFILE=windows(self.sound),
        )

    def next(self, *kinds, **fields):
        """The next such event."""

        def found():
            ended = self.process.poll() is not None
            for line in self._file.read_bytes().split(b"\n")[len(self.events) : -1]:
                self.events.append(event := json.loads(line))
                if matches(event, *kinds, **fields):
                    return event
            assert not ended, self.process.stdout.read()
            time.sleep(0.1)
            return None

        return eventually(found, 180 if self.events else PATIENCE)

    def watch(self):
        return iter(self.next, None)

    def press(self, button, seconds=0.1):
        time.sleep(0.7)  # a press that comes at once is taken for a child's mashing
        key, pause = KEYS[button], str(seconds)
        aim = ("mousemove", "--window", self._id(), "5", "5", "windowfocus", self._id())
        self._machine.linux("xdotool", *aim, "keydown", key, "sleep", pause, "keyup", key)

    def kill(self):
        pid = self._machine.linux("xdotool", "getwindowpid", self._id())
        os.kill(int(pid), signal.SIGKILL)
        return self.finish()

    def finish(self):
        output, _ = self.process.communicate("\n", timeout=120)
        return self.process.returncode, output

    def _id(self):
        search = ("xdotool", "search", "--onlyvisible", "--name", "^Table Companion$")
        return self._machine.linux(*search).split()[0]


def copy_of_the_project(folder):
    """The checkout's files, as a download would have them."""
    project = Path(__file__).resolve().parents[2]
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=project, text=True).split("\0"):
        if (project / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(project / name, folder / name)
    return folder
