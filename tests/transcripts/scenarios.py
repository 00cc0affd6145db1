"""The games whose transcripts are committed beside this file. `make transcripts` rewrites them."""

import tempfile
from pathlib import Path
from unittest import mock

import msgspec

from companion.games import GAMES
from companion.table.buttons import GREEN, RED, Button
from tests.driver import drive, scripted
from tests.family import MIA, MIMOSE, Family

HERE = Path(__file__).parent
LANGUAGES = ("en", "fr")


def chase(ending, *, pawns, detours="", rounds=2):
    """Whole rounds, then the ending."""
    moves = "white " * (pawns + 1) + "white " + detours + " white" * pawns
    moves += " white" * (pawns + 1) * (rounds - 2)
    if ending == "feast":
        return {"mimose.move": f"{moves} me me", "mimose.fruits": "red green"}
    return {
        "mimose.move": f"{moves} white me me",
        "mimose.clue": "green white red",
        "mimose.accuse": "red green",
        "mimose.verdict": GREEN if ending == "caught" else RED,
    }


def first_case(game, players, script=None):
    """From the lobby of a box that nobody has played on, until the next game is offered."""
    lobby = {"lobby.game": game, "lobby.players": players, "lobby.rematch": "off"}
    return lobby | (script or {})


# A house, a miss, a clue, another clue that leaves one face, and the run to the middle.
FIRST_CHASE = {
    "mimose.check": "green green red  red green red green red  green green green red green red",
    "mimose.split": "green green",
}
FIRST_CHASE_ALONE = {
    "mimose.check": "green green  red green red  green red  red green green  green green",
    "mimose.split": "green green",
}
# The second clue is no help, and a house leaves the last face.
FIRST_CHASE_OF_FOUR = {
    "mimose.check": "green green green red  red green red green red red  "
    "green green green green red  red green",
    "mimose.split": "green red",
}
# Green misses the glasses, and Red the moustache.
FIRST_DECKS = {
    "mia.locked": "red green " * 3,
    "mia.right": "red white green white red green white",
}
# A fruit in the first round, a question in the second, and the thief named in the fourth.
BOX_CAUGHT = {
    "mimose.sneak": "green white red white",
    "mimose.move": "white white thief" + " white" * 5 + " me",
    "mimose.split": "green",
    "mimose.left": "green",
}

