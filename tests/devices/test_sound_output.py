"""Choosing a card and surviving its loss. /proc/asound is made up; the mixer is real."""

import os

import pytest

from companion.devices.sdl import pygame
from companion.devices.sound import sound_cards
from companion.devices.sound.sound_output import SoundOutput
from companion.settings.schema import Audio

CARDS = {
    "vc4hdmi0": "vc4-hdmi - vc4-hdmi-0",
    "Headphones": "bcm2835_headpho - bcm2835 Headphones",
    "sndrpihifiberry": "RPi-simple - snd_rpi_hifiberry_dac",
    "Device": "USB-Audio - USB2.0 Device",
    "Loopback": "Loopback - Loopback",
    "Dummy": "Dummy - Dummy",
    "Microphone": "USB-Audio - USB Microphone",
}


class Machine:
    def __init__(self, folder, sdl):
        self.folder, self.sdl, self.time, self.output = folder, sdl, 0, None

    def plug(self, *cards):
        listing = ""
        for number, card in enumerate(cards):
            listing += f"{number:2} [{card:<15}]: {CARDS[card]}\n{'':22}{card}\n"
            playback = self.folder / f"card{number}" / "pcm0p"
            playback.parent.mkdir(exist_ok=True)
            playback.unlink(missing_ok=True) if card == "Microphone" else playback.touch()
        (self.folder / "cards").write_text(listing)
        return self

    def playing_on(self, *, after=3, device=""):
        self.output = self.output or SoundOutput(Audio(device=device), lambda: self.time)
        for _ in range(after):
            self.output.check()
            self.time += 1
        return os.environ["AUDIODEV"].removeprefix("plughw:CARD=") if self.output.is_open else None


@pytest.fixture
def machine(tmp_path, sdl, monkeypatch):
    monkeypatch.setattr(sound_cards, "ASOUND", tmp_path)
    machine = Machine(tmp_path, sdl)
    yield machine
    machine.output.close()


@pytest.mark.parametrize(
    ("cards", "device", "chosen"),
    [
        (("vc4hdmi0", "Headphones", "Device"), "", "Device"),
        (("Microphone", "vc4hdmi0", "sndrpihifiberry"), "", "sndrpihifiberry"),
        (("vc4hdmi0", "Headphones"), "", "Headphones"),
        (("Device", "sndrpihifiberry"), "HiFiBerry", "sndrpihifiberry"),
        (("sndrpihifiberry", "vc4hdmi0", "Device"), "hdmi", "vc4hdmi0"),
        (("Loopback", "Dummy", "vc4hdmi0"), "", "vc4hdmi0"),
        (("Loopback",), "", None),
        (("Device", "Loopback"), "loop", "Loopback"),
    ],
)
def test_the_speaker_is_found_by_name_whatever_the_order(machine, cards, device, chosen):
    assert machine.plug(*cards).playing_on(device=device) == chosen


def test_a_speaker_that_appears_ten_seconds_late_takes_over(machine):
    assert machine.plug("vc4hdmi0").playing_on(after=10) == "vc4hdmi0"
    assert machine.plug("vc4hdmi0", "Device").playing_on() == "Device"


def test_an_unplugged_speaker_is_waited_for_and_not_swapped_for_an_empty_socket(machine):
    assert machine.plug("Headphones", "Device").playing_on() == "Device"
    machine.output.handle(pygame.Event(pygame.AUDIODEVICEREMOVED, which=2, iscapture=False))
    assert machine.plug("Headphones").playing_on(after=60) is None
    assert machine.plug("Device", "Headphones").playing_on() == "Device"


def test_a_named_card_is_waited_for_and_then_any_will_do(machine):
    assert machine.plug("Headphones").playing_on(device="usb", after=15) is None
    assert machine.playing_on(after=10) == "Headphones"
    assert machine.output.missed_named_card


def test_a_mixer_that_will_not_open_is_tried_again(machine, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert machine.plug("Device").playing_on(after=10) is None
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    assert machine.playing_on() == "Device"


@pytest.mark.parametrize(("seconds_refused", "chosen"), [(3, "Device"), (99, "Headphones")])
def test_a_card_is_given_time_to_become_usable(machine, monkeypatch, seconds_refused, chosen):
    open_mixer = pygame.mixer.init

    def refuse_at_first(*args, **options):
        if os.environ["AUDIODEV"].endswith("Device") and machine.time < seconds_refused:
            raise pygame.error("Permission denied")
        open_mixer(*args, **options)

    monkeypatch.setattr(pygame.mixer, "init", refuse_at_first)
    assert machine.plug("Headphones", "Device").playing_on(after=10) == chosen


def test_hdmi_is_opened_another_way_where_plughw_cannot_make_its_frames(machine, monkeypatch):
    open_mixer = pygame.mixer.init

    def as_on_bookworm(*args, **options):
        if os.environ["AUDIODEV"].startswith("plughw"):
            raise pygame.error("Couldn't find any hardware audio formats")
        open_mixer(*args, **options)

    monkeypatch.setattr(pygame.mixer, "init", as_on_bookworm)
    assert machine.plug("vc4hdmi0").playing_on(after=1) == "sysdefault:CARD=vc4hdmi0"


@pytest.mark.parametrize(
    ("driver", "mixer", "cards"),
    [("alsa", True, ["Headphones", "Device"]), ("alsa", False, []), ("pipewire", True, [])],
)
def test_each_card_has_its_mixer_set_as_it_opens_unless_it_is_not_ours(
    machine, monkeypatch, driver, mixer, cards
):
    levelled = []
    machine.output = SoundOutput(Audio(mixer=mixer), lambda: machine.time)
    monkeypatch.setattr(pygame.mixer, "get_driver", lambda: driver)
    monkeypatch.setattr("companion.devices.sound.card_mixer.set_to_full", levelled.append)
    machine.plug("Headphones").playing_on()
    machine.plug("Headphones", "Device").playing_on()
    assert levelled == cards


def test_a_usb_card_gets_the_larger_buffer(machine, monkeypatch):
    buffers, open_mixer = [], pygame.mixer.init
    monkeypatch.setattr(pygame.mixer, "init", lambda *a, **_: buffers.append(a[3]) or open_mixer())
    machine.plug("Headphones").playing_on()
    machine.plug("Headphones", "Device").playing_on()
    assert buffers == [256, 512]
