"""A month of play by two named children: twelve evenings of two or three games, on one box.

`python -m tests.benchmarks.month LANGUAGE` prints all that they hear.
"""

import functools
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from companion.games import GAMES
from companion.table.buttons import BLUE, GREEN, RED, WHITE, YELLOW
from companion.table.events import Chapter
from tests.benchmarks.turns import NAMED, NotingFamily, print_table
from tests.driver import drive, scripted
from tests.transcripts.scenarios import FIRST_CHASE

BOTH, ALONE = (RED, GREEN), (GREEN,)
# Each way to play, as its presses in the lobby: the game, the mode, and the thief.
WAYS = {
    "cards": (RED, RED, None),
    "career": (RED, BLUE, None),
    "box": (YELLOW, RED, WHITE),
    "thief": (YELLOW, RED, RED),
}
MONTH = [
    (BOTH, "cards cards"),
    (BOTH, "box box"),
    (BOTH, "cards box box"),
    (ALONE, "career career career"),
    (BOTH, "cards cards thief"),
    (BOTH, "box box"),
    (BOTH, "thief thief cards"),
    (BOTH, "cards cards"),
    (BOTH, "box box cards"),
    (ALONE, "career career box"),
    (BOTH, "cards box"),
    (BOTH, "thief cards cards"),
]
PRESS_WHITE = re.compile(r"press white|appuie sur le blanc", re.IGNORECASE)


def script_of_a_game(way, players, chance):
    """Seven cards in ten are right. A chase has five rounds and two questions."""
    right = [[p for p in players if chance.random() < 0.7] for _ in range(4)]
    rounds = [("white " * 2 if way == "box" else "white " * 3) for _ in range(4)]
    for asked in chance.sample(range(1, 4), 2):
        rounds[asked] = rounds[asked][6:] + "thief white "
    return {
        "mia.locked": " ".join(players * 4),
        "mia.right": " ".join(" ".join([*some, "white"]) for some in right),
        "mia.answer": " ".join("right" if some else "wrong" for some in right),
        "mimose.sneak": "green white red white white green white green white",
        "mimose.move": "".join(rounds) + ("me" if way == "box" else "white me"),
        **FIRST_CHASE,
        "mimose.left": "green",
        "surprise": "green",
        "lobby.pace": "red",
    }


def play_a_game(family, way, players, last, chance):
    """From the lobby or the offer of a rematch, to the next such offer."""
    game, mode, thief = WAYS[way]
    same = last == (players, way)
    lobby = {
        "lobby.rematch": WHITE if same else RED,
        "lobby.game": WHITE if same else game,
        "lobby.same": RED,
        "lobby.mode": mode,
        "lobby.thief": thief,
    }
    script = scripted(script_of_a_game(way, players, chance))

    def choose(ask):
        if ask["id"] == "lobby.players":
            return next((p for p in players if p in ask["choices"]), WHITE)
        return lobby.get(ask["id"]) or script(ask)

    drive(family, choose, event="result")
    if family.ask.id != "lobby.rematch":
        drive(family, choose, event="ask", id="lobby.rematch")


@functools.cache
def month(language):
    """Each evening's family, and for each game its way and the places of its events."""
    evenings, games, last, chance = [], [], None, Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for seed, (players, ways) in enumerate(MONTH):
            flags = f"--language {language} --seed {seed}"
            family = NotingFamily(flags, state=Path(folder) / "state", config=NAMED)
            for way in ways.split():
                began = len(family.events)
                play_a_game(family, way, players, last, chance)
                said = [s.say for at, s in family.speeches.items() if at >= began]
                games.append((way, said))
                last = players, way
            family.pull_the_plug()
            evenings.append(family)
    return evenings, games


def casts_share(language, way):
    """Of the speech in every game but the first of that way, lobby included."""
    said = [say for name, game in month(language)[1] if name == way for say in game]
    first = next(game for name, game in month(language)[1] if name == way)
    said = said[len(first) :]
    cast = sum(each.end - each.start for say in said for each in say.speakers)
    return 100 * cast / sum(say.seconds for say in said)


def evenings_of_chapters(language):
    """At this month's rate, for the game whose casebook goes faster."""
    evenings, _ = month(language)
    opened = Counter(chapter.game for family in evenings for chapter in family.seen(Chapter))
    return min(GAMES[game].casebook.chapters * len(evenings) / n for game, n in opened.items())


def texts(language):
    return [say.text for _, game in month(language)[1] for say in game]


def report():
    print_table(
        {
            "games in the month": lambda language: len(month(language)[1]),
            "evenings until a casebook is used up": evenings_of_chapters,
            **{
                f"the cast's share of a known game, %: {way}": functools.partial(
                    casts_share, way=way
                )
                for way in WAYS
            },
            '"press white"': lambda language: len(PRESS_WHITE.findall(" ".join(texts(language)))),
        }
    )
    for language in ("en", "fr"):
        print(f"\nmost repeated in {language}, the calls of a deal included")
        sentences = Counter(
            s for text in texts(language) for s in re.split(r"(?<=[.!?]) +(?!!)", text)
        )
        for sentence, count in sentences.most_common(10):
            print(f"{count:5} {sentence}")


if __name__ == "__main__":
    if sys.argv[1:]:
        for way, said in month(sys.argv[1])[1]:
            print(f"\n== {way}", *(say.text for say in said), sep="\n")
    else:
        report()
