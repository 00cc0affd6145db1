"""Each rule of the rulebook is taught when it matters, one at a time, and to those who need it."""

import re

import pytest

from companion.games import GAMES
from companion.table.buttons import BLUE, MENU, WHITE
from companion.table.events import Lesson, Say
from tests.benchmarks.turns import NotingFamily
from tests.family import MIA, MIMOSE
from tests.listening import events, follow, says
from tests.transcripts.scenarios import BOX_CAUGHT, FIRST_CHASE, chase, first_case, play_out

# Each rule of a rulebook, and a pattern for the ways in which the box says it.
ANY_GAME = {"there is a menu button": "little button is for later"}
MIA_ALWAYS = {
    "all come twice but one": "has a twin, except|that comes only once|only once is the scoundrel",
    "most accessories wins": "most cards right is the winner",
}
MIA_CARDS = {
    "a booklet each": "one of the little books|a little book each",
    "four decks, shuffled face down": (
        "four stacks.*Mix each one, face down|with a bow tie. Then press white. Mix them, face down"
    ),
    "one of each is hidden unseen": (
        "no peeking, hide those four|Mix them, face down. \\w+, hide one in the game's box, with no"
    ),
    "the oldest turns, and plays too": "oldest player turns the cards when I say, and plays too",
    "cards go face up, side by side": "face up, side by side|face up. A new card, beside",
    "later cards cover earlier ones": "New cards cover old ones|A new card, on the first one",
    "four, three, two and one piles": "four piles.*three piles.*two piles.*one pile",
    "booklets are closed in a deal": "Books shut",
    "the hidden cards are turned in order": "hidden hat.*hidden glasses.*hidden moustache",
}
MIA_BOOKLET = {
    "the answer is found in secret": "book, in secret|do not tell",
    "the flap keeps it": "flap of your book keeps your page|flap over, to keep your page",
    "booklets are opened at the end": "Lay your books open",
    "the lowest accessory breaks a tie": "last cards are the hardest",
}
MIA_BUTTONS = {"a button is a picture": "Red stands for the first.*white is the last"}
MIA_EAR = {"a button is a card": "Press that colour"}
CHASE = {
    "the boards are set out": "big board.*board of faces",
    "pawns start at the centre": "[Ss]tand (it|them) in the middle",
    "fruit goes face down on the glasses": "picture side down. Put one on each magnifying glass",
    "suspects go face down on the houses": "picture side down. Put one on each house",
    "the thief needs four ripe fruits and the centre": "[Ww]ith four ripe fruits",
    "the detectives seek the thief's face": "which face is the thief|one of the neighbours",
    "no diagonals": "never corner to corner",
    "a move may be shorter": "stop early",
    "pawns pass and share spaces": "pass each other, and even share a space",
    "picking up does not end a move": "does not stop you",
    "some fruit is rotten": "Rotten fruit does not count",
    "the dice are shared": "you choose who gets them|share the three numbers|share them out",
    "every pawn gets a die": "at least one number",
    "a house clears a suspect": "at home is not the thief|at home, so that is not the thief",
    "its token is discarded": "searched, its little face goes in the game's box",
    "an empty glass gives a question": "there is a clue![^!]*magnifying glass with no fruit",
    "an answer rules suspects out": "[Cc]over (all )?the (others|rest|faces that have it)",
    "accusing is done at the centre": "press their colour in the middle",
    "a wrong accusation loses": "wrong face, the thief wins",
}
PLAYER_THIEF = {
    "the last token is the thief's secret": "left over. Thief, that is you",
    "fruit is seen in secret and kept face down": "peeks at it, and keeps it face down",
    "a young thief may keep fruit face up": "young thief",
    "the thief tells the truth": "[Tt]ell the truth",
}
BOX_THIEF = {
    "the spare face is covered": "on holiday, so (it|that) is not the thief",
    "the last face is never covered": "last face never gets covered",
}
SEVERAL = {
    "the head has a token": "Head Detective holds the special token",
    "the head changes each round": "take turns to lead",
}
LONE = {"a lone detective has two pawns": "[Cc]hooses? two figures"}
REAL_DICE = {"dice are added up": "dice add up"}

