"""The clips, the synthesiser, and the family's recordings and names."""

import contextlib
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from companion.family import Household, decoded_recordings, needs_a_recording, open_recordings
from companion.problem import Kind, Problem, finding
from companion.voice.script import Script
from companion.voice.synthesis import Pyttsx3


def check_voice(home: Household) -> Iterator[Problem]:
    library, language = home.library, home.settings.language
    script, shipped = library.scripts(language)

    def without_a_clip(each: Script) -> int:
        return sum(not library.clip(language, each.clip_name(text)) for text in each.sentences())

    if lost := without_a_clip(shipped):
        yield finding(
            "MEND",
            f"{lost} clips are missing or damaged",
            "install the box again",
            kind=Kind.CLIPS_LOST,
        )
    elif script is not shipped and (unrecorded := without_a_clip(script)):
        remedy = "companion render-voice records them; until then pyttsx3 speaks them"
        yield finding(
            "note", f"{unrecorded} of your sentences have no clip", remedy, kind=Kind.UNRECORDED
        )
    else:
        yield finding("ok", f"every sentence in {language} has its clip")

    with tempfile.TemporaryDirectory() as cache, contextlib.closing(Pyttsx3(Path(cache))) as voice:
        while not voice.failure and not voice.clip("Test.", script.voice.espeak, urgent=False):
            time.sleep(0.05)
    if voice.failure:
        remedy = "sudo apt-get install espeak-ng"
        yield finding(
            "MEND", f"pyttsx3 cannot speak names: {voice.failure}", remedy, kind=Kind.NO_SYNTHESISER
        )
    else:
        yield finding("ok", "pyttsx3 can speak names")


def check_family(home: Household, *, holds_the_saves: bool) -> Iterator[Problem]:
    language, folder = home.settings.language, home.library.recordings[0]
    recordings = (
        contextlib.nullcontext(open_recordings(home, home.paths.recordings_cache))
        if holds_the_saves
        else decoded_recordings(home, holds_the_saves=False)
    )
    with recordings as family:
        if pending := family.pending:
            text = f"recordings that are still being checked: {pending}"
            yield finding("note", text, kind=Kind.RECORDINGS_PENDING)
        yield from home.problems
        if family.count:
            yield finding("ok", f"{family.count} of the recordings in {folder} can be played")
        for name in home.names:
            if needs_a_recording(home, name) and not family.has(language, name.key):
                remedy = (
                    f"spell it as it sounds under [pronounce] in {home.library.own_lines}/"
                    f"{language}.toml, or put a recording of it in {folder}"
                )
                yield finding(
                    "note",
                    f"{name.text} would be spelled out, so it is not spoken",
                    remedy,
                    kind=Kind.SPELLED_OUT,
                )
