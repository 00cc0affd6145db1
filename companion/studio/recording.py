"""Renders the clips that a script and some names lack, and removes those that they do not use."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from tqdm import tqdm

from companion.studio import mastering
from companion.studio.kokoro import Kokoro
from companion.voice.script import Script, Sentence

_CLIP_NAME = re.compile(r"[0-9a-f]{16}\.ogg")


def record(
    script: Script,
    names: Iterable[Sentence],
    folder: Path,
    covered: Collection[str],
    *,
    model: Path | None,
    voices: Path | None,
) -> str:
    """Render the clips that are neither there nor `covered` elsewhere; drop those no line needs."""
    wanted = {script.clip_name(each): each for each in (*script.sentences(), *names)}
    present = {path.name for path in folder.glob("*") if _CLIP_NAME.fullmatch(path.name)}
    missing = [name for name in wanted if name not in present and name not in covered]
    if missing:
        kokoro = Kokoro(model=model, voices=voices)
        folder.mkdir(parents=True, exist_ok=True)
        for name in tqdm(missing, desc=folder.name, unit="clip"):
            raw = kokoro.speak(script.respell(wanted[name].text), script.voice_of(wanted[name]))
            mastering.master(raw, folder / name)
    stale = present - wanted.keys()
    for name in stale:
        (folder / name).unlink()
    return f"{len(missing)} rendered, {len(present) - len(stale)} kept, {len(stale)} removed"
