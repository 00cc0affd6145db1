"""Turns the family's recordings into clips, in the background, behind a cache on disk."""

import contextlib
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from pathlib import Path

from companion.problem import Problem
from companion.table.loop import VOICE_PATIENCE
from companion.voice.clips import Clip, open_clip
from companion.voice.recordings import Fault, Recording, key


class FamilyVoices:
    """Until a recording is ready, and if it never is, the usual voice stands in."""

    def __init__(
        self, recordings: Mapping[tuple[str, str], Recording], cache: Path, problems: list[Problem]
    ) -> None:
        self._recordings = recordings
        self._cache = cache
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
        recording = self._find(language, words)
        return bool(recording and self._clips.get(recording, True))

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
        wanted = key(words)
        return self._recordings.get((language, wanted)) or self._recordings.get(("", wanted))

    def _work(self) -> None:
        wanted = {each.clip_name: each for each in self._recordings.values()}
        with contextlib.suppress(OSError):
            self._cache.mkdir(parents=True, exist_ok=True)
            for file in self._cache.iterdir():
                if file.name not in wanted:
                    file.unlink()
                elif clip := open_clip(file):
                    self._clips[wanted[file.name]] = clip
        for recording in wanted.values():
            if recording not in self._clips:
                self._clips[recording] = self._level(recording)

    def _level(self, recording: Recording) -> Clip | None:
        target = self._cache / recording.clip_name
        levelling = [sys.executable, "-P", "-m", "companion.voice.levelling"]
        fault = subprocess.run(
            [*levelling, recording.path, target, str(recording.longest)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=False,
        ).stdout.decode(errors="replace")
        if not (clip := open_clip(target)):
            cause = Fault.__members__.get(fault.strip(), Fault.DAMAGED)
            self._problems.append(cause.at(recording.path))
        return clip
