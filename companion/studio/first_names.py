"""Brings the shipped clips of first names into line with their list."""

from collections.abc import Callable
from pathlib import Path

from tqdm import tqdm

from companion import paths
from companion.studio import mastering
from companion.studio.kokoro import Kokoro
from companion.voice.clips import open_clip
from companion.voice.pronunciation import listed_names, name_file
from companion.voice.script import RECIPE, VoiceChoice, digest

_CALL = "{},"  # a name is a call, and the sentence goes on after it
_STYLE = 1  # in a longer one, the French voice puts a stray sound before a lone word


def record_names(language: str, voice: VoiceChoice, load_model: Callable[[], Kokoro]) -> str:
    """A file is named for its spelling, so the hash of all that shapes its sound is kept in it."""
    folder = paths.SHIPPED_NAMES / language
    folder.mkdir(parents=True, exist_ok=True)
    stale = set(folder.iterdir())
    sounds, kokoro, rendered = listed_names(language), None, 0
    for phonemes, spellings in tqdm(sounds.items(), desc=f"{language} names", unit="clip"):
        call = _CALL.format(phonemes)
        stamp = digest(RECIPE, voice.kokoro, voice.speed, voice.pitch, _STYLE, call)
        files = [name_file(language, spelling) for spelling in spellings]
        stale -= set(files)
        current = [file for file in files if _is_stamped(file, stamp)]
        if not current:
            kokoro = kokoro or load_model()
            samples = kokoro.say_phonemes(call, voice, style=_STYLE)
            mastering.master(samples, files[0], comment=stamp)
            current, rendered = files[:1], rendered + 1
        for file in set(files) - set(current):
            file.write_bytes(current[0].read_bytes())
    for file in stale:
        file.unlink(missing_ok=True)
    return f"{rendered} rendered, {len(sounds) - rendered} kept, {len(stale)} removed"


def _is_stamped(file: Path, stamp: str) -> bool:
    return open_clip(file) is not None and stamp.encode() in file.read_bytes()
