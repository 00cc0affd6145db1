"""A sound card's own mixer, which starts at -20 dB or muted. It is set with alsa-utils' amixer."""

import re
import subprocess
import threading
from typing import NamedTuple

# These feed an input to the speaker, so raising them would add hiss or feedback.
_NOT_FOR_SPEECH = re.compile(
    r"\b(mic|line(?! ?out)|aux|cd|capture|input|adc|sidetone|loopback|monitor|bypass|beep|boost)",
    re.IGNORECASE,
)
# udev runs alsactl a moment after a card appears, which may undo the first setting.
_AGAIN_AFTER = (3, 7, 20)


class MixerError(Exception):
    """The mixer cannot be read; the message says why."""


class Control(NamedTuple):
    """One playback volume or switch."""

    name: str  # with its index, as amixer takes it
    decibels: tuple[float, ...]  # of each channel; none if the card does not tell
    muted: bool
    at_top: bool

    def __str__(self) -> str:
        level = f" at {max(self.decibels):g} dB" if self.decibels else ""
        return f"{self.name.removesuffix(',0')}{level}{', muted' if self.muted else ''}"

    @property
    def too_loud(self) -> bool:
        return any(level > 0 for level in self.decibels)

    @property
    def too_quiet(self) -> bool:
        return not self.at_top and any(level < 0 for level in self.decibels)


def controls(card: str) -> list[Control]:
    found = []
    for block in _amixer(card, "scontents").split("Simple mixer control ")[1:]:
        name = block.partition("\n")[0].replace("'", "")
        channels = re.findall(r"(?m)^  (?!Limits)[\w ]+: (?:Playback )?((?:-?\d|\[).*)$", block)
        playback = " ".join(channel.partition("Capture")[0] for channel in channels)
        if re.search(r"Capabilities:.*\b(p?volume|pswitch)\b", block):
            decibels = tuple(map(float, re.findall(r"\[(-?[\d.]+)dB\]", playback)))
            at_top = set(re.findall(r"\[(\d+)%\]", playback)) == {"100"}
            found.append(Control(name, decibels, "[off]" in playback, at_top))
    return [control for control in found if not _NOT_FOR_SPEECH.search(control.name)]


def set_to_full(card: str) -> None:
    """Unmute at 0 dB, or at the nearest step below: above it, the jack distorts."""
    wrong = [each for each in controls(card) if each.muted or each.too_loud or each.too_quiet]
    for control in wrong:
        level = ["0dB"] if control.decibels else []
        unmute = ["unmute"] if control.muted else []
        _amixer(card, "-q", "sset", control.name, "playback", *level, *unmute)
    for control in controls(card) if wrong else []:
        if control.too_loud:
            _amixer(card, "-q", "sset", control.name, "playback", "1-")


def keep_at_full(card: str, until: threading.Event) -> None:
    """For a thread: set the mixer a few more times, unless the card is closed first."""
    for seconds in _AGAIN_AFTER:
        if until.wait(seconds):
            return
        try:
            set_to_full(card)
        except MixerError:
            return


def _amixer(card: str, *words: str) -> str:
    command = ["amixer", "-D", f"hw:CARD={card}", *words]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=5)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise MixerError(error) from error
    if done.returncode:
        raise MixerError(" ".join(done.stderr.split()))
    return done.stdout
