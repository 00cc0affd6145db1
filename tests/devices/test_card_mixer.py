"""amixer is a stand-in that prints as the real one does. `make virtual-pi` has real cards."""

import threading

import pytest

from companion.devices.sound import card_mixer
from companion.health import devices as doctor


def control(name, reading, capabilities="pvolume pswitch"):
    return (
        f"Simple mixer control '{name}',0\n  Capabilities: {capabilities}\n"
        "  Playback channels: Front Left - Front Right\n  Limits: Playback -10239 - 400\n  Mono:\n"
        f"  Front Left: {reading}\n  Front Right: {reading}\n"
    )


@pytest.fixture
def card(monkeypatch):
    def make(before, after="", elements=""):
        listings, orders = [before, after], []

        def amixer(_, *words):
            if words == ("contents",):
                return elements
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
        (control("PCM", "Playback [off]", "pswitch"), "PCM,0 playback unmute"),
        (control("Pebble V3", "Playback 9 [9%] [-20.00dB] [on]"), "Pebble V3,0 playback 0dB"),
        (control("PCM", "Playback 3 [20%] [on]"), "PCM,0 playback 100%"),
        (control("Master", "0 [33%] [-30.00dB] Capture [off]", "volume"), "Master,0 playback 0dB"),
        (control("PCM", "Playback 0 [96%] [0.00dB] [on] Capture 0 [0%] [-9.00dB] [off]"), None),
        (control("Speaker", "Playback 37 [100%] [-0.06dB] [on]"), None),
        (control("PCM", "Playback 240 [94%] [-0.50dB] [on]"), None),  # the next step is above 0
        (control("PCM", "Playback 29 [94%] [-1.00dB] [on]"), "PCM,0 playback 0dB"),
        (control("Mic", "Playback 0 [0%] [-23.00dB] [off]"), None),
        (control("Analogue Playback Boost", "Playback 0 [0%] [-1.00dB]", "pvolume"), None),
        (control("Gain", "Capture 0 [0%] [-9.00dB] [off]", "cvolume cswitch"), None),
    ],
)
def test_the_way_to_the_speaker_is_unmuted_at_0_db_and_inputs_are_left(card, listing, order):
    orders = card(listing)
    card_mixer.set_to_full("Device")
    assert orders == ([order] if order else [])


@pytest.mark.parametrize(
    ("scale", "level"),
    [
        ("dBminmax-min=0.00dB,max=0.39dB", "100%"),
        ("dBminmaxmute-min=-0.50dB,max=0.50dB", "100%"),
        ("dBscale-min=0.00dB,step=0.01dB,mute=0", "100%"),
        ("dBminmax-min=-40.00dB,max=6.00dB", "0dB"),
        ("dBscale-min=0.00dB,step=0.24dB,mute=0", "0dB"),
    ],
)
def test_the_top_is_used_only_where_the_range_is_false(card, scale, level):
    elements = (
        "numid=2,iface=MIXER,name='PCM Playback Volume'\n"
        "  ; type=INTEGER,access=rw---R--,values=2,min=0,max=100,step=0\n"
        f"  : values=0,0\n  | {scale}\n"
        "numid=3,iface=MIXER,name='Mic Capture Volume'\n  | dBminmax-min=0.00dB,max=0.10dB\n"
    )
    orders = card(control("PCM", "Playback 0 [0%] [0.00dB] [off]"), elements=elements)
    card_mixer.set_to_full("Device")
    assert orders == [f"PCM,0 playback {level} unmute"]


CODEC_ZERO = [
    control("Headphone", "49 [78%] [-8.00dB] Playback [off]", "volume pswitch"),
    control("DAC Soft Mute", "Playback [off]", "pswitch"),
    control("DAC EQ1", "0 [0%] [-10.50dB]", "volume"),
    control("DAC", "112 [88%] [0.00dB]", "volume"),
]
WM8960 = [
    control("Headphone", "Playback 109 [86%] [-12.00dB]", "pvolume"),
    control("Speaker", "Playback 101 [80%] [-20.00dB]", "pvolume"),
    control("PCM Playback -6dB", "Playback [off]", "pswitch"),
    control("3D", "0 [0%] Playback [off]", "volume pswitch"),
    control("Left Output Mixer LINPUT3", "0 [0%] [-21.00dB] Playback [off]", "volume pswitch"),
]
TWO_OF_ONE_NAME = [
    control("PCM", "Playback 9 [9%] [-20.00dB] [on]").replace("',0", f"',{n}") for n in (0, 1)
]


@pytest.mark.parametrize(
    ("controls", "changed"),
    [(CODEC_ZERO, []), (WM8960, ["Speaker,0"]), (TWO_OF_ONE_NAME, ["PCM,0", "PCM,1"])],
)
def test_only_the_main_level_is_touched(card, controls, changed):
    orders = card("".join(controls))
    card_mixer.set_to_full("Device")
    assert orders == [f"{name} playback 0dB" for name in changed]


@pytest.mark.parametrize(
    ("listing", "levels", "words"),
    [
        (control("PCM", "Playback 90 [90%] [0.00dB] [on]"), ["ok"], "PCM at 0 dB"),
        (control("PCM", "Playback 90 [90%] [0.00dB] [off]"), ["fault"], "muted"),
        (control("PCM", "Playback 0 [0%] [on]"), ["fault"], "PCM at 0%"),
        (control("PCM", "Playback 9 [9%] [-20.00dB] [on]"), ["doubt"], "-20 dB"),
        (control("PCM", "Playback 0 [0%] [0.00dB] [on]"), ["doubt"], "PCM at 0 dB"),
        ("".join(CODEC_ZERO), ["ok", "doubt"], "Headphone at -8 dB, muted"),
    ],
)
def test_the_doctor_says_ok_only_of_a_level_that_can_be_heard(card, listing, levels, words):
    card(listing)
    findings = list(doctor._card_mixer("Device", is_set_by_box=False))
    assert [finding.level for finding in findings] == levels
    assert words in findings[-1].message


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
        card_mixer.levels("Device")
