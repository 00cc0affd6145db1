"""`companion doctor`: each check says what it found and, if that is bad, how to mend it."""

import argparse
import contextlib
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from companion import paths
from companion.cli.assembly import decoded_recordings, open_household, own_store
from companion.cli.hardware import panels_at_hand, with_real_devices
from companion.devices.buttons import add_ons
from companion.devices.sdl import pygame
from companion.devices.sound import card_mixer
from companion.devices.sound.sound_output import SoundOutput
from companion.devices.switchboard import Switchboard
from companion.devices.system import crash_log
from companion.devices.system.lock import SERVICE_IS_RUNNING, service_is_running
from companion.host.household import Household
from companion.host.preferences import UNUSABLE_PREFERENCES
from companion.host.saves import load_game
from companion.host.wiring import check_wiring
from companion.problem import Problem
from companion.settings.pins import SOMETIMES_TAKEN, fitted_wires
from companion.store import Store
from companion.table.interruptions import Interruption
from companion.voice.clips import open_clip
from companion.voice.names import is_spelled_out
from companion.voice.script import Script
from companion.voice.synthesis import Pyttsx3

# By words in the cause; the last fits any.
_PIN_REMEDIES = (
    ("No module named", "sudo apt-get install python3-lgpio, or run deploy/install.sh again"),
    ("Permission denied", "add this user to the gpio group, which must own /dev/gpiochip*"),
    ("cannot open GPIO", "run this on a Raspberry Pi with its own kernel, or use USB buttons"),
    ("config.txt", "choose another pin in the settings, or remove that line if no board needs it"),
    ("", "choose another pin, or stop the program or overlay that holds this one"),
)


class Finding(NamedTuple):
    """One line of the doctor's report."""

    verdict: Literal["ok", "note", "MEND"]
    text: str
    remedy: str = ""


def run(flags: argparse.Namespace) -> int:
    state = flags.state or paths.default_state()
    if flags.wiring:
        return _test_wiring(flags, state)
    home = open_household(flags, Store(state, read_only=True))
    checks = {
        "settings": _settings(home),
        "pins": _pins(home, wanted="gpio" in (flags.panel or panels_at_hand())),
        "sound": _sound(home),
        "voice": _voice(home),
        "family": _family(home),
        "storage": _storage(home, state),
        "crashes": _crashes(state),
    }
    if service_is_running():
        del checks["sound"]
        checks["pins"] = iter([Finding("note", "pins and sound are in use", SERVICE_IS_RUNNING)])
    healthy = True
    for topic, findings in checks.items():
        for verdict, text, remedy in findings:
            print(f"{verdict:<5}{topic:<9}{text}" + (f"\n{'':<14}-> {remedy}" if remedy else ""))
            healthy &= verdict != "MEND"
    print("\nTo test the buttons: companion doctor --wiring")
    return 0 if healthy else 1


def _test_wiring(flags: argparse.Namespace, state: Path) -> int:
    with own_store(state, uses_devices=True) as store:
        home = open_household(flags, store)
        with (
            with_real_devices(
                home, asked=flags.panel, state=state, seed=0, listeners=[]
            ) as context,
            contextlib.suppress(Interruption),
        ):
            context.announce_problems()
            return 0 if check_wiring(context) else 1
    return 1


def _settings(home: Household) -> Iterator[Finding]:
    config = home.config
    for message, spoken in home.problems:
        yield Finding("MEND", message, f"edit {config}") if spoken else Finding("note", message)
    if not home.problems:
        yield Finding("ok", str(config) if config.exists() else f"no {config}; using the defaults")
    for name in ("language", "pace", "volume"):
        if (value := getattr(home.preferences, name)) is not None:
            yield Finding(
                "note", f"{name} is {value}, chosen in the menu, which wins over the file"
            )


def _pins(home: Household, *, wanted: bool) -> Iterator[Finding]:
    if not wanted:
        yield Finding("ok", "this is not a Raspberry Pi, so keys or USB buttons will do")
        return
    from companion.devices.buttons.gpio import GpioPanel

    board, pins = Switchboard(), fitted_wires(home.settings)
    problems: list[Problem] = []
    with contextlib.closing(GpioPanel(board, home.settings, problems)):
        for problem in problems:
            remedies = (remedy for cause, remedy in _PIN_REMEDIES if cause in problem.message)
            yield Finding("MEND", problem.message, next(remedies))
        for edge in board.wait(0):
            remedy = "free it, wire it to NO and not NC, or change wired_to under [buttons]"
            yield Finding("MEND", f"{edge.button} is held down", remedy)
        if not problems:
            yield Finding("ok", f"all {len(pins)} pins open")
    if not home.settings.lamps.fitted:
        yield Finding(
            "note", "no lamp is driven", "if you have lamps, set fitted = true in [lamps]"
        )
    shared: dict[str, list[str]] = {}
    for pin in sorted(pins.values()):
        for other in filter(None, [*add_ons.boards_using(pin), SOMETIMES_TAKEN.get(pin)]):
            shared.setdefault(other, []).append(str(pin))
    if shared:
        uses = "; ".join(f"{other} ({', '.join(used)})" for other, used in shared.items())
        yield Finding("note", f"these would need your pins: {uses}", "with one fitted, move those")


