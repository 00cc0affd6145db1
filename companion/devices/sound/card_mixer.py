"""A sound card's main playback level, which starts at -20 dB or muted. It is set with amixer.

No other control is touched: only the card's maker knows what its switches and routes do.
"""

import re
import subprocess
import threading
from typing import NamedTuple

# The usual names of a playback level. The first that a card has is its main one.
_LEVELS = ("Master", "Speaker", "PCM", "Digital", "DAC", "Playback", "Headphone", "Lineout")
# These feed an input to the speaker, so raising them would add hiss or feedback.
_INPUTS = re.compile(
    r"\b(mic|line(?! ?out)|aux|cd|capture|input|adc|sidetone|loopback|monitor|bypass|beep|boost)",
    re.IGNORECASE,
)
# Some USB speakers go from silence to full in what they call less than 1 dB.
_LEAST_TRUE_RANGE = 6
# A card may have no step at 0 dB. Raising the step just below it would overshoot at every look.
_TOO_QUIET = -1
# udev runs alsactl a moment after a card appears, which may undo the first setting.
_AGAIN_AFTER = (3, 7, 20)


class MixerError(Exception):
    """The mixer cannot be read; the message says why."""


class Control(NamedTuple):
    """One playback level, with its mute."""

    name: str
    number: str  # a card may have several of one name
    percents: tuple[int, ...]  # of each channel; none for a bare mute
    decibels: tuple[float, ...]  # none if the card does not tell, or its range is false
    muted: bool

    def __str__(self) -> str:
        levels = [f"{each:g} dB" for each in self.decibels] or [f"{n}%" for n in self.percents]
        level = f" at {' and '.join(dict.fromkeys(levels))}" if levels else ""
        return f"{self.name}{level}{', muted' if self.muted else ''}"

    @property
    def silent(self) -> bool:
        return self.muted or (self.at_bottom and min(self.decibels, default=-1) < 0)

    @property
    def at_bottom(self) -> bool:
        return set(self.percents) == {0}

    @property
    def too_loud(self) -> bool:
        return any(level > 0 for level in self.decibels)

    @property
    def too_quiet(self) -> bool:
        below_top = any(percent < 100 for percent in self.percents)
        return below_top and min(self.decibels, default=_TOO_QUIET) <= _TOO_QUIET


class Levels(NamedTuple):
    """A card's playback levels."""

    main: list[Control]
    others: list[Control]


def levels(card: str) -> Levels:
    elements, found = _amixer(card, "contents"), []
    for name, number, block in re.findall(
        r"(?m)^Simple mixer control '(.*)',(\d+)\n((?: .*\n?)*)", _amixer(card, "scontents")
    ):
        if name in _LEVELS or (" pvolume" in block and not _INPUTS.search(name)):
            channels = re.findall(r"(?m)^  (?!Limits)[\w ]+: (?:Playback )?((?:-?\d|\[).*)$", block)
            playback = " ".join(channel.partition("Capture")[0] for channel in channels)
            percents = tuple(map(int, re.findall(r"\[(\d+)%\]", playback)))
            decibels = tuple(map(float, re.findall(r"\[(-?[\d.]+)dB\]", playback)))
            if _has_false_range(elements, name, number):
                decibels = ()
            if playback:
                found.append(Control(name, number, percents, decibels, "[off]" in playback))
    main = _main_name([each for each in found if each.percents] or found)
    return Levels([c for c in found if c.name == main], [c for c in found if c.name != main])


def set_to_full(card: str) -> None:
    """Unmute at 0 dB or just below, since the jack distorts above it. With no true dB, the top."""
    wrong = [each for each in levels(card).main if each.muted or each.too_loud or each.too_quiet]
    for control in wrong:
        level = ["0dB" if control.decibels else "100%"] if control.percents else []
        _set(card, control, *level, *(["unmute"] if control.muted else []))
    for control in levels(card).main if wrong else []:
        if control.too_loud:
            _set(card, control, "1-")


def keep_at_full(card: str, until: threading.Event) -> None:
    """For a thread: set the mixer a few more times, unless the card is closed first."""
    for seconds in _AGAIN_AFTER:
        if until.wait(seconds):
            return
        try:
            set_to_full(card)
        except MixerError:
            return


def _main_name(controls: list[Control]) -> str | None:
    names = {control.name for control in controls}
    if len(names) == 1:  # a USB speaker may name its only level after itself
        return names.pop()
    return next((name for name in _LEVELS if name in names), None)


def _has_false_range(elements: str, name: str, number: str) -> bool:
    index = "" if number == "0" else f",index={number}"
    heading = rf"name='{re.escape(name)}(?: Playback)? Volume'{index}\n"
    element = "".join(re.findall(rf"{heading}((?: .*\n?)*)", elements))
    if ends := re.search(r"\| dB\w+-min=(\S+)dB,max=(\S+)dB", element):
        return float(ends[2]) - float(ends[1]) < _LEAST_TRUE_RANGE
    if steps := re.search(r"(?s)min=(-?\d+),max=(-?\d+),.*\| dBscale-\S*step=(\S+)dB", element):
        return (int(steps[2]) - int(steps[1])) * float(steps[3]) < _LEAST_TRUE_RANGE
    return False


def _set(card: str, control: Control, *words: str) -> None:
    _amixer(card, "-q", "sset", f"{control.name},{control.number}", "playback", *words)


def _amixer(card: str, *words: str) -> str:
    command = ["amixer", "-D", f"hw:CARD={card}", *words]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=5)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MixerError(error) from error
    if done.returncode:
        raise MixerError(" ".join(done.stderr.split()))
    return done.stdout
