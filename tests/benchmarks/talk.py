"""How fast and how long the box talks, from the shipped clips' lengths.

Every word is heard, and each press comes a second after the prompt ends.
"""

import re
import subprocess
import tempfile
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean

from companion.table.buttons import BLUE, FIVE, GREEN, RED, WHITE
from companion.table.events import Say
from companion.table.ports import CLIP_GAP
from tests.benchmarks.turns import LIBRARY, NAMED, NotingFamily, is_story, print_table
from tests.driver import at_random
from tests.family import MIA, MIMOSE, Family
from tests.listening import events, follow
from tests.transcripts.scenarios import SCENARIOS, chase, play_out

KNOWN_GAMES = [
    *(f"{MIA}red,green,blue --mode {mode}" for mode in ("booklet", "buttons", "by-ear", "career")),
    *(f"{MIMOSE}{players}" for players in ("red,green", "red,green,blue")),
]


def syllables_a_second(language):
    """Of every clip in the teaching voice, with its pauses. espeak-ng finds the syllables."""
    script, _ = LIBRARY.scripts(language)
    slow = (each for each in script.sentences() if each.voice == "slow")
    taught = [each for each in slow if LIBRARY.clip(language, script.clip_name(each))]
    command = ["espeak-ng", "-q", "--ipa", "--sep=_", "-v", script.voice.espeak]
    text = " ".join(sentence.text for sentence in taught)
    sounds = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    vowels = [s for s in re.split(r"[_\s]+", sounds) if re.search("[aeiouyæɐɑɒɔəɚɛɜɪʊʌᵻøœ]", s)]
    clips = [LIBRARY.clip(language, script.clip_name(each)) for each in taught]
    pauses = len(taught) * (CLIP_GAP + script.voice_of(taught[0]).pause)
    return len(vowels) / (sum(clip.seconds for clip in clips) + pauses)


def scenario_events(language):
    for games in SCENARIOS.values():
        with tempfile.TemporaryDirectory() as state:
            for flags, script in games:
                family = Family(f"{flags} --language {language}", state=Path(state), steps=True)
                yield from play_out(family, script)


def most_choices(language):
    """The most colours that one breath names, but for lists of players."""
    script, _ = LIBRARY.scripts(language)
    colours = "|".join(script.slots["button"][button] for button in FIVE)
    about_players = tuple(script.slots["players"].values())
    most = 0
    for text in (event["text"] for event in scenario_events(language) if event["event"] == "say"):
        sentences = re.split(r"(?<=[.!?]) ", text)
        offers = [s for s in sentences if not any(p.lower() in s.lower() for p in about_players)]
        offers = [s for s in offers if not re.search(r"found|has won| a (\w+ point|gagné)", s)]
        most = max(most, len(set(re.findall(rf"\b({colours})\b", " ".join(offers).lower()))))
    return most


def knowing(flags, state):
    """Plays until every colour has had every role."""
    follow(Family(flags, state=state), chase("caught", pawns=2))
    for _ in range(3):
        follow(Family(state=state), chase("caught", pawns=2) | {"lobby.rematch": "off"})


def switching_on(language):
    """The most seconds, stories apart, and the most presses to the first card or roll."""
    seconds, presses = [], []
    for flags in KNOWN_GAMES:
        with tempfile.TemporaryDirectory() as state:
            knowing(flags, Path(state))
            for seed in range(4):
                (Path(state) / "game.json").unlink(missing_ok=True)
                (Path(state) / "game.previous.json").unlink(missing_ok=True)
                family = NotingFamily(f"--language {language} --seed {seed}", state=Path(state))
                while family.ask and not (first := events(family, "card") + events(family, "roll")):
                    family.step()
                stories = [each.say for each in family.speeches.values() if is_story(each)]
                seconds.append(first[0]["t"] - sum(say.seconds for say in stories))
                presses.append(len(family.turns))
                family.pull_the_plug()
    return max(seconds), max(presses)


def rounds(flags, policy, count, config=None):
    """Seconds of talk in each round of a game that the table knows."""
    family = Family(flags, config=config)
    family.context.prefer(tips=False)
    family.go_to("setup").press(WHITE)
    while family.ask and sum(roll["side"] == "thief" for roll in events(family, "roll")) <= count:
        family.step(policy)
    family.pull_the_plug()
    starts = [roll["t"] for roll in events(family, "roll") if roll["side"] == "thief"]
    return [
        sum(say.seconds for say in family.seen(Say) if start <= say.t < end)
        for start, end in pairwise(starts)
    ]


def three_player_rounds(language):
    choose = at_random(Random(0), {"mimose.move": {WHITE: 1}, "setup": {WHITE: 1}})
    flags = f"{MIMOSE}red,green,blue --language {language} --seed "
    talk = [seconds for seed in range(30) for seconds in rounds(f"{flags}{seed}", choose, 6)]
    return mean(talk), max(talk)


def rounds_against_the_box(language, *, questions):
    """The box turns two fruits a round on average. `questions` is the share of moves with one."""
    weights = {
        "mimose.sneak": {GREEN: 2, RED: 4, WHITE: 3},
        "mimose.move": {"thief": questions, WHITE: 1 - questions},
        "mimose.split": {GREEN: 1},
        "mimose.doubt": {WHITE: 1},
    }
    choose = at_random(Random(0), weights)
    flags = f"{MIMOSE}red,green --thief box --level 3 --language {language} --seed "
    talk = [s for seed in range(60) for s in rounds(f"{flags}{seed}", choose, 4, NAMED)]
    return mean(talk), max(talk)


def a_question(language):
    """The most presses, and seconds from the first of them to the start of the thief's answer."""
    presses, seconds = [], []
    for seed in range(5):
        flags = f"{MIMOSE}red,green --thief box --language {language} --seed {seed}"
        family = NotingFamily(flags, config=NAMED)
        family.context.prefer(tips=False)
        before = len(family.go_to("mimose.move").turns)
        family.press(BLUE)
        while family.ask and not (clues := events(family, "clue")):
            family.press(GREEN)
        family.pull_the_plug()
        presses.append(len(family.turns) - before)
        seconds.append(clues[0]["t"] - (family.turns[before].t + 1))
    return max(presses), max(seconds)


MEASURES = {
    "teaching, syllables a second": syllables_a_second,
    "most colours named in a breath": most_choices,
    "switch-on to first card or roll: s, presses": switching_on,
    "talk in a three-player round: mean, longest s": three_player_rounds,
    "a round against the box: mean, longest s": partial(rounds_against_the_box, questions=0),
    "with a question in one move of six (target: a mean of 16)": partial(
        rounds_against_the_box, questions=1 / 6
    ),
    "a question in a known game: presses, s (2, 6)": a_question,
}

if __name__ == "__main__":
    print_table(MEASURES)