def _sound(home: Household) -> Iterator[Finding]:
    audio = home.settings.audio
    with contextlib.closing(SoundOutput(audio, time.monotonic, wait_for_named=0)) as output:
        output.check()
        if not output.is_open:
            remedy = "plug in a USB speaker or enable your HAT; the user needs the audio group"
            yield Finding("MEND", f"no sound device: {output.error}", remedy)
        elif output.missed_named_card:
            remedy = "set audio.device to part of a name in /proc/asound/cards, or leave it empty"
            yield Finding("MEND", f"no sound card matches {audio.device!r}", remedy)
        else:
            device = output.card.name if output.card else pygame.mixer.get_driver()
            yield Finding("ok", f"{device}, volume {audio.volume} of 10")
            if output.mixer_card:
                yield _card_mixer(output.mixer_card)


def _card_mixer(card: str) -> Finding:
    try:
        controls = card_mixer.controls(card)
    except card_mixer.MixerError as error:
        return Finding("MEND", f"cannot read its mixer: {error}", "sudo apt-get install alsa-utils")
    text = f"its own mixer: {'; '.join(map(str, controls)) or 'nothing to set'}"
    if any(control.muted or control.too_loud for control in controls):
        return Finding("MEND", text, "set it to 0 dB, unmuted, in alsamixer")
    return Finding("ok", text)


def _voice(home: Household) -> Iterator[Finding]:
    library, language = home.library, home.settings.language
    script, shipped = library.scripts(language)
    for problem in library.problems:
        yield Finding(
            "MEND" if problem.spoken else "note",
            problem.message,
            "edit that file" if problem.spoken else "",
        )

    def without_a_clip(each: Script) -> int:
        places = (library.clip_path(language, each.clip_name(text)) for text in each.sentences())
        return sum(not (path and open_clip(path)) for path in places)

    if lost := without_a_clip(shipped):
        yield Finding("MEND", f"{lost} clips are missing or damaged", "install the box again")
    elif script is not shipped and (unrecorded := without_a_clip(script)):
        remedy = "companion render-voice records them; until then pyttsx3 speaks them"
        yield Finding("note", f"{unrecorded} of your sentences have no clip", remedy)
    else:
        yield Finding("ok", f"every sentence in {language} has its clip")

    with tempfile.TemporaryDirectory() as cache, contextlib.closing(Pyttsx3(Path(cache))) as voice:
        while not voice.failure and not voice.clip("Test.", script.voice.espeak, urgent=False):
            time.sleep(0.05)
    if voice.failure:
        remedy = "sudo apt-get install espeak-ng"
        yield Finding("MEND", f"pyttsx3 cannot speak names: {voice.failure}", remedy)
    else:
        yield Finding("ok", "pyttsx3 can speak names")


def _family(home: Household) -> Iterator[Finding]:
    language, folder = home.settings.language, home.library.recordings
    script, _ = home.library.scripts(language)
    home.problems.clear()
    with decoded_recordings(home) as family:
        for problem in home.problems:
            yield Finding("MEND", *problem.message.rsplit("; ", 1))
        if family.count:
            yield Finding("ok", f"{family.count} of the recordings in {folder} can be played")
        for name in home.names:
            if is_spelled_out(name, script) and not family.has(language, name):
                remedy = (
                    f"spell it as it sounds under [pronounce] in {home.library.own_lines}/"
                    f"{language}.toml, or put a recording of it in {folder}"
                )
                yield Finding("note", f"{name} would be spelled out, so it is not spoken", remedy)


def _storage(home: Household, state: Path) -> Iterator[Finding]:
    load_game(home.store)
    for problem in home.store.problems:
        yield Finding(
            "MEND", problem.message, "check its owner; a damaged file is set aside at the start"
        )
    for path in home.store.set_aside_files():
        yield Finding("note", f"{path} was set aside", "mend it and rename it, or delete it")
    for fault in home.records.faults():
        yield Finding(
            "MEND",
            f"impossible record: {fault}",
            "edit records.json, or run companion records --clear",
        )
    unusable = Store(state, read_only=True).load(UNUSABLE_PREFERENCES) or {}
    for name, cause in unusable.items():
        yield Finding("note", f"the saved choice of {name} is not used: {cause}")
    try:
        state.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=state, buffering=0) as probe:
            probe.write(bytes(65_536))
            os.fsync(probe.fileno())
    except OSError as error:
        remedy = "free some space, or make the folder writable"
        yield Finding("MEND", f"cannot save in {state}: {error.strerror}", remedy)
    else:
        yield Finding("ok", f"{state} is writable")
    with contextlib.suppress(OSError):
        if "overlayroot" in Path("/proc/cmdline").read_text():
            yield Finding("note", "the read-only overlay is on, so saves are lost at power-off")


def _crashes(state: Path) -> Iterator[Finding]:
    for crash in crash_log.crashes(state):
        remedy = f"please report it; deleting {state / crash_log.NAME} forgets it"
        yield Finding("note", crash.replace("\n", f"\n{'':<14}"), remedy)
