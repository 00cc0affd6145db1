"""Records part of a first case from the real command and its real mix, for the README."""

import tempfile
from pathlib import Path

import av
import numpy as np

from tests.driver import drive, scripted
from tests.real_box import RATE, RealBox

DOCS = Path(__file__).parent.parent / "docs"
NAMES = {"en": ("Leo", "Emma"), "fr": ("Léo", "Zoé")}
# The prompts that are not answered with white, in order: the lobby, a ripe fruit, two houses,
# a rotten fruit, and a magnifying glass that gives a clue.
PRESSES = {
    "lobby.game": "yellow",
    "lobby.players": "red green",
    "mimose.check": "green green green red green",
    "mimose.split": "green",
}
SECONDS_TO_PRESS = 0.3
FADE = RATE // 2


def play(language):
    """The samples from the second detective's move to the instruction after the first clue."""
    script = scripted(PRESSES)

    def listen_first(ask):
        speech = box.seen("say")[-1]
        box.order(f"until {speech['t'] + speech['seconds'] + SECONDS_TO_PRESS}")
        return script(ask)

    settings = '[names]\nred = "{}"\ngreen = "{}"\n'.format(*NAMES[language])
    with (
        tempfile.TemporaryDirectory() as folder,
        RealBox(folder, f"--language {language}", settings=settings, clock=(3, 1)) as box,
    ):
        drive(box, listen_first, about="one_left")
        start, end = box.seen("move")[1]["t"], box.seen("say")[-1]["t"]
        words = [say["text"] for say in box.seen("say") if start <= say["t"] < end]
        return np.array(box.samples())[round(start * RATE) : round(end * RATE)], words


def write_mp3(samples, path):
    samples[-FADE:] = samples[-FADE:] * np.linspace(1, 0, FADE)
    frame = av.AudioFrame.from_ndarray(samples[None], format="s16", layout="mono")
    frame.sample_rate = RATE
    with av.open(path, "w") as file:
        stream = file.add_stream("mp3", rate=RATE, layout="mono", bit_rate=64_000)
        file.mux([*stream.encode(frame), *stream.encode(None)])


if __name__ == "__main__":
    for language in NAMES:
        samples, words = play(language)
        write_mp3(samples, DOCS / f"first-case-{language}.mp3")
        (DOCS / f"first-case-{language}.txt").write_text("\n".join(words) + "\n", encoding="utf-8")
        print(f"{language}: {len(samples) / RATE:.0f} s")
