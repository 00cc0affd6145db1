"""Two scripts of a first game, under the brief for a reader who has never seen the box.

`python -m tests.benchmarks.reading mia` prints a script; the other game is `mimose`.
`python -m tests.benchmarks.reading FILE FILE` puts two scripts, unlabelled, under the brief.
"""

import sys
from pathlib import Path

from tests.family import Family
from tests.transcripts.scenarios import FIRST_CHASE, FIRST_DECKS, as_text, first_case, play_out

BRIEF = """\
Below are two scripts. Each is all that a talking box said while two children played the same board
game with it for the first time, with the game's real pieces in front of them. The box has four
coloured buttons, a white one and a little one. A line that starts with > is a press, and the box
waits for it as long as it takes.

The younger child is five, cannot read, and acts at once on what is said. Which script gets her
through the game with no adult? Which leaves her wanting another game? Quote the three worst moments
of each.
"""
GAMES = {
    "mia": first_case("red", "red green", FIRST_DECKS),
    "mimose": first_case("yellow", "red green", FIRST_CHASE),
}

if __name__ == "__main__":
    if sys.argv[1] in GAMES:
        for event in play_out(Family(steps=True), GAMES[sys.argv[1]]):
            if event["event"] in ("say", "press") and event.get("button") != "off":
                print(as_text(event))
    else:
        print(BRIEF)
        for letter, file in zip("AB", sys.argv[1:], strict=True):
            print(f"== Script {letter}\n\n{Path(file).read_text('utf-8')}")
