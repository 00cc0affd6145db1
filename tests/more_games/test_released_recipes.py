"""Every verb and field that the recipes of earlier releases documented."""

import subprocess
import sys
from pathlib import Path

import pytest

from companion.games import GAMES, registry
from companion.games.casebook import Casebook
from companion.games.game import Frozen, Game, Lineup, Options, Outcome
from companion.table.asking import Care
from companion.table.buttons import GREEN, RED, WHITE, Button
from companion.table.dealing import Call
from companion.table.effects import Effect
from companion.table.events import Ask, Chapter, Score
from companion.table.line import Line
from companion.table.table import Table
from tests.listening import follow, says

VERBS = ("say", "tell", "opening", "ending", "teach", "explain", "step", "preface", "tip", "call")
LINES = "\n".join(
    ['[slots.game]\nold = "the old game"\n[old]\noffer = "For the old game, press green."']
    + [f'{verb} = "This is {verb}."' for verb in (*VERBS, "question")]
)
OLD = "--game old --players "


class Facts(Frozen, frozen=True):
    players: tuple[Button, ...]
    die: tuple[int, ...]
    hats: tuple[str, ...]
    rung: int
    over: bool = False


def start(lineup: Lineup, options: Options) -> Facts:
    return Facts(lineup.players, options.die, options.card_names["hat"], options.rung)


def scene(facts: Facts, table: Table) -> Facts:
    question = Line("old.question")
    table.tell_opening(Line("old.opening"))
    table.say(Line("old.say"))
    table.sound(Effect.DICE)
    table.tell(Line("old.tell"))
    table.step(Line("old.step"))
    for _ in range(2):
        table.teach("old.role", facts.players, Line("old.teach"))
        table.tip(Line("old.tip"))
        table.go_on("old.go_on", question)
    table.explain(Line("old.explain"))
    table.preface(Line("old.preface"))
    table.ask(Ask("old.ask", (RED,)), question, short=[question], care=Care.SECRET, music=True)
    caught = table.confirm("old.confirm", question)
    table.choose("old.choose", {RED: "new", WHITE: "go-on"}, question)
    table.deal([Call(Score({RED: 7}), Line("old.call"), RED)], count_in=question)
    table.emit(Score({RED: 8}))
    table.tell_ending(Line("old.ending"), caught=caught)
    return Facts(facts.players, facts.die, facts.hats, facts.rung, over=True)


OLD_GAME: Game[Facts] = Game[Facts](
    id="old",
    script="old",
    modes=("only",),
    fewest_players=1,
    has_thief=False,
    state=Facts,
    start=start,
    play=scene,
    outcome=lambda facts: Outcome(facts.players, rung=facts.rung + 1) if facts.over else None,
    where=lambda _: Line("old.question"),
    rule=lambda _: [Line("old.question")],
    decision=lambda _: None,
    sealed=lambda _: False,
)


def test_every_verb_is_heard_and_a_lesson_or_a_tip_only_once(play, state, register):
    def times(players):
        family = play(OLD + players, state=state)
        said = follow(family, {})
        assert [score.scores[RED] for score in family.seen(Score)] == [7, 8]
        return {verb: said.count(f"This is {verb}.") for verb in VERBS}

    register(OLD_GAME, LINES)
    once = dict.fromkeys(VERBS, 1)
    assert times("red") == once
    assert times("red") == once | {"teach": 0, "tip": 0}
    assert times("red,green") == once


def test_a_casebook_takes_the_place_of_the_opening_and_the_ending(play, register):
    register(OLD_GAME._replace(casebook=Casebook("mia_casebook", Effect.TOWN, ())), LINES)
    family = play().press(GREEN, RED, WHITE)
    said = follow(family, {"lobby.rematch": "off"})
    assert [chapter.number for chapter in family.seen(Chapter)] == [1]
    assert says(said, "mia_casebook.opening_1")
    assert says(said, "mia_casebook.caught_1")
    assert "This is ending." not in said


def test_the_first_options_have_the_settings_and_each_teams_rung(play, state, register):
    begun = []

    def watched(lineup, options):
        begun.append(start(lineup, options))
        return begun[-1]

    register(OLD_GAME._replace(start=watched), LINES)
    settings = 'mimose.die = [4, 5]\ncards.hat = ["a", "b", "c", "d", "e"]'
    for players in ("red", "red", "green", "red"):
        follow(play(OLD + players, state=state, settings=settings), {})
    assert [facts.rung for facts in begun] == [0, 1, 0, 2]
    assert (begun[0].die, begun[0].hats) == ((4, 5), tuple("abcde"))


def test_options_made_by_hand_have_the_first_releases_die():
    assert Options(seed=1).die == (1, 1, 2, 2, 3, 3)


def test_a_game_with_no_lines_is_refused_by_name(register):
    with pytest.raises(ValueError, match=r"old has no lines: write config/lines/old/en\.toml"):
        registry(OLD_GAME)
    register(OLD_GAME, LINES)
    assert registry(*GAMES.values()) == GAMES


@pytest.mark.parametrize(
    ("games", "cause"),
    [
        ([OLD_GAME, OLD_GAME], "two games have the id old"),
        ([OLD_GAME._replace(modes=())], "no mode"),
    ],
)
def test_a_game_that_the_lobby_could_not_offer_is_refused(register, games, cause):
    register(OLD_GAME, LINES)
    with pytest.raises(ValueError, match=cause):
        registry(*games)


MISSPELT = """
from companion.games.game import Game, GameSettings, Lineup, Options, Progress

class Dice(GameSettings, frozen=True):
    die: int = 6

class Other(GameSettings, frozen=True): ...

def start(lineup: Lineup, options: Options[Dice, Progress]) -> int:
    return options.settings.die + int(options.settings.dye)

def describe(game: Game[int, Other, Progress]) -> None:
    game._replace(start=start)
"""


def test_mypy_catches_a_misspelt_setting_and_another_games_settings(tmp_path):
    (tmp_path / "misspelt.py").write_text(MISSPELT)
    command = [sys.executable, "-m", "mypy", tmp_path / "misspelt.py"]
    root = Path(__file__).parents[2]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True, check=False)
    errors = [line for line in done.stdout.splitlines() if ": error: " in line]
    assert len(errors) == 2, done.stdout + done.stderr
    assert '"Dice" has no attribute "dye"' in errors[0]
    assert 'Argument "start"' in errors[1]
