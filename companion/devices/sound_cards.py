"""ALSA's sound cards, best first. Their numbers change between boots, so names are used."""

import re
from enum import IntEnum
from pathlib import Path
from typing import NamedTuple

ASOUND = Path("/proc/asound")


class Rank(IntEnum):
    NAMED = 0
    ADDED = 1  # USB or a HAT: somebody plugged it in to be heard
    JACK = 2
    HDMI = 3


class SoundCard(NamedTuple):
    rank: Rank
    id: str
    name: str

    @property
    def device(self) -> str:
        return f"plughw:CARD={self.id}"


def sound_cards(named: str) -> list[SoundCard]:
    try:
        listing = (ASOUND / "cards").read_text(errors="replace")
    except OSError:
        return []
    cards = []
    for number, card_id, name, more in re.findall(r"(?m)^ *(\d+) \[(\S+) *\]: (.*)\n(.*)", listing):
        if any((ASOUND / f"card{number}").glob("pcm*p")):  # a microphone has no playback device
            cards.append(SoundCard(_rank(f"{card_id} {name} {more}".lower(), named), card_id, name))
    return sorted(cards, key=lambda card: (card.rank, "usb" not in card.name.lower(), card.id))


def _rank(description: str, named: str) -> Rank:
    if named and named.lower() in description:
        return Rank.NAMED
    if "hdmi" in description:
        return Rank.HDMI
    return Rank.JACK if "bcm2835" in description else Rank.ADDED