TIE = {"mia.right": "red white green white"}
CAUGHT = chase("caught", pawns=2, detours="thief", rounds=4)
FOUR = "red yellow green blue"
TABLES = {
    MIA + "red,green": (TIE, MIA_ALWAYS | MIA_CARDS | MIA_BOOKLET),
    MIA + "red,green --mode buttons": ({}, MIA_ALWAYS | MIA_CARDS | MIA_BUTTONS),
    MIA + "red,green --mode by-ear": ({}, MIA_ALWAYS | MIA_EAR),
    MIA + "red,green --mode career": ({}, MIA_ALWAYS | MIA_EAR),
    MIMOSE + "red,green,blue": (CAUGHT, CHASE | PLAYER_THIEF | SEVERAL),
    MIMOSE + "red,green": (CAUGHT, CHASE | PLAYER_THIEF | LONE),
    MIMOSE + "red,green,blue --mode real-dice": (
        CAUGHT,
        CHASE | PLAYER_THIEF | SEVERAL | REAL_DICE,
    ),
    MIMOSE + "red,green --mode real-dice": (CAUGHT, CHASE | PLAYER_THIEF | LONE | REAL_DICE),
    MIMOSE + "red,green --thief box": (BOX_CAUGHT, CHASE | BOX_THIEF | SEVERAL),
}
FIRST_CASES = {
    ("red", "red green"): (TIE, MIA_ALWAYS | MIA_CARDS | MIA_BOOKLET),
    ("yellow", "red"): (BOX_CAUGHT, CHASE | BOX_THIEF | LONE),
    ("yellow", "red green"): (BOX_CAUGHT | FIRST_CHASE, CHASE | BOX_THIEF | SEVERAL),
    ("yellow", FOUR): (
        chase("caught", pawns=3, detours="thief", rounds=4),
        CHASE | PLAYER_THIEF | SEVERAL,
    ),
}


def unsaid(rules, said):
    return [rule for rule, words in (ANY_GAME | rules).items() if not re.search(words, said)]


def lessons(family):
    return [lesson.rule for lesson in family.seen(Lesson)]


def prompts(family, script):
    """For each press, the rules taught since the last one, and the prompt that it answers."""
    rules, ask = [], None
    for event in play_out(family, script):
        rules += [event["rule"]] if event["event"] == "lesson" else []
        ask = event if event["event"] == "ask" else ask
        if event["event"] == "press":
            yield rules, ask
            rules = []


@pytest.mark.parametrize("flags", TABLES)
def test_three_games_teach_every_rule(play, state, flags):
    script, rules = TABLES[flags]
    said = " ".join(follow(play(flags, state=state), script) for _ in range(3))
    assert unsaid(rules, said) == []


@pytest.mark.parametrize(("game", "players"), FIRST_CASES)
def test_a_first_case_and_two_more_games_teach_every_rule(play, state, game, players):
    script, rules = FIRST_CASES[game, players]
    evenings = [first_case(game, players, script), *[script | {"lobby.rematch": "off"}] * 2]
    said = " ".join(follow(play(state=state), evening) for evening in evenings)
    assert unsaid(rules, said) == []


@pytest.mark.parametrize(("game", "players"), FIRST_CASES)
def test_every_rule_that_came_up_is_heard_by_the_end_of_the_third_game(play, state, game, players):
    later = FIRST_CASES[game, players][0] | {"lobby.rematch": "off"}
    came_up, heard = set(), set()
    for script in (first_case(game, players), later, later):
        family = play(state=state, kind=NotingFamily)
        for _, ask in prompts(family, script):
            came_up.update(line.id for line in family.context.table.coach.help(ask["id"]))
        heard.update(family.heard().lines)
    steps = GAMES[events(family, "start")[0]["game"]].course.steps
    heard |= {rule for step in steps if step.id in heard for rule in step.also}
    assert (came_up - heard, len(came_up) > 4) == (set(), True)


@pytest.mark.parametrize(("game", "players"), FIRST_CASES)
def test_a_prompt_has_one_rule_at_most(play, game, players):
    script = first_case(game, players, FIRST_CASES[game, players][0])
    assert max(len(rules) for rules, _ in prompts(play(), script)) == 1


def test_the_tie_break_is_explained_whenever_it_decides(play, state):
    games = (follow(play(MIA + "red,green", state=state), s) for s in ({}, TIE, TIE))
    assert [says(said, "mia.goal_tie") for said in games] == [False, True, True]


def test_each_colour_is_taught_each_role_the_first_time_that_it_has_it(play, state):
    def taught(thief):
        family = play(f"{MIMOSE}red,green,blue --thief {thief}", state=state)
        follow(family, CAUGHT)
        rules = ("box.menu", "mimose.goal", "mimose.goal_detectives")
        return [rule.rpartition(".")[2] for rule in rules if rule in lessons(family)]

    assert taught("red") == ["menu", "goal", "goal_detectives"]
    assert taught("red") == []
    assert taught("green") == ["goal", "goal_detectives"]
    assert taught("blue") == ["goal"]
    assert taught("green") == []


