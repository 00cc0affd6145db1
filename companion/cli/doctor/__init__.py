"""`companion doctor`: each check says what it found and, if that is bad, how to mend it."""

import argparse
import contextlib
from pathlib import Path

from companion import paths
from companion.cli.assembly import open_household, own_store
from companion.cli.doctor import devices, files, lines, voices
from companion.cli.doctor.finding import Finding
from companion.cli.hardware import panels_at_hand, with_real_devices
from companion.devices.system.lock import SERVICE_IS_RUNNING, service_is_running
from companion.host.wiring import check_wiring
from companion.store import Store
from companion.table.interruptions import Interruption


def run(flags: argparse.Namespace) -> int:
    state = flags.state or paths.default_state()
    if flags.wiring:
        return _test_wiring(flags, state)
    home = open_household(flags, Store(state, read_only=True))
    if flags.untranslated:
        return lines.print_untranslated(home)
    checks = {
        "settings": files.check_settings(home),
        "pins": devices.check_pins(home, wanted="gpio" in (flags.panel or panels_at_hand())),
        "sound": devices.check_sound(home),
        "lines": lines.check_lines(home.library),
        "voice": voices.check_voice(home),
        "family": voices.check_family(home),
        "storage": files.check_storage(home, state),
        "crashes": files.check_crashes(state),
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
