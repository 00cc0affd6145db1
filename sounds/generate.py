"""Makes every effect and the thinking music, from sines and noise: `python sounds/generate.py`.

The peaks of all that can sound together, the voice included, add up to less than full scale.
"""

import array
import functools
import math
import sys
import wave
from collections.abc import Iterable, Sequence
from pathlib import Path
from random import Random

RATE = 48_000
BUTTON_PEAK, EFFECT_PEAK, MUSIC_PEAK = 0.15, 0.22, 0.06
Samples = list[float]
# A timbre is a list of (multiple of the pitch, strength).
MARIMBA = ((1, 1.0), (4, 0.25), (9.2, 0.04))
BELL = ((1, 1.0), (2, 0.4), (3.01, 0.15), (4.2, 0.08))
BRASS = tuple((n, 1 / n**1.1) for n in range(1, 9))
REED = tuple((n, 1 / n) for n in (1, 3, 5, 7))
C3, C4, C5 = 48, 60, 72


@functools.cache
def tone(
    note: float, seconds: float, timbre: Sequence[tuple[float, float]], decay: float
) -> Samples:
    """A MIDI note. It starts within a millisecond, so that a press is heard at once."""
    angular_speed = 2 * math.pi * 440 * 2 ** ((note - 69) / 12)
    return [
        min(t / 0.001, 1, (seconds - t) / 0.03)
        * sum(
            strength * math.exp(-t * decay * multiple**0.5) * math.sin(angular_speed * multiple * t)
            for multiple, strength in timbre
        )
        for t in (n / RATE for n in range(int(seconds * RATE)))
    ]


def hit(seed: int, pitch: float, seconds: float, rattle: float) -> Samples:
    """A percussive sound: a sine at `pitch` hertz, with `rattle` times as much noise."""
    noise = Random(seed)
    return [
        math.exp(-7 * t / seconds)
        * (math.sin(2 * math.pi * pitch * t) + rattle * noise.uniform(-1, 1))
        for t in (n / RATE for n in range(int(seconds * RATE)))
    ]


def mix(parts: Iterable[tuple[float, float, Samples]]) -> Samples:
    """Add sounds together. Each part is (start in seconds, gain, samples)."""
    out: Samples = []
    for start, gain, samples in parts:
        first = int(start * RATE)
        out += [0.0] * (first + len(samples) - len(out))
        for n, sample in enumerate(samples, start=first):
            out[n] += gain * sample
    return out


def tune(notes: str, beat: float, timbre: Sequence[tuple[float, float]], decay: float) -> Samples:
    """Play notes in turn. `0+4:3` is a chord, in semitones above middle C, held for 3 beats."""
    parts, start = [], 0.0
    for word in notes.split():
        chord, _, beats = word.partition(":")
        seconds = float(beats or 1) * beat
        parts += [(start, 1.0, tone(C4 + int(n), seconds, timbre, decay)) for n in chord.split("+")]
        start += seconds
    return mix(parts)


def thinking(beat: float, key: int) -> Samples:
    """Four bars of thinking music. The last notes ring on into the first, so it loops cleanly."""
    bass = (9, 16, 9, 16, 5, 12, 5, 12, 2, 9, 2, 9, 4, 11, 4, 8)
    melody = {
        1: 0,
        3: 4,
        5: 2,
        6: 0,
        9: -3,
        11: 0,
        14: 5,
        17: 2,
        19: 5,
        21: 4,
        22: 2,
        25: -1,
        29: 4,
    }
    played = mix(
        [
            (2 * n * beat, 1.0, tone(C3 + key + note, 0.55, MARIMBA, 7))
            for n, note in enumerate(bass)
        ]
        + [(n * beat, 0.5, tone(C5 + key + note, 1.2, BELL, 5)) for n, note in melody.items()]
    )
    length = round(2 * len(bass) * beat * RATE)
    return mix([(0, 1, played[:length]), (0, 1, played[length:])])


def music() -> dict[str, Samples]:
    """The same tune, faster and higher as a game nears its end."""
    return {
        "thinking": thinking(0.3, 0),
        "closing-in": thinking(0.22, 2),
        "last-chance": thinking(0.15, 5),
    }