def test_a_newcomer_gets_short_rules_on_their_own_turns(play, state):
    for _ in range(4):
        follow(play(MIMOSE + "red,green --thief box", state=state), BOX_CAUGHT)
    family = play(state=state)
    moves = {"mimose.move": "white " * 12 + "off"}
    asked = list(prompts(family, first_case("yellow", "red yellow green", moves)))
    assert "lobby.teach" not in {ask["id"] for _, ask in asked}
    assert [ask["id"] for _, ask in asked].count("setup") == 1
    assert {ask["player"] for rules, ask in asked if rules and "player" in ask} == {"yellow"}
    said = family.heard()
    assert says(said, "mimose.house_how")
    assert not says(said, "mimose.tip_house")


def test_a_lesson_that_a_pause_cuts_short_is_given_again(play):
    family = play(MIA + "red --mode by-ear").go_to("mia.ready")
    family.tap(MENU)
    assert says(family.heard(), "mia.setup_ear_goal")
    assert says(family.press(WHITE).heard(), "mia.setup_ear_goal")


@pytest.mark.parametrize(
    ("game", "script", "rules"),
    [
        ("red", {}, ["mia.goal", "mia.lay", "mia.shut", "mia.setup_box"]),
        ("yellow", BOX_CAUGHT | FIRST_CHASE, ["mimose.goal_detectives", "mimose.tip_straight"]),
    ],
)
def test_mashing_white_skips_no_rule_for_good(play, state, game, script, rules):
    family = play(state=state)
    family._press_when_heard = lambda b: (family.advance(0.6), family.tap(b), family.advance(0.1))
    follow(family, first_case(game, "red green", script))
    assert events(family, "result")
    said = follow(play(state=state), script | {"lobby.rematch": "off"})
    assert [rule for rule in rules if not says(said, rule, piles=3)] == []


def test_white_skips_the_story_and_nothing_else(play):
    family = play(MIA + "red")
    family.advance(2)
    family.tap(WHITE)
    assert (family.ask.id, family.now < 3) == ("setup", True)
    assert says(family.heard(), "mia.setup_booklets")


@pytest.mark.parametrize("flags", [MIA + "blue", MIA + "blue --mode career", MIMOSE + "red,blue"])
def test_a_french_child_is_never_vous(play, flags):
    said = follow(play(flags + " --language fr"), CAUGHT)
    assert re.findall(r"(?i)\b(?:vous|votre|vos|\w{3,}ez)\b", said) == []


def test_skipping_the_steps_keeps_the_lessons_and_survives_a_restart(play, state):
    family = play(MIMOSE + "red,yellow", state=state).press(BLUE)
    assert says(family.heard(), "mimose.goal")
    family.go_to("mimose.move").pull_the_plug()
    family = play("--resume", state=state)
    assert family.ask.id == "mimose.move"
    assert not says(family.heard(), "mimose.goal")


def test_a_skipped_set_up_is_never_finished_after_the_summing_up(play, state):
    follow(play(MIA + "red,green", state=state), {"setup": "white blue"})
    said = play(MIA + "red,green", state=state).go_to("mia.ready").heard()
    assert says(said, "setup.alone")
    assert not says(said, "mia.setup_box")


@pytest.mark.parametrize(
    ("flags", "script"),
    [
        *((flags, script) for flags, (script, _) in TABLES.items()),
        *(("", first_case(*table, script)) for table, (script, _) in FIRST_CASES.items()),
    ],
)
def test_a_child_who_waits_hears_every_lit_button_named(play, flags, script):
    family, named = play(flags), set()
    press = family.press

    def wait_then_press(button):
        ask = family.ask
        if (kind := (ask.id, ask.buttons)) not in named and not ask.id.startswith("lobby"):
            named.add(kind)
            said = [family.seen(Say)[-1].text]
            family.heard()
            family.advance(55)
            said = " ".join([*said, family.heard()]).lower()
            unnamed = {button for button in ask.buttons if not re.search(rf"\b{button}\b", said)}
            if re.search("your colour|detective's colour", said):
                unnamed -= set(events(family, "start")[-1]["players"])
            assert not unnamed or "press that colour" in said, said
        press(button)

    family.press = wait_then_press
    follow(family, script)
    assert len(named) > 2
