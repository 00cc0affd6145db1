"""`companion doctor`: each check says what it found and, if that is bad, how to mend it."""

import argparse
import contextlib
from pathlib import Path

from companion import health, paths
from companion.cli.assembly import open_household, own_store
from companion.cli.flags import UsageError
from companion.cli.hardware import panels_at_hand, with_real_devices
from companion.family import Household
from companion.health.translation import yet_to_translate
from companion.host.wiring import check_wiring
from companion.store import Store
from companion.table.interruptions import Interruption


def run(flags: argparse.Namespace) -> int:
    state = flags.state or paths.default_state()
    if flags.wiring:
        return _test_wiring(flags, state)
    home = open_household(flags, Store(state, writes="never"))
    if flags.untranslated:
        return _print_untranslated(home)
    on_pins = "gpio" in (flags.panel or panels_at_hand())
    found = health.findings(home, devices=True, on_pins=on_pins)
    print(health.report(found))
    print("To test the buttons: companion doctor --wiring")
    return 1 if any(problem.level == "fault" for _, problem in found) else 0


def _print_untranslated(home: Household) -> int:
    library, language = home.library, home.settings.language
    if language in library.shipped_files:
        wanted = "a language of your own, with its file in"
        raise UsageError(f"--untranslated needs --language and {wanted} {library.own_lines}")
    print(f"# Translate these, and paste them at the end of {library.own_files[language].name}.")
    print(yet_to_translate(*library.scripts(language)), end="")
    return 0


def _test_wiring(flags: argparse.Namespace, state: Path) -> int:
    with own_store(state, uses_devices=True) as store:
        home = open_household(flags, store)
        with (
            with_real_devices(home, asked=flags.panel, seed=0, listeners=[]) as context,
            contextlib.suppress(Interruption),
        ):
            context.announce_problems()
            return 0 if check_wiring(context) else 1
    return 1
