"""Times the real `companion play` by its mixed output, beside its baselines. Linux only."""

import argparse
import compileall
import contextlib
import os
import platform
import signal
import subprocess
import sys
import tempfile
import threading
import time
from array import array
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median

from companion import paths
from companion.devices.sound.speaker import KEEP_AWAKE_PEAK
from tests.real_box import COMMAND, Fingers
from tests.waiting import eventually

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
RELEASED = "7220778"  # 4.0.0
# With lamps, so that the box makes as many devices as the baselines do.
SHIPPED_SETTINGS = (
    (PROJECT / "config/companion.toml").read_text().replace("\nfitted = false", "\nfitted = true")
)
# The bytes of silence, and of the noise that keeps a speaker awake.
FAINT = array("h", range(-KEEP_AWAKE_PEAK, KEEP_AWAKE_PEAK + 1)).tobytes()
PRESSES, LAUNCHES, SENTENCES, WAITING = 30, 9, 11, 20
CHASE = "--game mimose-sam --mode real-dice"
# The voice is decoded and mixed as ever, at no volume, so that a press need not wait for its end.
WITH_A_SILENT_VOICE = """
from companion.cli import main
from companion.devices.sound.speaker import MixerSpeaker

def start(speaker, channel, sound, start=MixerSpeaker._start):
    start(speaker, channel, sound)
    if channel == 0:
        sound.set_volume(0)

MixerSpeaker._start = start
main()
"""
NAMES = "".join(
    f"cards.{deck} = {[f'the {deck} with picture {n}' for n in range(5)]}\n"
    for deck in ("hat", "glasses", "moustache", "bowtie")
)


def box(flags=""):
    files = "--config settings.toml --state state"
    return [COMMAND, *f"play --panel gpio {files} {flags}".split()]


def baseline(name, buffer=256):
    return [sys.executable, HERE / "baselines.py", name, str(buffer)]


