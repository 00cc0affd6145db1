"""Made `release-4.0.0`. It runs with that release, and with no later one:

    cd RELEASE && PYTHONPATH=. python THIS_FILE OUTPUT

Each box is a `card` and a `state`, beside that release's backup of them. A recording is a tone
whose pitch says what it stands for. `cuts.tar.xz` has each different state that a power cut left
of a move or a restore, named for what the release made of it at its next start.
"""

import contextlib
import itertools
import math
import os
import shutil
import struct
import sys
import tarfile
import tempfile
import wave
from pathlib import Path
from unittest import mock

from companion.host.household import Household

from companion import backup
from companion.store import Store
from tests.family import MIA, Family, solve_by_ear

ZOE, TOM, LEA, MAX, GOODNIGHT, ALI, TOM_AGAIN, ZOE_AGAIN = range(300, 1100, 100)
NAMES = '[names]\nred = "Zoé"\nyellow = "Max"\nblue = "Tom"\n'
RATE = 8000


def config(box):
    return box / "card/companion.toml"


def opened(box):
    return Household(config(box), Store(box / "state"))


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def tone(path, pitch):
    path.parent.mkdir(parents=True, exist_ok=True)
    samples = [round(9000 * math.sin(math.tau * pitch * n / RATE)) for n in range(RATE // 4)]
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def back_up(box):
    """Leaves the box as it was, though even a backup undoes an unfinished restore."""
    with put_back_afterwards(box):
        backup.write(config(box), box / "state", Path("backup.zip"))
    return Path("backup.zip").replace(box / "backup.zip")


@contextlib.contextmanager
def put_back_afterwards(box):
    shutil.copytree(box, "kept", symlinks=True)
    yield
    shutil.rmtree(box)
    Path("kept").rename(box)


def restore(box, file, *, writable):
    with mock.patch("companion.backup.restoring.os.access", return_value=writable):
        backup.restore(config(box), box / "state", file)


def named(box):
    put(config(box), f'pace = 3\n[limits]\ncode = ["green", "red"]\n{NAMES}')
    put(box / "card/lines/en.toml", '[box]\nhello = "Hello from the sample."\n')
    for player in ("red", "red", "blue"):
        family = Family(f"{MIA}{player} --mode career", state=box / "state", config=config(box))
        solve_by_ear(family).pull_the_plug()
    family = Family(f"{MIA}red,blue --mode career", state=box / "state", config=config(box))
    family.go_to("mia.answer").pull_the_plug()
    shutil.rmtree(box / "card/cache", ignore_errors=True)
    for name in ("game", "records"):
        (box / f"state/{name}.previous.json").unlink()
    for name, pitch in {"red": ZOE, "Tom": TOM, "yellow": MAX}.items():
        tone(box / f"card/recordings/{name}.wav", pitch)
    for name, pitch in {"green": LEA, "yellow": MAX, "box.goodnight": GOODNIGHT}.items():
        tone(box / f"state/voices/{name}.wav", pitch)
    home = opened(box)
    home.choose("names.green", "Léa")
    home.respell("green", "Lay-ah")
    home.respell("blue", "Tomm")
    home.choose("names.yellow", "")
    home.choose("audio.volume", 5)


def moved(box, source):
    shutil.copytree(source, box)
    home = opened(box)
    home.move_child("red", "green")
    home.move_child("blue", "yellow")
    home.choose("limits.code", ["blue", "blue"])


def another_family(box):
    put(config(box), 'music = false\n[buttons]\nred = 26\n[names]\ngreen = "Ali"\n')
    tone(box / "card/recordings/green.wav", ALI)
    opened(box).choose("pace", 1)


def restored(box, file):
    another_family(box)
    restore(box, file, writable=False)
    shutil.rmtree(box / "state/before-restore-1")
    opened(box)
    text = config(box).read_text("utf-8")
    put(config(box), f'idle_minutes = 5\n{text}yellow = "Sam"\n')
    tone(box / "card/recordings/tom.wav", TOM_AGAIN)
    opened(box).choose("story", False)
    shutil.rmtree(box / "state/restored/in-use")  # links, with this computer's paths


def is_cut(step, work):
    if not (child := os.fork()):
        count = itertools.count()

        def counted(real):
            return lambda *a, **k: os._exit(9) if next(count) == step else real(*a, **k)

        for name in ("rename", "replace", "link", "unlink"):
            setattr(os, name, counted(getattr(os, name)))
        work()
        os._exit(0)
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9


def cuts(name, source, work):
    before, box, seen = opened(source).players, Path("box").absolute(), []
    for step in itertools.count():
        shutil.copytree(source, box, ignore=shutil.ignore_patterns("backup.zip"))
        if not is_cut(step, lambda: work(box)):
            shutil.rmtree(box)
            return
        if "restore" not in name:  # a backup would undo it first
            back_up(box)
        with put_back_afterwards(box):
            outcome = "undone" if opened(box).players == before else "done"
        for journal in (*box.glob("state/moves.journal"), *box.glob("state/moves.new")):
            put(journal, journal.read_text().replace(str(box), "BOX"))
        files = {p: p.is_file() and p.read_bytes() for p in box.rglob("*") if p.suffix != ".zip"}
        if files not in seen:
            seen.append(files)
            shutil.copytree(box, f"cuts/{name}-{step:02}-{outcome}")
        shutil.rmtree(box)


def without_owner(entry):
    entry.uid, entry.gid, entry.uname, entry.gname, entry.mtime = 0, 0, "", "", 0
    return entry


def main(output):
    boxes = first, second, third = [output / name for name in ("named", "moved", "restored")]
    named(first)
    moved(second, first)
    restored(third, back_up(first))
    for box in boxes:
        back_up(box)

    another_family(other := Path("other").absolute())
    shutil.copytree(first, both := Path("both").absolute())
    tone(both / "state/voices/red.wav", ZOE_AGAIN)
    cuts("move", first, lambda box: opened(box).move_child("red", "green"))
    cuts("swap", both, lambda box: opened(box).move_child("red", "green"))
    cuts("restore", other, lambda box: restore(box, first / "backup.zip", writable=True))
    cuts("restore_beside", other, lambda box: restore(box, first / "backup.zip", writable=False))
    with tarfile.open(output / "cuts.tar.xz", "w:xz") as archive:
        for box in sorted(Path("cuts").iterdir()):
            archive.add(box, box.name, filter=without_owner)


if __name__ == "__main__":
    wanted = Path(sys.argv[1]).absolute()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main(wanted)
