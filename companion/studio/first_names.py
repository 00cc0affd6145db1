"""Brings the shipped clips of first names into line with their list."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from tqdm import tqdm

from companion import paths
from companion.studio import mastering
from companion.studio.kokoro import RATE, Kokoro
from companion.voice.clips import open_clip
from companion.voice.pronunciation import listed_names, name_file
from companion.voice.script import RECIPE, VoiceChoice, digest


class Take(msgspec.Struct, forbid_unknown_fields=True):
    """One way to record a name. The head of config/names/takes.toml explains the fields."""

    say: str
    speed: float
    style: int = 1  # in a longer one, the French voice more often adds a sound to a lone word
    cut: tuple[int, ...] = ()


def chosen_takes(language: str) -> dict[str, Take]:
    """By their phonemes, the names that are not simply said alone."""
    text = (paths.NAME_LISTS / "takes.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, dict[str, Take]]).get(language, {})


def record_names(language: str, voice: VoiceChoice, load_model: Callable[[], Kokoro]) -> str:
    """A file is named for its spelling, so the hash of all that shapes its sound is kept in it."""
    folder = paths.SHIPPED_NAMES / language
    folder.mkdir(parents=True, exist_ok=True)
    stale = set(folder.iterdir())
    sounds, takes, kokoro, rendered = listed_names(language), chosen_takes(language), None, 0
    for phonemes, spellings in tqdm(sounds.items(), desc=f"{language} names", unit="clip"):
        take = takes.get(phonemes, Take(f"{phonemes},", voice.speed))
        stamp = digest(
            RECIPE, voice.kokoro, take.speed, voice.pitch, take.style, take.say, *take.cut
        )
        files = [name_file(language, spelling) for spelling in spellings]
        stale -= set(files)
        current = [file for file in files if _is_stamped(file, stamp)]
        if not current:
            kokoro = kokoro or load_model()
            paced = msgspec.structs.replace(voice, speed=take.speed)
            samples = kokoro.say_phonemes(take.say, paced, style=take.style)
            if take.cut:
                start, end = (milliseconds * RATE // 1000 for milliseconds in take.cut)
                samples = samples[start:end]
            mastering.master(samples, files[0], comment=stamp)
            current, rendered = files[:1], rendered + 1
        for file in set(files) - set(current):
            file.write_bytes(current[0].read_bytes())
    for file in stale:
        file.unlink(missing_ok=True)
    return f"{rendered} rendered, {len(sounds) - rendered} kept, {len(stale)} removed"


def _is_stamped(file: Path, stamp: str) -> bool:
    return open_clip(file) is not None and stamp.encode() in file.read_bytes()
