"""Checks the clips, the synthesiser, and the family's recordings and names."""

import contextlib
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from companion.family import Household, decoded_recordings, needs_a_recording, open_recordings
from companion.problem import Problem
from companion.voice.script import Script
from companion.voice.synthesis import Pyttsx3


def check_voice(home: Household) -> Iterator[Problem]:
    library, language = home.library, home.settings.language
    script, shipped = library.scripts(language)

    def without_a_clip(each: Script) -> int:
        return sum(not library.clip(language, each.clip_name(text)) for text in each.sentences())

    if lost := without_a_clip(shipped):
        yield Problem.of("clips_lost", count=lost)
    elif script is not shipped and (unrecorded := without_a_clip(script)):
        yield Problem.of("unrecorded", count=unrecorded)
    else:
        yield Problem.of("ok", found=f"every sentence in {language} has its clip")

    with tempfile.TemporaryDirectory() as cache, contextlib.closing(Pyttsx3(Path(cache))) as voice:
        while not voice.failure and not voice.clip("Test.", script.voice.espeak, urgent=False):
            time.sleep(0.05)
    if voice.failure:
        entry = "no_synthesiser" if sys.platform == "linux" else "no_system_voice"
        yield Problem.of(entry, cause=voice.failure)
    else:
        yield Problem.of("ok", found="pyttsx3 can speak names")


def check_family(home: Household, *, holds_the_saves: bool) -> Iterator[Problem]:
    language, folder = home.settings.language, home.library.recordings[0]
    recordings = (
        contextlib.nullcontext(open_recordings(home, home.paths.recordings_cache))
        if holds_the_saves
        else decoded_recordings(home, holds_the_saves=False)
    )
    with recordings as family:
        if pending := family.pending:
            yield Problem.of("recordings_pending", count=pending)
        yield from home.problems
        if family.count:
            yield Problem.of(
                "ok", found=f"{family.count} of the recordings in {folder} can be played"
            )
        for name in home.names:
            if needs_a_recording(home, name) and not family.has(language, name.key):
                lines = home.library.own_lines
                yield Problem.of(
                    "spelled_out", name=name.text, lines=lines, language=language, folder=folder
                )
