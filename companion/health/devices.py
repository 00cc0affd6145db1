"""Checks the pins and the sound card."""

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
from companion.problem import Problem
from companion.settings.pins import SOMETIMES_TAKEN, fitted_wires
from companion.settings.schema import Audio

_LOW = -6  # decibels


def check_pins(home: Household, *, wanted: bool) -> Iterator[Problem]:
    if not wanted:
        yield Problem.of("ok", found="this is not a Raspberry Pi, so keys or USB buttons will do")
        return
    from companion.devices.buttons.gpio import GpioPanel

    board, pins = Switchboard(), fitted_wires(home.settings)
    problems: list[Problem] = []
    with contextlib.closing(GpioPanel(board, home.settings, problems)):
        yield from problems
        for edge in board.wait(0):
            yield Problem.of("button_held", button=edge.button)
        if not problems:
            yield Problem.of("ok", found=f"all {len(pins)} pins open")
    if not home.settings.lamps.fitted:
        yield Problem.of("no_lamps")
    shared: dict[str, list[str]] = {}
    for pin in sorted(pins.values()):
        for other in filter(None, [*add_ons.boards_using(pin), SOMETIMES_TAKEN.get(pin)]):
            shared.setdefault(other, []).append(str(pin))
    if shared:
        uses = "; ".join(f"{other} ({', '.join(used)})" for other, used in shared.items())
        yield Problem.of("pin_shared", boards=uses)


def check_sound(home: Household) -> Iterator[Problem]:
    audio = home.settings.audio
    with contextlib.closing(SoundOutput(audio, time.monotonic, wait_for_named=0)) as output:
        output.check()
        yield from sound_in_use(output, audio)


def sound_in_use(output: SoundOutput, audio: Audio) -> Iterator[Problem]:
    """Tells which sound card plays, and whether it can be heard."""
    if faults := output.faults():
        yield from faults
        return
    device = output.card.name if output.card else pygame.mixer.get_driver()
    yield Problem.of("ok", found=f"{device}, volume {audio.volume} of 10")
    if output.card and output.card.rank in (Rank.JACK, Rank.HDMI):
        yield Problem.of("socket", card=output.card)
    if output.mixer_card:
        yield from _card_mixer(output.mixer_card, is_set_by_box=audio.mixer)


def _card_mixer(card: str, *, is_set_by_box: bool) -> Iterator[Problem]:
    try:
        main, others = card_mixer.levels(card)
    except card_mixer.MixerError as error:
        yield Problem.of("no_mixer" if is_set_by_box else "no_mixer.unused", cause=error)
        return
    levels = "; ".join(map(str, main)) or "no main level was found"
    levels = f"its own mixer{'' if is_set_by_box else ', which is left alone'}: {levels}"
    first = "put mixer = false under [audio], " if is_set_by_box else ""
    if any(control.silent for control in main):
        yield Problem.of("mixer_level.silent", levels=levels, first=first)
    elif any(control.too_loud or control.at_bottom or _is_low(control) for control in main):
        yield Problem.of("mixer_level", levels=levels, first=first)
    else:
        yield Problem.of("ok", found=levels)
    if low := [str(control) for control in others if control.silent or _is_low(control)]:
        yield Problem.of("mixer_level.others", levels="; ".join(low))


def _is_low(control: card_mixer.Control) -> bool:
    return control.too_quiet and min(control.decibels, default=_LOW) <= _LOW
