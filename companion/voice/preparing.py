"""Makes a clip of one recording, in a process whose memory and time are limited."""

import subprocess
import sys
from pathlib import Path

from companion.voice.clips import Clip, open_clip
from companion.voice.recordings import LONGEST_LINE, LONGEST_NAME, Fault, Unusable


def prepare(source: Path, target: Path, *, is_name: bool) -> Clip:
    """Writes a trimmed, levelled WAV to `target`, or raises `Unusable` and leaves it as it was."""
    longest = LONGEST_NAME if is_name else LONGEST_LINE
    done = subprocess.run(
        [sys.executable, "-P", "-m", "companion.voice.levelling", source, target, str(longest)],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=False,
    )
    if done.returncode:
        raise Unusable(Fault.GAVE_UP)
    if fault := Fault.__members__.get(done.stdout.decode(errors="replace").strip()):
        raise Unusable(fault)
    if not (clip := open_clip(target)):
        raise Unusable(Fault.NOT_SAVED)
    return clip
