"""Makes a clip of one recording, or says why it cannot.

A decoder can crash or hang on a damaged file, so it runs in a process with limited memory and time.
"""

import faulthandler
import subprocess
import sys
import threading
from pathlib import Path

from companion.operating_system import give_way, limit_memory
from companion.problem import Problem
from companion.voice.clips import Clip, open_clip

LONGEST_FILE, LONGEST_NAME = 20, 3  # seconds; a name's is after trimming
LONGEST_LINE = LONGEST_FILE + 1  # a camera's clock still shows 20 s
_TIME_LIMIT = 60  # seconds
_MEMORY_LIMIT = 200_000_000  # bytes

# Each reason's entry in the catalogue of problems. The decoder's process prints these names, the
# cache stores them and the page has words for them.
REFUSALS = {
    "DAMAGED": "recording.damaged",
    "CUT_SHORT": "recording.cut_short",
    "NO_SOUND": "recording.no_sound",
    "GAVE_UP": "recording.gave_up",
    "NO_DECODER": "clips_lost.decoder",
    "SILENT": "recording_silent",
    "LONG": "recording_long.line",
    "LONG_NAME": "recording_long.name",
    "UNREADABLE": "recording.unreadable",
    "NOT_SAVED": "cannot_save.recording",
}


def problem_with(path: Path, reason: str) -> Problem:
    return Problem.of(REFUSALS[reason], path=path, line=LONGEST_FILE, name=LONGEST_NAME)


class Unusable(Exception):
    """A file cannot be made into a clip. `reason` is a key of `REFUSALS`."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


def prepare(source: Path, target: Path, *, is_name: bool) -> Clip:
    """Writes a trimmed, levelled WAV to `target`, or raises `Unusable` and leaves it as it was."""
    longest = LONGEST_NAME if is_name else LONGEST_LINE
    program = f"import {__name__} as preparing; preparing.decode_within_limits()"
    done = subprocess.run(
        [sys.executable, "-P", "-c", program, source, target, str(longest)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise Unusable("GAVE_UP")
    if (reason := done.stdout.decode(errors="replace").strip()) in REFUSALS:
        raise Unusable(reason)
    if not (clip := open_clip(target)):
        raise Unusable("NOT_SAVED")
    return clip


def decode_within_limits() -> None:
    """Runs as the process that `prepare` starts, and prints the reason if there is no clip."""
    give_way()
    threading.stack_size(256 * 1024)  # the watchdog's stack counts towards the memory
    faulthandler.dump_traceback_later(_TIME_LIMIT, exit=True)
    limit_memory(_MEMORY_LIMIT)
    try:
        from companion.voice.decoding import make_clip

        make_clip(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
    except ImportError:
        print("NO_DECODER")
    except Unusable as unusable:
        print(unusable.reason)
    except OSError:
        print("NOT_SAVED")