# Each is a list of (flags, script), played one after another on the same box.
SCENARIOS = {
    "first-case-mia": [
        ("", first_case("red", "red green", FIRST_DECKS)),
        ("", {"mia.right": "green white red green white green", "lobby.rematch": "off"}),
    ],
    "first-case-mia-no-cards": [
        ("", first_case("red", "blue", {"mia.twins": "blue", "mia.answer": "right " * 4}))
    ],
    "first-case-mimose": [
        ("", first_case("yellow", "red green", FIRST_CHASE)),
        ("", BOX_CAUGHT | {"lobby.rematch": "off"}),
    ],
    "first-case-mimose-alone": [("", first_case("yellow", "green", FIRST_CHASE_ALONE))],
    "first-case-mimose-four-players": [
        ("", first_case("yellow", "red yellow green blue", FIRST_CHASE_OF_FOUR))
    ],
    "short-way": [
        ("", first_case("yellow", "red green", BOX_CAUGHT | {"lobby.teach": "red"})),
        ("", first_case("red", "red green", {"lobby.teach": "red"})),
    ],
    "mia-booklet-tie": [
        (
            MIA + "red,yellow,green",
            {
                "mia.locked": "red wait green yellow",
                "mia.right": "red yellow white yellow white red yellow green white red green white",
            },
        )
    ],
    "mia-booklet-escaped-then-shared": [
        (MIA + "red,green", {}),
        (MIA + "red,green", {"mia.right": "red green white"}),
    ],
    "mia-booklet-alone": [(MIA + "blue", {"mia.right": "blue white white blue"})],
    "mia-buttons": [
        (MIA + "red,blue --mode buttons", {"mia.answer": "wait red green", "mia.boxed": "red"})
    ],
    "mia-by-ear": [(MIA + "red,blue --mode by-ear", {"mia.answer": "right wrong " * 3 + "right"})],
    "mia-career": [
        (MIA + "red --mode career", {"mia.answer": answers})
        for answers in ("right " * 4, "right right right wrong", "wrong " * 4, "wrong " * 4)
    ],
    "mimose-box-dice-caught": [
        (MIMOSE + "red,green,blue", chase("caught", pawns=2, detours="thief wait thief thief"))
    ],
    "mimose-box-dice-fooled-two-players": [(MIMOSE + "red,blue", chase("fooled", pawns=2))],
    "mimose-box-dice-feast-four-players": [
        (MIMOSE + "red,yellow,green,blue --seed 3", chase("feast", pawns=3))
    ],
    "mimose-real-dice-caught-then-feast": [
        (MIMOSE + "red,green,blue --mode real-dice", chase("caught", pawns=2, detours="thief")),
        (MIMOSE + "red,green --mode real-dice --thief green", chase("feast", pawns=2)),
    ],
    "mia-together-caught-then-escaped": [
        (MIA + "red,green --together", {"mia.right": "red white white red green"}),
        (MIA + "red,green --together --mode by-ear", {"mia.answer": "wrong " * 8}),
    ],
    "mia-career-two-ranks": [
        (MIA + "red --mode career", {"mia.answer": "right " * 4}),
        (MIA + "red,green --mode career", {"mia.answer": "right " * 8}),
    ],
    "mimose-against-the-box": [
        (
            MIMOSE + "red,green --thief box",
            {
                "mimose.sneak": "red green white green wait white",
                "mimose.move": "white thief white white thief white me",
                "mimose.split": "green red",
                "mimose.left": "green",
            },
        ),
        (
            MIMOSE + "red,green --thief box --seed 2",
            {
                "mimose.sneak": "red white red green",
                "mimose.move": "white thief white me",
                "mimose.split": "green",
                "mimose.left": "green",
            },
        ),
        (
            MIMOSE + "red,green --thief box --seed 3",
            {"mimose.move": "me", "mimose.left": "green " * 9},
        ),
        (
            MIMOSE + "blue --thief box --mode real-dice",
            {"mimose.sneak": "green green white green green", "mimose.home": "red green"},
        ),
    ],
    "casebook-three-chapters": [
        (
            "",
            {
                "lobby.game": "red",
                "lobby.teach": "red",
                "lobby.mode": "green",
                "mia.answer": "right " * 4 + "wrong " * 4 + "right " * 4,
                "surprise": "green",
                "lobby.pace": "red red red",
                "lobby.rematch": "white white off",
            },
        )
    ],
    "lobby-two-evenings": [
        (
            "",
            {
                "lobby.game": "yellow",
                "lobby.players": "red green blue",
                "lobby.teach": "red",
                "lobby.thief": "green",
                "mimose.move": "me " + "white " * 3 + "me white menu off",
                "pause": "yellow red",
                "lobby.rematch": "white white",
            },
        ),
        ("", {"lobby.resume": "green", "mimose.move": "me " * 3, "lobby.rematch": "off"}),
        ("", {"mimose.move": "off"}),
    ],
}


def play_out(family, script):
    """The log of a family that follows the script, and otherwise takes the plainest way."""
    drive(family, scripted(script))
    return family.log()


def as_text(event):
    facts = {key: value for key, value in event.items() if key not in ("event", "t", "choices")}
    match event["event"]:
        case "say":
            names = dict.fromkeys(each["name"] for each in event.get("speakers", ()))
            return event["text"] + "".join(f"  [{name}]" for name in names)
        case "press":
            return f"    > {event['button']}"
        case "lamps" | "close" | "card" | "share":
            return None
        case "sound":
            return None if facts["name"] in (*Button, "tick") else f"    ({facts['name']})"
        case kind:
            return f"    {kind} " + msgspec.json.encode(facts).decode().replace('"', "")


# The lobby names every game, so a third one is left out of these.
@mock.patch.dict(GAMES, {game: GAMES[game] for game in ("mia-london", "mimose-sam")}, clear=True)
def transcript(name, language, switch_on=Family):
    lines = []
    with tempfile.TemporaryDirectory() as state:
        for flags, script in SCENARIOS[name]:
            family = switch_on(f"{flags} --language {language}", state=Path(state), steps=True)
            lines += [f"\n== companion {flags}".rstrip(), *map(as_text, play_out(family, script))]
    return "\n".join(filter(None, lines)).lstrip() + "\n"


if __name__ == "__main__":
    for language in LANGUAGES:
        (HERE / language).mkdir(exist_ok=True)
        for stale in (HERE / language).iterdir():
            stale.unlink()
        for name in SCENARIOS:
            (HERE / language / f"{name}.txt").write_text(transcript(name, language), "utf-8")
