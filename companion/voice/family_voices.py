"""Turns the family's recordings into clips, in the background, behind a cache on disk."""

import contextlib
import threading
import time
from pathlib import Path

from companion.problem import Problem
from companion.table.loop import VOICE_PATIENCE
from companion.voice.clips import Clip, open_clip
from companion.voice.file_names import key
from companion.voice.preparing import prepare
from companion.voice.recordings import Fault, Recording, Recordings, Unusable

# These may pass with no change to the file, so they are remembered only until the process ends.
_PASSING = (Fault.GAVE_UP, Fault.NO_DECODER, Fault.NOT_SAVED, Fault.UNREADABLE)
_REFUSAL = ".refused2"  # a new ending has every refused file judged again, and keeps the clips
# By a clip's path, and shared, since the page opens the recordings afresh for each request.
_faults: dict[Path, Fault] = {}
_locks: dict[Path, threading.Lock] = {}


class FamilyVoices:
    """Until a recording is ready, and if it never is, the usual voice stands in."""

    waits = False  # once it is set, a clip that is asked for is decoded there and then

    def __init__(self, recordings: Recordings, cache: Path, problems: list[Problem]) -> None:
        self._recordings = recordings
        self.cache = cache
        self._problems = problems
        self._clips: dict[Recording, Clip | None] = {}
        self._patience_ends = time.monotonic() + VOICE_PATIENCE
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
        return sum(bool(self._clips.get(file)) for file in self._wanted.values())

    def has(self, language: str, words: str) -> bool:
        """Whether this name or line has a recording that has not proved unusable."""
        return self._find(language, words) is not None

    def clip(self, language: str, words: str) -> Clip | None:
        while (file := self._find(language, words)) and self.waits and file not in self._clips:
            self._decode(file)
        return self._clips.get(file) if file else None

    def worth_waiting_for(self, language: str, words: str) -> bool:
        """Only as the box starts, so that a new greeting is heard and no game is held up."""
        coming = self.has(language, words) and not self.clip(language, words)
        return coming and time.monotonic() < self._patience_ends

    def finish(self) -> None:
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
            if outcome := _known(self._target(recording)):
                self._note(recording, outcome)

    def _target(self, recording: Recording) -> Path:
        return self.cache / f"{recording.fingerprint}.wav"

    def _decode(self, recording: Recording) -> None:
        target = self._target(recording)
        with _locks.setdefault(target, threading.Lock()):
            if recording not in self._clips:
                self._note(recording, _known(target) or _prepared(recording, target))

    def _note(self, recording: Recording, outcome: Clip | Fault) -> None:
        if isinstance(outcome, Fault):
            self._problems.append(outcome.at(recording.path))
        self._clips[recording] = outcome if isinstance(outcome, Clip) else None
        for files in self._recordings.values():
            for spare in [file for file in files if self._clips.get(file)][1:]:
                self._clips[spare] = None
                self._problems.append(Fault.TWICE.at(spare.path))


def _known(target: Path) -> Clip | Fault | None:
    try:
        return Fault[target.with_suffix(_REFUSAL).read_text("ascii")]
    except (OSError, KeyError, ValueError):
        return open_clip(target) or _faults.get(target)


def _prepared(recording: Recording, target: Path) -> Clip | Fault:
    try:
        return prepare(recording.path, target, is_name=recording.is_name)
    except Unusable as unusable:
        _faults[target] = unusable.fault
        if unusable.fault not in _PASSING:
            with contextlib.suppress(OSError):
                target.with_suffix(_REFUSAL).write_text(unusable.fault.name, "ascii")
        return unusable.fault
