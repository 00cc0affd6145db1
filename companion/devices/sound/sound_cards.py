"""ALSA's sound cards, best first. Their numbers change between boots, so names are used."""

import re
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

ASOUND = Path("/proc/asound")
# The last two are the Pi acting as a USB sound card for another computer.
_VIRTUAL_DRIVERS = (
    "loopback",
    "dummy",
    "pc-speaker",
    "pcm-test driver",
    "uac1_gadget",
    "uac2_gadget",
)


class Rank(IntEnum):
    """How likely a card is to be the speaker; lower is better."""

    NAMED = 0
    ADDED = 1  # USB or a HAT: somebody plugged it in to be heard
    JACK = 2
    HDMI = 3
    VIRTUAL = 4  # nobody can hear it, so it is used only when named


class SoundCard(NamedTuple):
    """One card that can play."""

    rank: Rank
    id: str
    name: str

    @property
    def is_usb(self) -> bool:
        return "usb" in self.name.lower()

    @property
    def devices(self) -> list[str]:
        """The ways to open it, in turn. HDMI takes only frames that an old plughw cannot make."""
        return [f"{way}:CARD={self.id}" for way in ("plughw", "sysdefault", "hdmi")]


def sound_cards(named: str) -> list[SoundCard]:
    try:
        listing = (ASOUND / "cards").read_text(errors="replace")
    except OSError:
        return []
    cards = []
    for number, card_id, name, more in re.findall(r"(?m)^ *(\d+) \[(\S+) *\]: (.*)\n(.*)", listing):
        if any((ASOUND / f"card{number}").glob("pcm*p")):  # a microphone has no playback device
            rank = _rank(f"{card_id} {name} {more}".lower(), name.partition(" - ")[0], named)
            cards.append(SoundCard(rank, card_id, name))
    return sorted(cards, key=lambda card: (card.rank, not card.is_usb, card.id))


def _rank(description: str, driver: str, named: str) -> Rank:
    if named and named.lower() in description:
        return Rank.NAMED
    if driver.lower() in _VIRTUAL_DRIVERS:
        return Rank.VIRTUAL
    if "hdmi" in description:
        return Rank.HDMI
    return Rank.JACK if "bcm2835" in description else Rank.ADDED
