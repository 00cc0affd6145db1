"""The story from one evening to the next, and between the games of one evening."""

import pytest

from companion.games import GAMES
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Chapter, Say
from tests.benchmarks.turns import LIBRARY
from tests.host.test_casebook import AGAINST_THE_BOX, CHASE, MIA_BY_EAR, ONE_GAME
from tests.listening import answer, events, follow, says
from tests.transcripts.scenarios import BOX_CAUGHT, chase

BOTH_BY_EAR = (RED, RED, GREEN, WHITE, RED, GREEN, RED)


def opened(family):
    return [(chapter.game, chapter.number) for chapter in family.seen(Chapter)]


def test_an_evening_has_one_chapter_and_then_side_cases(play, state):
    family = play(state=state).press(*MIA_BY_EAR)
    said = follow(family, {"lobby.rematch": "white white off"})
    assert opened(family) == [("mia-london", 1)]
    told = ("opening_1", "crime_1", "culprit_escaped_1", "crime_2", "opening_2")
    assert [says(said, f"mia_casebook.{part}") for part in told] == [True] * 4 + [False]
    family = play(state=state)
    said = follow(family, {"lobby.rematch": "white off"})
    assert opened(family) == [("mia-london", 2)]
    assert says(said, "mia_casebook.crime_3")


def test_a_chapter_that_was_left_waits_for_the_next_evening(play, state):
    family = play(state=state).press(*MIA_BY_EAR).go_to("mia.ready").press(MENU, BLUE, GREEN)
    assert says(follow(family, ONE_GAME), "mia_casebook.crime_1")
    assert opened(family) == [("mia-london", 1)]
    assert says(play(state=state).press(WHITE).heard(), "mia_casebook.opening_1")


def test_past_the_last_chapter_every_case_is_a_side_case(play, state):
    last = GAMES["mia-london"].casebook.chapters
    state.mkdir()
    (state / "records.json").write_text(
        f'{{"version": 4, "content": {{"chapters": {{"mia-london": {last - 1}}}}}}}'
    )
    said = follow(play(state=state).press(*MIA_BY_EAR), ONE_GAME)
    assert says(said, f"mia_casebook.hook_{last}")
    for side in (1, 2):
        family = play(state=state)
        assert says(follow(family, ONE_GAME), f"mia_casebook.crime_{side}")
        assert opened(family) == [("mia-london", last + side)]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("game", ["mia-london", "mimose-sam"])
def test_no_side_case_repeats_a_joke_within_twenty_games(game, language):
    lines = LIBRARY.scripts(language)[0].lines
    stories = [GAMES[game].casebook.side_case(number) for number in range(7, 27)]
    jokes = [lines[line.id] for s in stories for line in (s.opening[0], *s.caught, *s.escaped)]
    assert len(set(jokes)) == 60


def test_a_child_who_missed_a_chapter_hears_its_gist(play, state):
    def evening(*presses):
        said = follow(play(state=state).press(*presses), ONE_GAME)
        return lambda line: says(said, f"mia_casebook.{line}")

    assert not evening(*BOTH_BY_EAR)("last_2")
    alone = evening(RED, GREEN, WHITE, GREEN)
    assert (alone("last_2"), alone("gist_2")) == (True, False)
    assert evening(RED, RED, GREEN, WHITE, GREEN, RED)("gist_3")
    with_a_newcomer = evening(RED, RED, BLUE, WHITE, GREEN, RED)
    assert (with_a_newcomer("last_4"), with_a_newcomer("gist_4")) == (True, False)


@pytest.mark.parametrize(
    ("answers", "moments"),
    [
        ("right right right right", ["early", "ahead"]),
        ("wrong wrong wrong wrong", ["early", "behind"]),
        ("right wrong right right", ["early", "ahead", "behind"]),
    ],
)
def test_the_scoundrel_answers_how_the_case_is_going(play, answers, moments):
    said = follow(play().press(*MIA_BY_EAR), ONE_GAME | {"mia.answer": answers})
    names = ("early", "ahead", "behind")
    assert [name for name in names if says(said, f"mia_casebook.{name}_1")] == moments


@pytest.mark.parametrize(("fruit", "behind"), [("green white " * 2, True), ("", False)])
def test_the_onlookers_speak_between_rounds_and_once_each(play, fruit, behind):
    family = play().press(*AGAINST_THE_BOX)
    said = follow(family, BOX_CAUGHT | ONE_GAME | {"mimose.sneak": fruit})
    names = ("early", "ahead", "behind")
    assert [says(said, f"mimose_casebook.{name}_1") for name in names] == [True, True, behind]
    moments = [
        s for s in family.seen(Say) if any(says(s.text, f"mimose_casebook.{n}_1") for n in names)
    ]
    assert len(moments) == 2 + behind
    for moment in moments:
        assert next(e for e in events(family, "roll") if e["t"] > moment.t)["side"] == "thief"


def test_white_skips_a_moment_and_does_not_start_the_deal(play):
    family = play().press(*MIA_BY_EAR).go_to("mia.answer", accessory="glasses").press(RED)
    family.advance(1)
    moment = family.seen(Say)[-1]
    assert says(moment.text, "mia_casebook.early_1")
    family.tap(WHITE)
    assert family.ask.id == "mia.ready"
    assert family.seen(Say)[-1].t < moment.t + moment.seconds


@pytest.mark.parametrize(
    ("lineup", "script", "speaks"),
    [(CHASE, chase("caught", pawns=2), False), (AGAINST_THE_BOX, BOX_CAUGHT, True)],
)
def test_the_boxs_thief_does_not_speak_a_childs_ending(play, lineup, script, speaks):
    said = follow(play().press(*lineup), script | ONE_GAME)
    assert "Off comes the mask!" in said
    assert ("Well played! But tomorrow" in said) == speaks


def test_a_third_game_is_met_with_a_yawn(play):
    family = play().press(*MIA_BY_EAR)
    for game in (1, 2, 3):
        said = family.go_to("lobby.rematch").heard()
        assert says(said, "mia_casebook.wind_down") == (game == 3)
        family.press(WHITE)


def test_the_same_children_change_games_without_joining_again(play):
    family = play().press(*BOTH_BY_EAR).go_to("lobby.rematch")
    said = answer(family, RED)
    assert says(said, "lobby.game")
    assert not said.has("lobby.again")
    assert "Red and Green are playing" in said
    assert family.press(YELLOW).ask.id == "lobby.teach"
    assert family.take_back().press(YELLOW).ask.id == "lobby.players"


def test_a_lone_child_is_offered_the_career_first(play):
    alone = play().press(RED, RED, WHITE)
    assert "career" in answer(alone, RED)
    assert not answer(play().press(RED, RED, GREEN, WHITE), RED).has("mia.modes_alone")
    taught = play().press(RED, RED, WHITE, WHITE, BLUE).go_to("mia.answer")
    assert len(events(taught, "card")) == 5


def test_press_white_is_for_a_first_game_and_for_help(play, state):
    cards = (RED, RED, GREEN, WHITE, RED, RED, RED)
    assert "Press white to start" in follow(play(state=state).press(*cards), ONE_GAME)
    family = play(state=state).go_to("mia.ready")
    assert not family.heard().has("mia.start")
    family.advance(40)
    assert "Press white to start" in family.heard()
