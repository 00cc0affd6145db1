"""A search of seeded random evenings for the longest talk with nothing to do.

A talk is all the speech between two things to do: presses, or cards to turn or follow. Stories
are left out, and do not end a talk. What is said while a prompt is open, such as help, is a talk
of its own, since the child could have answered before it.
"""

import sys
import tempfile
from pathlib import Path
from random import Random
from typing import NamedTuple

from companion.games.mia_london.events import Card
from companion.table.buttons import BLUE, COLOURS, FIVE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask, Close
from tests.benchmarks.turns import NotingFamily, is_story
from tests.driver import at_random
from tests.family import calls_for

BOXES, EVENINGS, PROMPTS = 40, 5, 70
TARGET = 12
CARD_NAMES = "[cards]\n" + "".join(
    f"{deck} = {[f'the {look} one' for look in ('tall', 'round', 'spotty', 'pointy', 'floppy')]}\n"
    for deck in ("hat", "glasses", "moustache", "bowtie")
)
# Weights, so that games get finished, and the wiring test and the language are left alone.
LIKELY = {
    "lobby.resume": {GREEN: 8, RED: 1},
    "lobby.rematch": {WHITE: 4, YELLOW: 1, RED: 1},
    "pause": {WHITE: 3, RED: 3, YELLOW: 3, GREEN: 1},
    "settings": {WHITE: 2, YELLOW: 1, BLUE: 1},
    "mimose.still_out": {GREEN: 8, RED: 1},
    "mia.twins": {WHITE: 20, BLUE: 1},
    "mimose.move": {WHITE: 12} | dict.fromkeys(COLOURS, 2),
}


class Talk(NamedTuple):
    seconds: float
    lines: tuple[str, ...]
    text: str


def play(family, players, chance):
    """Random answers with pauses, waits and stray presses, until the plug is pulled."""
    is_sharp = chance.random() < 0.5  # or nobody would earn a badge
    for _ in range(chance.randint(PROMPTS // 4, PROMPTS * 2)):
        if not (ask := family.ask):
            break
        whim = chance.random()
        if whim < 0.05:
            family.press(MENU)
        elif whim < 0.08:
            family.advance(45)
        elif whim < 0.1:
            family.press(chance.choice(FIVE))
        elif ask.id == "lobby.players":
            family.press(next((p for p in players if p in ask.buttons), ask.buttons[-1]))
        elif ask.id == "mia.answer" and is_sharp and calls_for(family, ask):
            family.press("right")
        else:
            family.step(at_random(chance, LIKELY))
            if ask.id == "mia.ready" and chance.random() < 0.15:
                family.advance(chance.uniform(2, 12))
                if chance.random() < 0.5:
                    break
                family.tap(MENU)
    family.pull_the_plug()


def talks(family):
    """The runs of speeches."""
    run, is_open = [], False
    for place, event in enumerate(family.events):
        speech = family.speeches.get(place)
        is_open = isinstance(event, Ask) or (is_open and not isinstance(event, Close))
        if run and ((speech and is_open) or isinstance(event, Close | Card)):
            yield run
            run = []
        if speech and not is_story(speech):
            run.append(speech)
    if run:
        yield run


def search(language):
    """The longest talk of each run of lines, longest first."""
    found = {}
    for box in range(BOXES):
        chance = Random(box)
        with tempfile.TemporaryDirectory() as folder:
            config = Path(folder) / "companion.toml"
            config.write_text(CARD_NAMES if box % 3 == 0 else "")
            for evening in range(EVENINGS):
                if evening == 0 or chance.random() < 0.3:
                    players = chance.sample(COLOURS, 1 + (box + evening) % 4)
                flags = f"--language {language} --seed {box * EVENINGS + evening}"
                family = NotingFamily(flags, state=Path(folder) / "state", config=config)
                play(family, players, chance)
                for run in talks(family):
                    lines = tuple(line for speech in run for line in speech.lines)
                    text = " ".join(speech.say.text for speech in run)
                    talk = Talk(sum(speech.say.seconds for speech in run), lines, text)
                    found[lines] = max(talk, found.get(lines, talk))
    return sorted(found.values(), reverse=True)


def report(shown=5):
    for language in ("en", "fr"):
        found = search(language)
        over = sum(talk.seconds > TARGET for talk in found)
        print(f"\nlongest talks in {language}: {over} of {len(found)} kinds pass {TARGET} s")
        for talk in found[:shown]:
            print(
                f"{talk.seconds:5.1f} s  {talk.text}\n         {' '.join(talk.lines)}", flush=True
            )


if __name__ == "__main__":
    report(*map(int, sys.argv[1:2]))  # how many to show
