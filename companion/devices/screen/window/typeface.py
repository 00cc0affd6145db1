"""Comfortaa, which has Latin, Greek and Cyrillic letters."""

import functools
import itertools
import unicodedata
from pathlib import Path

from companion.devices.sdl import pygame

MISSING = "…"
_FILE = Path(__file__).with_name("font") / "Comfortaa-Bold.ttf"


def font(size: float) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(_FILE, max(round(size), 1))


def wrapped(text: str, size: float, width: float) -> list[str]:
    face, (first, *rest) = font(size), legible(text).split(" ")
    lines = [first]
    for word in rest:
        if face.size(f"{lines[-1]} {word}")[0] <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def legible(text: str) -> str:
    """The text with `MISSING` for letters that the typeface lacks, and without such symbols."""
    runs = itertools.groupby(unicodedata.normalize("NFC", text), _has)
    kept = ("".join(run) if has else MISSING * any(map(str.isalpha, run)) for has, run in runs)
    return "".join(kept).strip()


@functools.cache
def _has(character: str) -> bool:
    """SDL does not say that a glyph is missing. It gives the measures of the stand-in box."""
    own, stand_in = font(200).metrics(character + "\U0010fffd")
    return own != stand_in
