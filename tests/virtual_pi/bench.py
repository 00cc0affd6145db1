"""Times the boot and counts underruns: `python -m tests.virtual_pi.bench [boot|load|music]`."""

import argparse
import statistics
import tempfile
import time
from pathlib import Path

from tests.driver import plain
from tests.virtual_pi.build import BUILT, HERE, PROJECT
from tests.virtual_pi.card import RELEASED, Card
from tests.virtual_pi.machine import PATIENCE, Machine, until
from tests.virtual_pi.service import Service, watch_service

BOX = "table-companion"
BUSY_PROCESSES = 4
SECONDS = 15
GAME_SECONDS = 120
BETWEEN_PRESSES = 4


def time_a_boot(card):
    """Seconds from the kernel's start to the program's and to the chime.

    Each boot has a new QEMU. After a reset, the start of a boot takes 10 to 30 s longer, at random.
    """
    with Machine(card.folder, card) as pi:
        assert until(lambda: pi.recording.samples().any(), PATIENCE), "there was no chime"
        chimed = time.monotonic()
        pi.wait_for_boot()
        pi.call("uptime")  # the first call is slow
        kernel_began = -pi.call("uptime") + time.monotonic()
        started = pi.shell(f"systemctl show --value -p ExecMainStartTimestampMonotonic {BOX}")
    pi.recording.path.unlink()
    return int(started) / 1e6, chimed - kernel_began


def card_with(folder, unit, change):
    """The installed card, with that unit for the box, and the card's own unit on or off."""
    card = Card(folder, BUILT / "card")
    with Machine(folder / "preparing", card) as pi:
        pi.wait_for_boot()
        pi.call("write", "/opt/floor.py", (HERE / "floor.py").read_text())
        pi.call("write", f"/etc/systemd/system/{BOX}.service", unit)
        pi.shell("cp $(find /opt/table-companion/current/source -name chime.wav) /opt")
        pi.shell(f"systemctl {change} --no-reload {BOX}-card; sync")
    return card


def boot(folder, against, runs):
    shipped = (PROJECT / "deploy" / f"{BOX}.service").read_text()
    bare = shipped.replace("bin/companion play", "bin/python /opt/floor.py /opt/chime.wav")
    assert bare != shipped
    ways = {
        "a bare script": (bare, "disable"),  # the floor
        **({against.name: (against.read_text(), "enable")} if against else {}),
        "the box, without the card's unit": (shipped, "disable"),
        "the box, as shipped": (shipped, "enable"),
    }
    cards = {way: card_with(folder / str(n), *ways[way]) for n, way in enumerate(ways)}
    times = {way: [] for way in ways}
    for _ in range(runs):
        for way, card in cards.items():  # in turn, so that a busy host slows each alike
            times[way].append(time_a_boot(card))
            print(f"{way}: chime at {times[way][-1][1]:.1f} s", flush=True)
    floor = statistics.median(chime for _, chime in next(iter(times.values())))
    for way, rows in times.items():
        print(f"{way}: {statistics.median(row[1] for row in rows) / floor:.2f} times the floor")
        names = ("program starts", "chime")
        for name, each in zip(names, zip(*rows, strict=True), strict=True):
            spread = f"{min(each):.1f} to {max(each):.1f}"
            print(f"  {name}: {statistics.median(each):.1f} s ({spread})", flush=True)


def underruns(box, during=lambda: time.sleep(SECONDS)):
    def so_far():
        return int(box.pi.shell("journalctl -I -u table-companion | grep -c underrun", check=False))

    before = so_far()
    during()
    return so_far() - before


def idle_threads(box):
    """Each thread's name, wake-ups a second and share of one emulated core."""
    script = f"cd /proc/{box.fact('MainPID')}/task;"
    script += "for t in *; do echo $t $(<$t/schedstat) $(<$t/comm); done"

    def sample():
        rows = map(str.split, box.pi.shell(script).splitlines())
        return {(row[0], row[4]): (int(row[3]), int(row[1])) for row in rows}

    before = sample()
    time.sleep(SECONDS)
    for thread, (runs, nanoseconds) in sample().items():
        earlier_runs, earlier_nanoseconds = before.get(thread, (0, 0))
        share = (nanoseconds - earlier_nanoseconds) / SECONDS / 1e9
        print(f"  {' '.join(thread)}: {(runs - earlier_runs) / SECONDS:.0f} a second, {share:.1%}")


def load(pi):
    watch_service(pi)
    box = Service(pi)
    # The worst case. By default each service gets an even share, whatever its priority.
    pi.shell("sysctl kernel.sched_autogroup_enabled=0")
    print(f"Underruns in {SECONDS} s: idle; under load with the priority; under load without it")
    for buffer in (256, 512, 1024):
        box.start(f"[audio]\nbuffer = {buffer}\n")
        assert box.next("ask")
        counts = [underruns(box)]
        busy = f"for n in $(seq {BUSY_PROCESSES}); do yes >/dev/null & done; wait"
        pi.shell(f"systemd-run --unit busy sh -c '{busy}'")
        counts.append(underruns(box))
        pi.shell(f"renice -n 0 $(ls /proc/{box.fact('MainPID')}/task)")
        assert box.audio_thread_nice() == 0
        counts.append(underruns(box))
        pi.shell("systemctl stop busy")
        print(f"  buffer {buffer}:", *counts, flush=True)
        box.stop()
    print("Threads of an idle box")
    box.start()
    assert box.next("ask")
    time.sleep(SECONDS)
    idle_threads(box)


def play_a_chase(box, buffer):
    """The underruns and the sentences in a chase, from its first prompt with music."""

    def press():
        time.sleep(BETWEEN_PRESSES)
        box.press(plain(box.events("ask")[-1]))

    def stall():
        box.stall(1)
        time.sleep(2)  # for the journal

    def has_music():
        return any(ask["id"] == "mimose.move" for ask in box.events("ask"))

    box.start(f"music = true\naudio.buffer = {buffer}\n", "--game mimose-sam --players red,green")
    assert box.next("ask", seconds=PATIENCE)
    assert until(lambda: has_music() or press(), PATIENCE), "the chase never began"
    before = len(box.events("say"))
    count = underruns(box, lambda: until(press, GAME_SECONDS))
    sentences = len(box.events("say")) - before
    assert box.fact("ActiveState") == "active", "the game ended early"
    assert underruns(box, stall), "underruns are not being counted"
    box.stop()
    return count, sentences


def music(folder):
    print(f"Underruns in {GAME_SECONDS} s of a chase with music, on one core")
    for name, source in {"4.0.0": RELEASED, "this code": BUILT / "card"}.items():
        card = Card(folder / source.name, source)
        with Machine(card.folder, card) as pi:
            pi.wait_for_boot()
            box = Service(pi)
            assert until(lambda box=box: box.fact("ActiveState") == "active", PATIENCE)
            watch_service(pi)
            for buffer in (512, 256):
                count, sentences = play_a_chase(box, buffer)
                print(f"  {name}, buffer {buffer}: {count}, in {sentences} sentences", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=("boot", "load", "music"))
    parser.add_argument("--against", type=Path, help="another unit file to boot with")
    parser.add_argument("--runs", type=int, default=3, help="boots with each unit")
    flags = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        if flags.only in (None, "boot"):
            boot(Path(folder), flags.against, flags.runs)
        if flags.only in (None, "load"):
            with Machine(Path(folder)) as pi:
                pi.wait_for_boot()
                load(pi)
        if flags.only in (None, "music"):
            music(Path(folder))


if __name__ == "__main__":
    main()
