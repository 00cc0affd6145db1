"""The pins and the sound card."""

import contextlib
import time
from collections.abc import Iterator

from companion.devices.buttons import add_ons
from companion.devices.sdl import pygame
from companion.devices.sound import card_mixer
from companion.devices.sound.sound_output import SoundOutput
from companion.devices.switchboard import Switchboard
from companion.family import Household
from companion.health.finding import Finding, from_device
from companion.problem import Kind, Problem
from companion.settings.pins import SOMETIMES_TAKEN, fitted_wires

_LOW = -6  # decibels


def check_pins(home: Household, *, wanted: bool) -> Iterator[Finding]:
    if not wanted:
        yield Finding("ok", "this is not a Raspberry Pi, so keys or USB buttons will do")
        return
    from companion.devices.buttons.gpio import GpioPanel

    board, pins = Switchboard(), fitted_wires(home.settings)
    problems: list[Problem] = []
    with contextlib.closing(GpioPanel(board, home.settings, problems)):
        yield from map(from_device, problems)
        for edge in board.wait(0):
            remedy = "free it, wire it to NO and not NC, or change wired_to under [buttons]"
            yield Finding("MEND", f"{edge.button} is held down", remedy, kind=Kind.BUTTON_HELD)
        if not problems:
            yield Finding("ok", f"all {len(pins)} pins open")
    if not home.settings.lamps.fitted:
        yield Finding(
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
        yield Finding(
            "note",
            f"these would need your pins: {uses}",
            "with one fitted, move those",
            kind=Kind.PIN_SHARED,
        )


def check_sound(home: Household) -> Iterator[Finding]:
    audio = home.settings.audio
    with contextlib.closing(SoundOutput(audio, time.monotonic, wait_for_named=0)) as output:
        output.check()
        if faults := output.faults():
            yield from map(from_device, faults)
        else:
            device = output.card.name if output.card else pygame.mixer.get_driver()
            yield Finding("ok", f"{device}, volume {audio.volume} of 10")
            if output.mixer_card:
                yield from _card_mixer(output.mixer_card, ours=audio.mixer)


def _card_mixer(card: str, *, ours: bool) -> Iterator[Finding]:
    try:
        main, others = card_mixer.levels(card)
    except card_mixer.MixerError as error:
        remedy = "sudo apt-get install alsa-utils"
        yield Finding(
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
        yield Finding("MEND", text, remedy, kind=Kind.MIXER_LEVEL)
    elif any(control.too_loud or control.at_bottom or _is_low(control) for control in main):
        yield Finding(
            "note", text, f"if it is too quiet or distorts, {remedy}", kind=Kind.MIXER_LEVEL
        )
    else:
        yield Finding("ok", text)
    if low := [str(control) for control in others if control.silent or _is_low(control)]:
        text = f"the box does not set these: {'; '.join(low)}"
        yield Finding(
            "note",
            text,
            f"if the speaker is too quiet and uses one, {by_hand}",
            kind=Kind.MIXER_LEVEL,
        )


def _is_low(control: card_mixer.Control) -> bool:
    return control.too_quiet and min(control.decibels, default=_LOW) <= _LOW
