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

# These may pass with no change to the file, so they are not remembered.
_PASSING = (Fault.GAVE_UP, Fault.NO_DECODER, Fault.NOT_SAVED, Fault.UNREADABLE)


class FamilyVoices:
    """Until a recording is ready, and if it never is, the usual voice stands in."""

    def __init__(self, recordings: Recordings, cache: Path, problems: list[Problem]) -> None:
        self._recordings = recordings
        self.cache = cache
        self._problems = problems
        self._clips: dict[Recording, Clip | None] = {}
        self._patience_ends = time.monotonic() + VOICE_PATIENCE
        self._thread = threading.Thread(target=self._work, daemon=True)
        if recordings:
            self._thread.start()

    @property
    def count(self) -> int:
        return sum(map(bool, self._clips.values()))

    def has(self, language: str, words: str) -> bool:
        """Whether this name or line has a recording that has not proved unusable."""
        return self._find(language, words) is not None

    def clip(self, language: str, words: str) -> Clip | None:
        recording = self._find(language, words)
        return self._clips.get(recording) if recording else None

    def worth_waiting_for(self, language: str, words: str) -> bool:
        """Only as the box starts, so that a new greeting is heard and no game is held up."""
        coming = self.has(language, words) and not self.clip(language, words)
        return coming and time.monotonic() < self._patience_ends

    def finish(self) -> None:
        if self._recordings:
            self._thread.join()

    def _find(self, language: str, words: str) -> Recording | None:
        if not self._recordings:
            return None
        places = (language, key(words)), ("", key(words))
        files = (file for place in places for file in self._recordings.get(place, []))
        return next((file for file in files if self._clips.get(file, True)), None)

    def _work(self) -> None:
        wanted = {file.fingerprint: file for files in self._recordings.values() for file in files}
        with contextlib.suppress(OSError):
            self.cache.mkdir(parents=True, exist_ok=True)
            for cached in self.cache.iterdir():
                if not (recording := wanted.get(cached.name.partition(".")[0])):
                    cached.unlink(missing_ok=True)
                elif cached.suffix == ".wav" and (clip := open_clip(cached)):
                    self._clips[recording] = clip
        for recording in wanted.values():
            if recording not in self._clips:
                self._clips[recording] = self._prepare(recording)
        for files in self._recordings.values():
            for spare in [file for file in files if self._clips[file]][1:]:
                self._clips[spare] = None
                self._problems.append(Fault.TWICE.at(spare.path))

    def _prepare(self, recording: Recording) -> Clip | None:
        refusal = self.cache / f"{recording.fingerprint}.refused"
        try:
            fault = Fault[refusal.read_text("ascii")]
        except (OSError, KeyError, ValueError):
            try:
                target = refusal.with_suffix(".wav")
                return prepare(recording.path, target, is_name=recording.is_name)
            except Unusable as unusable:
                fault = unusable.fault
            if fault not in _PASSING:
                with contextlib.suppress(OSError):
                    refusal.write_text(fault.name, "ascii")
        self._problems.append(fault.at(recording.path))
        return None
