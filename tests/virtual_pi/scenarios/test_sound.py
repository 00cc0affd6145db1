"""Real ALSA on a USB speaker, and on stand-ins for the Pi's own outputs."""

import re
import time

import numpy as np
import pytest

from companion import paths
from tests.virtual_pi.machine import SPEAKER, until
from tests.virtual_pi.recording import RATE

USB = "Audio"
BOOKWORM_ALSA = {
    "LD_LIBRARY_PATH": "/opt/bookworm-alsa/usr/lib/aarch64-linux-gnu",
    "ALSA_CONFIG_DIR": "/opt/bookworm-alsa/usr/share/alsa",
}
QEMU_GAIN = 240 / 255  # what its speaker makes of 0 dB


def decibels(pi, card):
    return [float(level) for level in re.findall(r"\[(\S+)dB\]", pi.shell(f"amixer -c {card}"))]


@pytest.fixture
def no_speaker(pi):
    pi.qemu("device_del speaker")
    assert until(lambda: USB not in pi.shell("ls /proc/asound"))
    yield
    pi.qemu(f"device_add {SPEAKER}")
    assert until(lambda: USB in pi.shell("ls /proc/asound"))
    pi.shell("udevadm settle")


@pytest.fixture
def fit(pi, undo, no_speaker):
    """Loads the stand-in cards again, with these options."""
    reload = "udevadm settle; modprobe -r pi_cards; modprobe pi_cards {}; udevadm settle"
    undo(reload.format(""))
    return lambda options: pi.shell(reload.format(options))


def settings_of(pi, card):
    listing = pi.shell(f"amixer -c {card} contents")
    return dict(re.findall(r"name='(.*)'\n.*\n +: values=(.*)", listing))


def test_a_muted_card_is_raised_to_0_db_and_the_cap_still_holds(box, pi):
    control = pi.shell(f"amixer -c {USB} scontrols").removeprefix("Simple mixer control ")
    pi.shell(f"amixer -c {USB} -- sset {control} -20dB mute")
    box.start("[audio]\nvolume = 8\nmax_volume = 4\n")
    at_volume_4 = 10 ** (-15 / 20)
    assert box.heard("box.hello") == pytest.approx(at_volume_4 * QEMU_GAIN, rel=0.1)
    assert -1 < min(decibels(pi, USB)) <= max(decibels(pi, USB)) <= 0
    assert re.search(r"ok +sound .*mixer.* dB", box.doctor())


@pytest.mark.parametrize(
    ("card", "by_hand", "changed", "shown"),
    [
        (
            "FalseRange",
            "PCM 0% mute",
            {"PCM Playback Volume": "100", "PCM Playback Switch": "on"},
            "PCM at 100%",
        ),
        ("Zero", "DAC 0dB", {}, "DAC at 0 dB"),
        ("wm8960", "Speaker -20dB", {"Speaker Playback Volume": "121"}, "Speaker at 0 dB"),
    ],
    ids=["false-range", "codec-zero", "wm8960"],
)
def test_only_the_main_level_of_a_card_changes(box, pi, fit, card, by_hand, changed, shown):
    fit(f"add={card}")
    pi.shell(f"amixer -c {card} -- sset {by_hand}")
    before = settings_of(pi, card)
    box.start()
    assert box.open_cards() == [card]
    assert re.search(rf"ok +sound .*mixer: {shown}\n", box.doctor())
    assert dict(settings_of(pi, card).items() - before.items()) == changed


def test_a_card_that_is_left_alone_stays_silent_and_the_doctor_says_so(box, pi, fit):
    fit("add=FalseRange")
    pi.shell("amixer -c FalseRange sset PCM 0%")
    box.start("[audio]\nmixer = false\n")
    assert box.open_cards() == ["FalseRange"]
    assert re.search(r"MEND +sound .*left alone: PCM at 0%", box.doctor())
    assert settings_of(pi, "FalseRange")["PCM Playback Volume"] == "0"


def test_a_waiting_box_keeps_its_speaker_awake_and_quiet(box, pi):
    def last_second():
        return np.abs(pi.recording.samples(pi.recording.end() - RATE))

    box.start()
    assert box.heard("box.hello")
    assert until(lambda: (heard := last_second()).max() < 1e-4 and (heard > 0).mean() > 0.4)


def test_the_jack_comes_down_to_0_db_even_after_alsactl(box, pi, fit):
    fit("jack=1")
    pi.shell("amixer -c Headphones sset PCM 100%")
    assert decibels(pi, "Headphones") == [4]
    box.start()
    assert box.open_cards() == ["Headphones"]
    assert decibels(pi, "Headphones") == [0]
    pi.shell("amixer -c Headphones -- sset PCM -20dB")
    assert until(lambda: decibels(pi, "Headphones") == [0], 35)


@pytest.mark.usefixtures("no_speaker")
@pytest.mark.parametrize("alsa", [{}, BOOKWORM_ALSA], ids=["trixie", "bookworm"])
def test_hdmi_plays_when_it_is_the_only_output(box, pi, alsa):
    box.start(**alsa)
    assert until(box.open_cards, 15) == ["vc4hdmi0"]
    maps = pi.call("read", f"/proc/{box.fact('MainPID')}/maps", 0)
    assert ("bookworm-alsa" in maps) == bool(alsa)
    card = "/proc/asound/vc4hdmi0/pcm0p/sub0"
    assert "IEC958" in pi.call("read", f"{card}/hw_params", 0)
    assert until(lambda: re.search(r"hw_ptr +: [1-9]", pi.call("read", f"{card}/status", 0)), 5)


@pytest.mark.usefixtures("no_speaker")
def test_loopback_is_used_only_when_named(box, pi, undo):
    undo("modprobe -r snd-aloop")
    pi.shell("modprobe snd-aloop; udevadm settle")
    box.start()
    assert until(box.open_cards, 15) == ["vc4hdmi0"]
    box.stop()
    box.start('[audio]\ndevice = "loopback"\n')
    assert until(box.open_cards, 15) == ["Loopback"]


def test_a_speaker_that_is_unplugged_and_plugged_in_speaks_again(box, pi):
    box.start()
    assert box.next("ask")
    pi.qemu("device_del speaker")
    time.sleep(3)
    pi.qemu(f"device_add {SPEAKER}")  # which empties the recording
    assert until(lambda: box.open_cards() == [USB])
    assert until(lambda: pi.recording.gain_of(paths.EFFECTS / "chime.wav"), 20)