class Run:
    """A program on mock pins, with the package that is in the folder `source`.

    `buffers` are the times at which the mixer wrote, and `onsets` those at which a silence ended.
    """

    def __init__(self, command, source=PROJECT, *, settings="", listen=True, silence=0.5):
        self._scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self._scratch.name)
        (self.folder / "settings.toml").write_text(settings or SHIPPED_SETTINGS)
        os.mkfifo(self.folder / "sound")
        self._fingers = Fingers(self.folder)
        self.onsets, self.last_sound, self._silence = [], 0, silence
        self.buffers = []
        env = self._fingers.environment | {"SDL_AUDIODRIVER": "disk" if listen else "dummy"}
        env["PYTHONPATH"] += f":{source}"
        if listen:
            env |= {"SDL_DISKAUDIOFILE": "sound", "FLUSH_SOUND": "1"}
            threading.Thread(target=self._listen, daemon=True).start()
        nowhere = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        self.launched = time.monotonic()
        self.process = subprocess.Popen(command, cwd=self.folder, env=os.environ | env, **nowhere)
        self.proc = Path(f"/proc/{self.process.pid}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self._fingers.close()
        self._scratch.cleanup()

    def _listen(self):
        with (self.folder / "sound").open("rb", buffering=0) as sound:
            while chunk := sound.read(65_536):
                self.buffers.append(now := time.monotonic())
                if chunk.translate(None, FAINT):
                    if now - self.last_sound > self._silence:
                        self.onsets.append(now)
                    self.last_sound = now

    def quiet(self, seconds=0.9):
        eventually(lambda: self.onsets and time.monotonic() - self.last_sound > seconds)

    def press(self, button, seconds=0.08):
        pressed = time.monotonic()
        self._fingers.press(button, seconds)
        time.sleep(0.08)
        return pressed

    def ms_to_sound(self, pressed):
        return (eventually(lambda: [t for t in self.onsets if t > pressed])[0] - pressed) * 1000

    def fact(self, file, name):
        lines = (self.proc / file).read_text().splitlines()
        return next(int(line.split()[1]) for line in lines if line.startswith(name))

    def cpu_seconds(self):
        return sum(int(f.read_text().split()[0]) for f in self.proc.glob("task/*/schedstat")) / 1e9


def launch(command, source=PROJECT):
    with Run(command, source) as run:
        return eventually(lambda: run.onsets)[0] - run.launched


def presses(command, source=PROJECT, *, buffer, apart=0.7):
    """The median and the longest time from a press to its first sample, in ms."""
    if command[0] == COMMAND:
        command = [sys.executable, "-c", WITH_A_SILENT_VOICE, *command[1:]]
    chance, delays = Random(0), []
    settings = f"music = false\naudio.buffer = {buffer}"
    with Run(command, source, settings=settings, silence=0.1) as run:
        run.quiet()
        for _ in range(PRESSES):
            run.quiet(apart)
            time.sleep(chance.uniform(0, 0.02))  # or each would fall at one point of a buffer
            delays.append(run.ms_to_sound(run.press("white")))
    return median(delays), max(delays)


def sentences(program, source=PROJECT):
    """Medians in ms: the mixer's rest, its longest halt, and the first word when new and again."""
    clips = Random(0).sample(sorted(paths.SHIPPED_CLIPS.rglob("*.ogg")), 2 * SENTENCES)
    command = [sys.executable, HERE / "speaking.py", program, *clips]
    with Run(command, source, silence=0.1) as run:
        run.quiet(1.5)
        pressed = [run.press("white", 0.35) for _ in range(2 * SENTENCES)]
        words = [run.ms_to_sound(each) for each in pressed]
    rests = [(end, (end - start) * 1000) for start, end in pairwise(run.buffers)]
    halts = [max(ms for end, ms in rests if 0 < end - each < 0.3) for each in pressed[::2]]
    return median(ms for _, ms in rests), median(halts), median(words[::2]), median(words[1::2])


def grid(ticks):
    errors = [(tick - ticks[0] - 2 * n) * 1000 for n, tick in enumerate(ticks)]
    return f"{max(map(abs, errors)):.1f}, {errors[-1]:+.1f}"


def baseline_deal(command):
    with Run(command) as run:
        run.quiet()
        before = len(run.onsets)
        run.press("red")
        eventually(lambda: len(run.onsets) >= before + 9)
        return grid(run.onsets[before:])


def box_deal(settings=""):
    """With names to render, the worker is held back until the first card, to overlap the deal."""
    command = box("--game mia-london --mode buttons --events events")
    with Run(command, settings=settings, silence=0.3) as run:
        eventually(lambda: run.onsets)
        time.sleep(0.2)
        children = (file.read_text() for file in run.proc.glob("task/*/children"))
        workers = [int(pid) for pid in " ".join(children).split()]
        for worker in workers:
            os.kill(worker, signal.SIGSTOP)
        ready = False
        while not ready:
            time.sleep(1)
            ready = '"mia.ready"' in (run.folder / "events").read_text()
            run.press("white")
        time.sleep(1)
        before, rendered = len(run.onsets), len(list(run.folder.glob("state/speech/*.wav")))
        for worker in workers:
            os.kill(worker, signal.SIGCONT)
        eventually(lambda: len(run.onsets) >= before + 10)
        question = run.onsets[before + 9] - run.onsets[before]
        assert 17.9 < question < 18.2, "these onsets are not nine ticks and then the question"
        during = len(list(run.folder.glob("state/speech/*.wav"))) - rendered
        return grid(run.onsets[before : before + 9]) + (f" ({during} names)" if during else "")


def waiting(command, buttons=()):
    with Run(command, listen=False) as run:
        for button in buttons:
            time.sleep(25)  # the story, and a first step that must be heard to its end
            run.press(button)
        time.sleep(12 if buttons else 10)
        cpu, writes = run.cpu_seconds(), run.fact("io", "syscw")
        time.sleep(WAITING)
        share = (run.cpu_seconds() - cpu) / WAITING
        return f"{share:.1%}, {run.fact('io', 'syscw') - writes}"


def row(measure, *cells):
    print(f"{measure:<44}" + "".join(f"{cell:<22}" for cell in cells), flush=True)


def table_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def beside_the_floor(measure, figures, form, target):
    ours, floor, released = figures
    table_row(measure, "", *map(form.format, figures))
    ratios = f"{ours / floor:.2f}", "", f"{released / floor:.2f}"
    table_row("as a multiple of the floor", target, *ratios)


def sound(released):
    """The first table of docs/figures.md."""
    programs = [(box(), PROJECT), (baseline("floor"), PROJECT), (box(), released)]
    table_row("Measure", "Target", "Box", "Floor", "4.0.0")
    table_row(*["---"] * 5)
    launches = zip(*([launch(*each) for each in programs] for _ in range(LAUNCHES)), strict=True)
    times = [median(each) * 1000 for each in launches]
    beside_the_floor(f"Launch to first sound, median of {LAUNCHES}", times, "{:.0f} ms", "1.2")

    with contextlib.ExitStack() as stack:  # these wait in the lobby while the sentences are timed
        lobbies = [stack.enter_context(Run(*each, listen=False)) for each in programs]
        time.sleep(3)
        spoken = sentences("box"), sentences("floor"), sentences("box", released)
        memory = [run.fact("status", "VmRSS") / 1024 for run in lobbies]
    beside_the_floor("Memory in the lobby", memory, "{:.1f} MB", "1.42")
    halts = (f"{halt:.1f} ms" for _, halt, _, _ in spoken)
    table_row("The mixer's longest halt at a new sentence", "", *halts)
    ratios = (f"{halt / rest:.2f}" for rest, halt, _, _ in spoken)
    table_row("as a multiple of its rest", "1.5", *ratios)
    new, again = ([f"{each[n]:.0f} ms" for each in spoken] for n in (2, 3))
    table_row("Press to the first word of a new sentence", "floor + 20 ms", *new)
    table_row("of a sentence that was just said", "", *again)

    medians, slowest = zip(
        presses(box(CHASE), buffer=512),
        presses(baseline("floor", 512), buffer=512, apart=0.15),
        presses(box(CHASE), released, buffer=512),
        strict=True,
    )
    measure = f"Press to first sample with a buffer of 512, median of {PRESSES}"
    table_row(measure, "12 ms", *(f"{ms:.1f} ms" for ms in medians))
    table_row("the slowest of them", "20 ms", *(f"{ms:.1f} ms" for ms in slowest))


def beat_and_waiting():
    """The second table of docs/figures.md."""
    baselines = [baseline("floor"), baseline("recipe")]
    row("", "box", "floor", "recipe")
    delays = (presses(command, buffer=256) for command in (box(CHASE), *baselines))
    row("press to first sample: median, worst ms", *(f"{a:.1f}, {b:.1f}" for a, b in delays))
    row("ticks off the grid: worst, last ms", box_deal(), *map(baseline_deal, baselines))
    row("  while names render", box_deal(NAMES))
    row("  with a USB card's buffer", box_deal("audio.buffer = 512"))
    row("waiting: CPU, write calls", *map(waiting, [box(), *baselines]))
    row("  with music", waiting(box(CHASE), ["blue"]))
    subprocess.run([sys.executable, "-m", "tests.benchmarks.marathon"], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("only", nargs="?", choices=["sound"])
    flags = parser.parse_args()
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory() as released:
        archive = ["git", "-C", PROJECT, "archive", RELEASED, "companion", "config", "sounds"]
        subprocess.run(["tar", "-xC", released], input=subprocess.check_output(archive), check=True)
        for source in (PROJECT, released):
            compileall.compile_dir(Path(source, "companion"), quiet=1)  # as installing does
        sound(released)
    if not flags.only:
        beat_and_waiting()


if __name__ == "__main__":
    main()