def glide(start: float, end: float, seconds: float) -> Samples:
    """A whistle that slides from one pitch to another, in hertz."""
    return [
        math.sin(math.pi * t / seconds)
        * math.sin(2 * math.pi * t * (start + (end - start) * t / seconds / 2))
        for t in (n / RATE for n in range(int(seconds * RATE)))
    ]


def buttons() -> dict[str, Samples]:
    scale = {"red": 0, "yellow": 4, "green": 7, "blue": 9, "white": 12}
    return {
        **{name: tone(C5 + step, 0.28, MARIMBA, 9) for name, step in scale.items()},
        "menu": tune("14 7:2", 0.08, MARIMBA, 10),
        "secret": tune("17+22 17+22:2", 0.06, MARIMBA, 22),
        "not-now": tone(C4 - 2, 0.13, MARIMBA, 26),
    }


def effects() -> dict[str, Samples]:
    bounces = (0, 0.045, 0.08, 0.14, 0.18, 0.25, 0.29, 0.37, 0.42)
    roll = [(n * 0.04, 0.25 + n / 50, hit(n, 190, 0.09, 1.3)) for n in range(26)]
    return {
        "chime": mix(
            (0.12 * n, 1, tone(C5 + s, 0.6, BELL, 5)) for n, s in enumerate((0, 4, 7, 12))
        ),
        "tick": hit(0, 1900, 0.05, 0.3),
        "dice": mix(
            (t, 1 - t, hit(n, 900 + n * 370 % 800, 0.05, 0.7)) for n, t in enumerate(bounces)
        ),
        "drum-roll": mix([*roll, (1.05, 1.2, hit(99, 140, 0.25, 1.0))]),
        "fanfare": tune("4+7 7+12 12+16 16+19:2 12+16 14+17 12+16+19+24:7", 0.125, BRASS, 1.2),
        "sneaky-fanfare": tune("-3 0 4 3:2 4 8 9+12+16:6", 0.135, REED, 2.5),
        "munch": mix((0.13 * n, 1, hit(n, 260 - 30 * n, 0.12, 2.2)) for n in range(3)),
        "spit": mix([(0, 1, hit(7, 120, 0.08, 3.0)), (0.05, 1.5, glide(900, 220, 0.28))]),
        "town": mix(
            [(0.45 * n, 1, tone(C4 + note, 1.3, BELL, 2.5)) for n, note in enumerate((4, 0, 2, -5))]
            + [(0.11 * n, 0.25, hit(n, 500 + 200 * (n % 2), 0.06, 0.4)) for n in range(14)]
        ),
        "garden": mix(
            (start, 1 - start / 3, glide(low, low * rise, 0.08))
            for first, low, rise in ((0, 2600, 1.4), (0.5, 3900, 0.7), (1.05, 2900, 1.3))
            for start in (first, first + 0.11, first + 0.22)
        ),
        "envelope": mix(
            [(0.02 * n, 0.3, hit(n, 3000, 0.03, 4)) for n in range(10)]
            + [(0.25 + 0.07 * n, 1, tone(C5 + 12 + 2 * n, 0.4, BELL, 8)) for n in range(6)]
        ),
        "getaway": tune("12 11 10 9 7 5 4 2 0:2 -5:2 0:4", 0.085, REED, 4),
    }


def write_all(folder: Path) -> None:
    groups = (
        (buttons(), BUTTON_PEAK),
        (effects(), EFFECT_PEAK),
        (music(), MUSIC_PEAK),
    )
    for sounds, peak in groups:
        for name, samples in sounds.items():
            gain = (peak / 2 if name == "not-now" else peak) * 32767 / max(map(abs, samples))
            with wave.open(str(folder / f"{name}.wav"), "wb") as file:
                file.setparams((1, 2, RATE, 0, "NONE", ""))
                file.writeframes(array.array("h", (round(s * gain) for s in samples)).tobytes())


if __name__ == "__main__":
    write_all(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("effects"))
