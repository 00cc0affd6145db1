"""`companion play`"""

import argparse
import contextlib

from companion import paths
from companion.cli.assembly import choose_seed, open_household, own_store, single_game
from companion.cli.flags import UsageError
from companion.cli.hardware import panels_at_hand, with_real_devices
from companion.devices.system import power, systemd
from companion.devices.system.crash_log import keeping_crashes
from companion.devices.system.event_log import EventLog


def run(flags: argparse.Namespace) -> int:
    state = flags.state or paths.default_state()
    with contextlib.ExitStack() as stack:
        store = stack.enter_context(own_store(state, uses_devices=True))
        stack.enter_context(keeping_crashes(state, expected=UsageError))
        home = open_household(flags, store)
        only = single_game(flags, store)
        listeners = []
        if flags.events:
            try:
                events = stack.enter_context(contextlib.closing(EventLog(flags.events)))
            except OSError as error:
                raise UsageError(f"--events: {flags.events}: {error.strerror}") from error
            listeners.append(events.show)
        seed = choose_seed(flags.seed)
        context = stack.enter_context(
            with_real_devices(home, asked=flags.panel, seed=seed, listeners=listeners)
        )
        # Only now, so that the chime does not wait for them.
        from companion.devices.system.page_process import PageProcess
        from companion.host.host import Host

        in_a_window = "window" in (flags.panel or panels_at_hand())
        page = PageProcess(home.config, state, in_browser=in_a_window)
        stack.callback(page.finish)
        systemd.notify("READY=1")
        host = Host(
            context, seed=seed, power_off=power.power_off, is_updating=power.is_updating, page=page
        )
        return 0 if host.run(only) else 1
