"""Synthesises words that have no clip, with pyttsx3 in a worker process and a cache on disk."""

import contextlib
import logging
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple

import msgspec

from companion.table.loop import VOICE_PATIENCE
from companion.voice.clips import Clip, open_clip
from companion.voice.script import digest

CACHE_BYTES = 64 * 1024 * 1024
TIMEOUT = 60.0  # for one phrase, with the worker's start on a busy Pi; play does not wait for it
_FAILURES_IN_A_ROW = 3
_IDLE_SECONDS = 120.0  # how long the worker stays after speech that somebody waited for

log = logging.getLogger(__name__)


class _Job(NamedTuple):
    """One phrase for the worker."""

    text: str
    voice: str

    @property
    def file_name(self) -> str:
        return digest(self.voice, self.text) + ".wav"


class Pyttsx3:
    """The real `Synthesiser`. It never blocks, and starts its worker only when there is work."""

    def __init__(self, cache: Path) -> None:
        self.failure: str | None = None
        self._cache = cache
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._jobs: deque[_Job] = deque()
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None
        self._worker: subprocess.Popen[bytes] | None = None
        self._job_began: float | None = None
        self._failures = 0
        self._idle_seconds = 0.0
        self._closed = False

    @property
    def responsive(self) -> bool:
        began = self._job_began
        return not self._failures and (not began or time.monotonic() < began + VOICE_PATIENCE)

    def clip(self, text: str, voice: str, *, urgent: bool) -> Clip | None:
        job = _Job(text, voice)
        if clip := open_clip(self._cache / job.file_name):
            return clip
        with self._changed:
            if self._failures >= _FAILURES_IN_A_ROW:
                return None
            if urgent:
                self._idle_seconds = _IDLE_SECONDS
                with contextlib.suppress(ValueError):
                    self._jobs.remove(job)
                self._jobs.appendleft(job)
            elif job not in self._jobs:
                self._jobs.append(job)
            if not self._thread:
                self._thread = threading.Thread(target=self._work, daemon=True)
                self._thread.start()
            self._changed.notify()
        return None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
            if self._worker:
                self._worker.kill()
        if self._thread:
            self._thread.join(timeout=0.3)
        if self._scratch:
            self._scratch.cleanup()

    def _work(self) -> None:
        _trim_cache(self._cache)
        while job := self._next_job():
            self._job_began = time.monotonic()
            try:
                if not open_clip(self._cache / job.file_name):
                    self._render(job)
                self._failures = 0
            except OSError as error:
                self._stop_worker()
                self._note_failure(str(error))
            self._job_began = None
        self._stop_worker()

    def _next_job(self) -> _Job | None:
        with self._changed:
            if not self._changed.wait_for(lambda: self._jobs or self._closed, self._idle_seconds):
                self._stop_worker()
                self._changed.wait_for(lambda: self._jobs or self._closed)
            if self._closed or self._failures >= _FAILURES_IN_A_ROW:
                return None
            return self._jobs.popleft()

    def _render(self, job: _Job) -> None:
        self._ensure_writable_cache()
        with self._changed:
            if self._closed:
                return
            worker = self._worker = self._worker or subprocess.Popen(
                [sys.executable, "-P", str(Path(__file__).with_name("worker.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                bufsize=0,
                start_new_session=True,  # Ctrl-C is for the box, which then closes the worker
            )
        assert worker.stdin and worker.stdout  # noqa: PT018
        worker.stdin.write(msgspec.json.encode([*job, str(self._cache / job.file_name)]) + b"\n")
        deadline = time.monotonic() + TIMEOUT
        watchdog = threading.Timer(TIMEOUT, worker.kill)
        watchdog.daemon = True
        watchdog.start()
        reply = worker.stdout.readline().decode(errors="replace").strip()
        watchdog.cancel()
        if reply != "done":
            is_late = time.monotonic() >= deadline
            raise OSError(reply or ("it does not answer" if is_late else "it stopped"))

    def _ensure_writable_cache(self) -> None:
        """Changes to a temporary folder if the cache is full or read-only."""
        try:
            self._cache.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=self._cache, buffering=0) as probe:
                probe.write(b"\0")
        except OSError:
            self._scratch = self._scratch or tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
            self._cache = Path(self._scratch.name)

    def _stop_worker(self) -> None:
        worker, self._worker = self._worker, None
        if worker:
            with worker:
                worker.kill()

    def _note_failure(self, cause: str) -> None:
        if self._closed:  # which killed the worker
            return
        if not self.failure:
            log.warning("pyttsx3 cannot speak (%s); using the recorded voice alone", cause)
        self.failure = cause
        self._failures += 1


def _trim_cache(cache: Path) -> None:
    with contextlib.suppress(OSError):
        files = sorted(os.scandir(cache), key=lambda file: file.stat().st_mtime, reverse=True)
        total = 0
        for file in files:
            total += file.stat().st_size
            if total > CACHE_BYTES:
                Path(file).unlink()
