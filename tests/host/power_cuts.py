"""Kills one endless game again and again with SIGKILL, and compares it with an unbroken run."""

import json
import os
import signal
import sys
import time
from pathlib import Path
from random import Random

import msgspec

from companion.cli.assembly import assemble
from companion.devices.simulated import Simulation
from companion.family import GAME, Household, load_game, open_recordings
from companion.games.game import Lineup
from companion.games.mimose_sam.events import Move, Roll
from companion.host.host import Host
from companion.store import Store
from companion.table.buttons import BLUE, GREEN, RED
from companion.table.events import Ask, as_json
from tests.driver import plain

LINEUP = Lineup("mimose-sam", "box-dice", (RED, GREEN, BLUE), RED)


class Box:
    def __init__(self, store, report, *, asks=float("inf")):
        self.report, self.asks, self.open = report, asks, None
        room = Simulation(self.answer, self.see)
        home = Household(Path("/no/settings.toml"), store)
        home.prefer(tips=False)  # a lesson's steps are no decisions
        box = assemble(
            home,
            inputs=room,
            speaker=room,
            synthesiser=room,
            family=open_recordings(home, Path("/no/cache")),
            listeners=[room.show],
            seed=5,
        )
        self.run = Host(box, seed=5).run

    def answer(self):
        self.asks -= 1
        return "" if self.asks < 0 else plain(msgspec.to_builtins(self.open))

    def see(self, event):
        if isinstance(event, Ask):
            self.open = event
        if isinstance(event, Ask | Roll | Move):
            self.report(as_json(msgspec.structs.replace(event, t=0)))


def unbroken_run(asks):
    """Its events, and how many of them had happened when each state was saved."""
    events, places = [], {}

    class Watching(Store):
        def save(self, form, content):
            if form is GAME:
                places[content.state] = len(events)

    Box(Watching(None), events.append, asks=asks).run(LINEUP)
    return events, places


def one_life(folder, chance):
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        store = Store(folder)
        box = Box(store, lambda line: os.write(writing, line), asks=10)
        os.write(writing, b"\n")
        box.run(load_game(store))
        os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as reports:
        reports.readline()
        time.sleep(chance.uniform(0, 0.012))
        os.kill(child, signal.SIGKILL)
        return os.waitpid(child, 0)[1] == signal.SIGKILL, reports.readlines()


def main(folder, wanted):
    chance, kills, mid_write = Random(0), 0, 0
    events, places = unbroken_run(asks=2000)
    Box(Store(folder), lambda _: None, asks=8).run(LINEUP)
    beginning = load_game(Store(folder))
    place = places[beginning.state]
    while kills < wanted:
        if place > len(events) - 100:
            Store(folder).save(GAME, beginning)
            place = places[beginning.state]
        killed, seen = one_life(folder, chance)
        assert seen == events[place : place + len(seen)], "the game went another way"
        kills += killed
        mid_write += (folder / ".game.new").exists()
        (folder / ".game.new").unlink(missing_ok=True)
        store = Store(folder)
        asked = [n for n, line in enumerate(seen) if json.loads(line)["event"] == "ask"]
        last_ask, place = place + max(asked, default=0), places[load_game(store).state]
        assert place >= last_ask, "more than the last decision was lost"
        assert not store.problems
    print(f"{kills} kills, {mid_write} of them in mid-write")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
