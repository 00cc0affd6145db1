"""Memory over 200 games: the real host, mixer and saves, on a clock that skips the waits."""

import os
import re
import tempfile
from pathlib import Path
from random import Random

import msgspec

from companion.cli import hardware
from companion.devices.simulated import VirtualRoom
from companion.devices.switchboard import Switchboard
from companion.family import Household
from companion.host.host import Host
from companion.store import Store
from companion.table.buttons import GREEN, RED, WHITE, YELLOW, Button
from companion.table.events import Ask, Result
from companion.table.interruptions import Quit
from tests.driver import at_random

ROOM, CHANCE = VirtualRoom(), Random(0)
CHECKPOINTS = (10, 50, 100, 200)
LIKELY = {
    "lobby.rematch": {RED: 1},
    "mimose.move": {WHITE: 4, "me": 1},
    "mimose.accuse": {GREEN: 1},
}
memory = []


class HurriedSwitchboard(Switchboard):
    def now(self):
        return ROOM.now()

    def stalled(self):
        return 0  # a skipped wait is no stall

    def wait(self, until):
        return super().wait(0) + ROOM.wait(until)


def family(event):
    if isinstance(event, Result):
        memory.append(int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]))
        if len(memory) == CHECKPOINTS[-1]:
            raise Quit
    elif isinstance(event, Ask):
        next_game = {"lobby.game": {(RED, YELLOW)[len(memory) % 2]: 1}}
        button = at_random(CHANCE, LIKELY | next_game)(msgspec.to_builtins(event))
        ROOM.tap(event.player if button == "me" else Button(button), at=ROOM.now() + 1)


if __name__ == "__main__":
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    hardware.Switchboard = HurriedSwitchboard
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder)
        home = Household(state / "none.toml", Store(state))
        with hardware.with_real_devices(home, asked=["usb"], seed=0, listeners=[family]) as box:
            Host(box, seed=0).run()
    print(
        "memory after games, MB:",
        *(f"{n}: {memory[n - 1] / 1024:.1f}" for n in CHECKPOINTS),
        sep="   ",
    )
