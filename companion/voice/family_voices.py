"""Turns the family's recordings into clips, in the background, behind a cache on disk."""

import contextlib
import os
import threading
import time
from pathlib import Path
from typing import NamedTuple, Self

from companion.problem import Problem
from companion.table.loop import VOICE_PATIENCE
from companion.voice.clips import Clip, open_clip
from companion.voice.file_names import key
from companion.voice.preparing import REFUSALS, Unusable, prepare, problem_with
from companion.voice.script import digest

_METHOD = 2  # raise it when a prepared clip would change, so that the cached ones are made again
# These may go away with no change to the file, so they are remembered only until the process ends.
_TEMPORARY = ("GAVE_UP", "NO_DECODER", "NOT_SAVED", "UNREADABLE")
_REFUSAL = ".refused2"  # a new ending has every refused file judged again, and keeps the clips
# By a clip's path, and shared, since the page opens the recordings afresh for each request.
_refused: dict[Path, str] = {}
_locks: dict[Path, threading.Lock] = {}


class Recording(NamedTuple):
    """A file that stands for a name or a line. It may yet fail to decode."""

    path: Path
    is_name: bool
    changed: int
    fingerprint: str  # changes with the file

    @classmethod
    def of(cls, path: Path, *, is_name: bool) -> Self:
        facts, place = path.stat(), os.fsencode(path.absolute())
        fingerprint = digest(place, facts.st_size, facts.st_mtime_ns, is_name, _METHOD)
        return cls(path, is_name, facts.st_mtime_ns, fingerprint)


# By language ("" for all) and the `key` of a name or a line's id; the newest file comes first.
Recordings = dict[tuple[str, str], list[Recording]]


class FamilyVoices:
    """The clips of the family's recordings. One that is not decoded yet, or is bad, has none."""

    waits = False  # once it is set, a clip that is asked for is decoded there and then

    def __init__(self, recordings: Recordings, cache: Path, problems: list[Problem]) -> None:
        self._recordings = recordings
        self.cache = cache
        self._problems = problems
        self._clips: dict[Recording, Clip | None] = {}
        self._wait_until = time.monotonic() + VOICE_PATIENCE
        self._wanted = {file.fingerprint: file for files in recordings.values() for file in files}
        if recordings:
            self._read_cache()
        if self.pending:
            threading.Thread(target=self.finish, daemon=True).start()

    @property
    def pending(self) -> int:
        """How many recordings have yet to be decoded."""
        return len(self._wanted) - len(self._clips)

    @property
    def count(self) -> int:
        """How many recordings can be played."""
        return sum(bool(self._clips.get(file)) for file in self._wanted.values())

    def has(self, language: str, words: str) -> bool:
        """Whether this name or line has a recording that has not proved unusable."""
        return self._find(language, words) is not None

    def clip(self, language: str, words: str) -> Clip | None:
        while (file := self._find(language, words)) and self.waits and file not in self._clips:
            self._decode(file)
        return self._clips.get(file) if file else None

    def worth_waiting_for(self, language: str, words: str) -> bool:
        """Whether its clip is coming and the box has just started. A game is never held up."""
        coming = self.has(language, words) and not self.clip(language, words)
        return coming and time.monotonic() < self._wait_until

    def finish(self) -> None:
        """Decodes every recording that is left."""
        for recording in self._wanted.values():
            self._decode(recording)

    def _find(self, language: str, words: str) -> Recording | None:
        places = (language, key(words)), ("", key(words))
        files = (file for place in places for file in self._recordings.get(place, []))
        return next((file for file in files if self._clips.get(file, True)), None)

    def _read_cache(self) -> None:
        with contextlib.suppress(OSError):
            self.cache.mkdir(parents=True, exist_ok=True)
            for cached in self.cache.iterdir():
                if cached.stem.lstrip(".") not in self._wanted:
                    cached.unlink(missing_ok=True)
        for recording in self._wanted.values():
            if outcome := _cached(self._target(recording)):
                self._remember(recording, outcome)

    def _target(self, recording: Recording) -> Path:
        return self.cache / f"{recording.fingerprint}.wav"

    def _decode(self, recording: Recording) -> None:
        target = self._target(recording)
        with _locks.setdefault(target, threading.Lock()):
            if recording not in self._clips:
                self._remember(recording, _cached(target) or _prepared(recording, target))

    def _remember(self, recording: Recording, outcome: Clip | str) -> None:
        if isinstance(outcome, str):
            self._problems.append(problem_with(recording.path, outcome))
        self._clips[recording] = outcome if isinstance(outcome, Clip) else None
        for files in self._recordings.values():
            for spare in [file for file in files if self._clips.get(file)][1:]:
                self._clips[spare] = None
                self._problems.append(Problem.of("recording_twice", path=spare.path))


def _cached(target: Path) -> Clip | str | None:
    """The clip, or the reason for its refusal, if the recording was decoded before."""
    with contextlib.suppress(OSError, ValueError):
        if (reason := target.with_suffix(_REFUSAL).read_text("ascii")) in REFUSALS:
            return reason
    return open_clip(target) or _refused.get(target)


def _prepared(recording: Recording, target: Path) -> Clip | str:
    try:
        return prepare(recording.path, target, is_name=recording.is_name)
    except Unusable as unusable:
        _refused[target] = unusable.reason
        if unusable.reason not in _TEMPORARY:
            with contextlib.suppress(OSError):
                target.with_suffix(_REFUSAL).write_text(unusable.reason, "ascii")
        return unusable.reason
