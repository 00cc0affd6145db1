"""The pins and the sound card."""

import contextlib
import time
from collections.abc import Iterator

from companion.devices.buttons import add_ons
from companion.devices.sdl import pygame
from companion.devices.sound import card_mixer
from companion.devices.sound.sound_cards import Rank
from companion.devices.sound.sound_output import SoundOutput
from companion.devices.switchboard import Switchboard
from companion.family import Household
from companion.problem import Kind, Problem, finding
from companion.settings.pins import SOMETIMES_TAKEN, fitted_wires
from companion.settings.schema import Audio

_LOW = -6  # decibels


def check_pins(home: Household, *, wanted: bool) -> Iterator[Problem]:
    if not wanted:
        yield finding("ok", "this is not a Raspberry Pi, so keys or USB buttons will do")
        return
    from companion.devices.buttons.gpio import GpioPanel

    board, pins = Switchboard(), fitted_wires(home.settings)
    problems: list[Problem] = []
    with contextlib.closing(GpioPanel(board, home.settings, problems)):
        yield from problems
        for edge in board.wait(0):
            remedy = "free it, wire it to NO and not NC, or change wired_to under [buttons]"
            yield finding("MEND", f"{edge.button} is held down", remedy, kind=Kind.BUTTON_HELD)
        if not problems:
            yield finding("ok", f"all {len(pins)} pins open")
    if not home.settings.lamps.fitted:
        yield finding(
            "note",
            "no lamp is driven",
            "if you have lamps, set fitted = true in [lamps]",
            kind=Kind.NO_LAMPS,
        )
    shared: dict[str, list[str]] = {}
    for pin in sorted(pins.values()):
        for other in filter(None, [*add_ons.boards_using(pin), SOMETIMES_TAKEN.get(pin)]):
            shared.setdefault(other, []).append(str(pin))
    if shared:
        uses = "; ".join(f"{other} ({', '.join(used)})" for other, used in shared.items())
        yield finding(
            "note",
            f"these would need your pins: {uses}",
            "with one fitted, move those",
            kind=Kind.PIN_SHARED,
        )


def check_sound(home: Household) -> Iterator[Problem]:
    audio = home.settings.audio
    with contextlib.closing(SoundOutput(audio, time.monotonic, wait_for_named=0)) as output:
        output.check()
        yield from sound_in_use(output, audio)


def sound_in_use(output: SoundOutput, audio: Audio) -> Iterator[Problem]:
    """Which card plays, and whether it can be heard."""
    if faults := output.faults():
        yield from faults
        return
    device = output.card.name if output.card else pygame.mixer.get_driver()
    yield finding("ok", f"{device}, volume {audio.volume} of 10")
    if output.card and output.card.rank in (Rank.JACK, Rank.HDMI):
        text = f"there is no USB speaker or HAT, and nothing may be plugged into {device}"
        mend = f'if your speaker is there, put device = "{output.card.id}" under [audio]'
        yield finding("note", text, mend, Kind.SOCKET)
    if output.mixer_card:
        yield from _card_mixer(output.mixer_card, ours=audio.mixer)


def _card_mixer(card: str, *, ours: bool) -> Iterator[Problem]:
    try:
        main, others = card_mixer.levels(card)
    except card_mixer.MixerError as error:
        remedy = "sudo apt-get install alsa-utils"
        yield finding(
            "MEND" if ours else "note",
            f"cannot read its mixer: {error}",
            remedy,
            kind=Kind.NO_MIXER,
        )
        return
    text = "; ".join(map(str, main)) or "no main level was found"
    text = f"its own mixer{'' if ours else ', which is left alone'}: {text}"
    by_hand = "set it in alsamixer, then run sudo alsactl store"
    remedy = f"put mixer = false under [audio], {by_hand}" if ours else by_hand
    if any(control.silent for control in main):
        yield finding("MEND", text, remedy, kind=Kind.MIXER_LEVEL)
    elif any(control.too_loud or control.at_bottom or _is_low(control) for control in main):
        yield finding(
            "note", text, f"if it is too quiet or distorts, {remedy}", kind=Kind.MIXER_LEVEL
        )
    else:
        yield finding("ok", text)
    if low := [str(control) for control in others if control.silent or _is_low(control)]:
        text = f"the box does not set these: {'; '.join(low)}"
        yield finding(
            "note",
            text,
            f"if the speaker is too quiet and uses one, {by_hand}",
            kind=Kind.MIXER_LEVEL,
        )


def _is_low(control: card_mixer.Control) -> bool:
    return control.too_quiet and min(control.decibels, default=_LOW) <= _LOW
