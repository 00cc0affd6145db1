"""`companion simulate`"""

import argparse
import contextlib
import sys

from companion.cli.assembly import (
    assemble,
    choose_seed,
    open_household,
    own_store,
    single_game,
)
from companion.devices.simulated import Simulation
from companion.family import decoded_recordings
from companion.host.host import Host
from companion.store import Store
from companion.table.events import Ask, Event, as_json
from companion.table.interruptions import Quit

_LONGEST_LINE = 1024


def run(flags: argparse.Namespace) -> int:
    keeping = own_store(flags.state, uses_devices=False) if flags.state else None
    with keeping or contextlib.nullcontext(Store(None)) as store:
        home = open_household(flags, store)
        only = single_game(flags, store)
        seed = choose_seed(flags.seed)
        room = Simulation(_read_line, lambda event: _print(event, store))
        with decoded_recordings(home, holds_the_saves=bool(flags.state)) as family:
            context = assemble(
                home,
                inputs=room,
                speaker=room,
                synthesiser=room,
                family=family,
                listeners=[room.show],
                seed=seed,
            )
            return 0 if Host(context, seed=seed).run(only) else 1


def _read_line() -> str:
    try:
        line = rest = sys.stdin.buffer.readline(_LONGEST_LINE)
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(_LONGEST_LINE)
    except OSError:  # the terminal was closed
        return ""
    return line.decode(errors="replace")


def _print(event: Event, store: Store) -> None:
    if isinstance(event, Ask):
        store.flush()
    try:
        sys.stdout.buffer.write(as_json(event))
        if isinstance(event, Ask):
            sys.stdout.buffer.flush()
    except OSError:  # the reader has gone, which is no bug in a scene
        raise Quit from None
