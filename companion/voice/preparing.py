"""Makes a clip of one recording, or says why it cannot.

A decoder can crash or hang on a damaged file, so it runs in a process with limited memory and time.
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

from companion.problem import Kind, Problem
from companion.table.line import Line
from companion.voice.clips import Clip, open_clip

LONGEST_FILE, LONGEST_NAME = 20, 3  # seconds; a name's is after trimming
LONGEST_LINE = LONGEST_FILE + 1  # a camera's clock still shows 20 s
_TIME_LIMIT = 60  # seconds
_MEMORY_LIMIT = 200_000_000  # bytes


def refusal(cause: str, mend: str, kind: Kind = Kind.RECORDING) -> Problem:
    """The problem of a recording that is not used. `about` puts the file's path before it."""
    return Problem(cause, (Line("notice.recording"),), kind, mend)


def about(path: Path, problem: Problem) -> Problem:
    return problem._replace(message=f"{path} {problem.message}")


# By the names that the decoder's process prints, the cache stores and the page has words for.
REFUSALS = {
    "DAMAGED": refusal("is damaged, or is not a recording", "copy it again, or record it again"),
    "CUT_SHORT": refusal("is damaged: it is cut short", "copy it again"),
    "NO_SOUND": refusal(
        "has no sound that the box can play", "use a recording, or a video with sound"
    ),
    "GAVE_UP": refusal(
        "could not be decoded in the time and memory allowed", "export it again as WAV or MP3"
    ),
    "NO_DECODER": refusal(
        "cannot be decoded, since PyAV does not load", "install the box again", Kind.CLIPS_LOST
    ),
    "SILENT": refusal("is silent", "record it again", Kind.RECORDING_SILENT),
    "LONG": refusal(f"is longer than {LONGEST_FILE} s", "shorten it", Kind.RECORDING_LONG),
    "LONG_NAME": refusal(
        f"is longer than the {LONGEST_NAME} s allowed for a name",
        "record the name alone",
        Kind.RECORDING_LONG,
    ),
    "UNREADABLE": refusal("cannot be read", "check its permissions"),
    "NOT_SAVED": refusal(
        "cannot be prepared", "free some space where the saves are kept", Kind.CANNOT_SAVE
    ),
}


class Unusable(Exception):
    """A file cannot be made into a clip. `reason` is the name of its problem in `REFUSALS`."""

    def __init__(self, reason: str) -> None:
        super().__init__(REFUSALS[reason])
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
    import resource

    os.nice(10)  # the beat of a deal comes first
    signal.alarm(_TIME_LIMIT)
    resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_LIMIT, _MEMORY_LIMIT))
    try:
        from companion.voice.decoding import make_clip

        make_clip(Path(sys.argv[1]), Path(sys.argv[2]), float(sys.argv[3]))
    except ImportError:
        print("NO_DECODER")
    except Unusable as unusable:
        print(unusable.reason)
    except OSError:
        print("NOT_SAVED")
