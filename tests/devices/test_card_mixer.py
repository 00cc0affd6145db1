"""amixer is a stand-in that prints as the real one does. `make virtual-pi` has real cards."""

import threading

import pytest

from companion.devices.sound import card_mixer


def control(name, reading, capabilities="pvolume pswitch"):
    return (
        f"Simple mixer control '{name}',0\n  Capabilities: {capabilities}\n"
        "  Playback channels: Front Left - Front Right\n  Limits: Playback -10239 - 400\n  Mono:\n"
        f"  Front Left: {reading}\n  Front Right: {reading}\n"
    )


@pytest.fixture
def card(monkeypatch):
    def make(before, after=""):
        listings, orders = [before, after], []

        def amixer(_, *words):
            if words == ("scontents",):
                return listings.pop(0) if listings else before
            orders.append(" ".join(words[2:]))
            return ""

        monkeypatch.setattr(card_mixer, "_amixer", amixer)
        return orders

    return make


@pytest.mark.parametrize(
    ("listing", "order"),
    [
        (control("PCM", "Playback -2000 [77%] [-20.00dB] [on]"), "PCM,0 playback 0dB"),
        (control("PCM", "Playback 400 [100%] [4.00dB] [on]"), "PCM,0 playback 0dB"),
        (control("Speaker", "Playback 0 [0%] [-28.37dB] [off]"), "Speaker,0 playback 0dB unmute"),
        (control("Line Out", "Playback [off]", "pswitch"), "Line Out,0 playback unmute"),
        (control("Master", "0 [33%] [-30.00dB] Capture [off]", "volume"), "Master,0 playback 0dB"),
        (control("PCM", "Playback 0 [96%] [0.00dB] [on] Capture 0 [0%] [-9.00dB] [off]"), None),
        (control("Speaker", "Playback 37 [100%] [-0.06dB] [on]"), None),
        (control("Mic", "Playback 0 [0%] [-23.00dB] [off]"), None),
        (control("Analogue Playback Boost", "Playback 0 [0%] [-1.00dB]", "pvolume"), None),
        (control("Gain", "Capture 0 [0%] [-9.00dB] [off]", "cvolume cswitch"), None),
    ],
)
def test_the_way_to_the_speaker_is_unmuted_at_0_db_and_inputs_are_left(card, listing, order):
    orders = card(listing)
    card_mixer.set_to_full("Device")
    assert orders == ([order] if order else [])


def test_a_step_that_lands_above_0_db_is_taken_back(card):
    orders = card(
        control("PCM", "Playback 9 [9%] [-20.00dB] [on]"),
        control("PCM", "Playback 90 [90%] [0.40dB] [on]"),
    )
    card_mixer.set_to_full("Device")
    assert orders == ["PCM,0 playback 0dB", "PCM,0 playback 1-"]


def test_it_is_set_again_in_case_alsactl_came_later(card, monkeypatch):
    monkeypatch.setattr(card_mixer, "_AGAIN_AFTER", [0])
    orders = card(control("PCM", "Playback 9 [9%] [-20.00dB] [on]"))
    card_mixer.keep_at_full("Device", threading.Event())
    assert orders == ["PCM,0 playback 0dB"]


def test_a_missing_amixer_is_named(monkeypatch):
    monkeypatch.setenv("PATH", "/nowhere")
    with pytest.raises(card_mixer.MixerError, match="amixer"):
        card_mixer.controls("Device")
