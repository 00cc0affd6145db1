"""The first case of each game, the short way, and the game after."""

import re
from collections import Counter
from random import Random

import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, Button
from companion.table.events import Ask
from tests.benchmarks.first_evening import is_lost_at_random
from tests.benchmarks.turns import NotingFamily
from tests.driver import drive
from tests.family import MIA
from tests.listening import answer, events, follow, said_until, says
from tests.transcripts.scenarios import (
    BOX_CAUGHT,
    FIRST_CHASE,
    first_case,
)

TABLES = ["green", "red green", "red green blue", "red yellow green blue"]
# What would spoil the game if it were asked for twice, and how often a first case asks for it.
ONCE = {
    "red": {
        "Mix them, face down": 4,
        "hide one in the game's box, with no peeking": 4,
        "Keep three pairs": 2,
        "keep four pairs": 1,
        "Take a little book each": 1,
    },
    "yellow": {
        "Find the big board": 1,
        "on each magnifying glass": 1,
        "Which figure looks like a thief": 1,
        "other figures each": 1,
        "on each house": 1,
        "left over": 1,
        "put one on that face": 1,
    },
}


def taught(play, game, players="red green", **options):
    colours = map(Button, players.split())
    return play(**options).press(game, *colours).go_to("lobby.teach").press(WHITE)


def in_order(said, *lines):
    return re.search(".*".join(lines), said)


def only(lines, game, names):
    """Those of the lines that are among that game's names, in the order that they were heard."""
    return [name for line in lines if (name := line.removeprefix(f"{game}.")) in names]


def asks(family):
    return [ask.id for ask in family.seen(Ask)]


@pytest.mark.parametrize("players", TABLES)
def test_mia_begins_with_open_hats_and_checks_each_deck_at_once(play, players):
    family = taught(play, RED, players, kind=NotingFamily)
    follow(family, {"mia.right": "green white " * 3, "lobby.rematch": "off"})
    hats = "gather_hat hide_hat open_hats pair_hats lonely_hat check_hat hat_found"
    six = "gather_{0} pair_up keep_three_pairs count_{1} hide_{0} books_shut show_hidden"
    eight = "gather_bowtie pair_up keep_four_pairs count_eight hide_bowtie books_shut show_hidden"
    decks = hats, six.format("glasses", "first"), six.format("moustache", "six"), eight
    steps = [*" ".join(decks).split(), "show_scoundrel", "first_win"]
    assert only(family.heard().lines, "mia", steps) == steps
    order = [
        (event.accessory, getattr(event, "pile", "checked"))
        for event in family.events
        if hasattr(event, "pile") or (isinstance(event, Ask) and event.id == "mia.right")
    ]
    piles = {"glasses": [1, 2, 3, 1, 2], "moustache": [1, 2, 1, 2, 1], "bowtie": [1] * 7}
    assert order == [(deck, n) for deck in piles for n in (*piles[deck], "checked", "checked")]
    assert asks(family).count("mia.twins") == 6
    assert family.result.winners == tuple(players.split())


def test_a_miss_is_comforted_and_mended_and_the_team_wins_all_the_same(play):
    family = taught(play, RED, kind=NotingFamily).go_to("mia.right").press(GREEN)
    said = answer(family, WHITE)
    assert says(said, "mia.mend_book_one", player=RED)
    assert said.lines[-3:] == ["mia.comfort", "mia.mend_book_one", "setup.next"]
    family.go_to("mia.right").press(RED, GREEN, WHITE)
    assert not family.heard().has("mia.comfort")
    assert taught(play, RED).go_to("lobby.rematch").result.winners == (RED, GREEN)


@pytest.mark.parametrize("players", TABLES)
def test_with_no_cards_blue_leads_to_a_taught_game_by_ear(play, players):
    family = taught(play, RED, players)
    family.heard()
    family.advance(15)
    assert says(family.heard(), "mia.no_cards")
    said = follow(family.press(BLUE), {"mia.answer": "right " * 16, "lobby.rematch": "off"})
    assert all(says(said, f"mia.{line}") for line in ("try_ear", "setup_ear_goal", "answer_ear"))
    assert re.findall(r"book|hide one|face down", said) == []
    assert set(events(family, "result")[0]["scores"].values()) == {4}


@pytest.mark.parametrize(
    ("players", "figures"),
    [*zip(TABLES, ["figure", "figures", "figures", "figures_four"], strict=True)],
)
def test_mimose_sets_each_piece_out_when_it_is_needed_and_all_win(play, players, figures):
    family = taught(play, YELLOW, players, kind=NotingFamily).go_to("mimose.hop")
    steps = f"""first_board setup_fruit first_thief carry check_ripe first_loot first_{figures}
        setup_suspects first_faces first_spare first_cover towards_house""".split()
    assert only(family.heard().lines, "mimose", steps) == steps
    follow(family, {"mimose.split": "green", "lobby.rematch": "off"})
    assert {"mimose.run_and_tell", "mimose.point_last"} < set(family.heard().lines)
    assert family.result.winners == tuple(players.split())
    rulebooks = {f"mimose.{ask}" for ask in ("roll", "die", "move", "sneak", "accuse", "left")}
    assert rulebooks.isdisjoint(asks(family))
    checks = [ask for ask in family.seen(Ask) if ask.id == "mimose.check"]
    assert {ask.about for ask in checks} == {"ripe", "house", "glass", "one_left", "centre"}
    assert {ask.buttons for ask in checks} == {(GREEN, RED)}


@pytest.mark.parametrize(
    ("about", "after_yes", "after_no"),
    [
        ("ripe", "ripe", "rotten"),
        ("house", "knock", "not_there"),
        ("glass", "look", "not_there"),
        ("one_left", "run_and_tell", "towards_house"),
        ("centre", "point_last", "keep_running"),
    ],
)
def test_each_answer_brings_only_its_own_instruction(play, about, after_yes, after_no):
    family = taught(play, YELLOW, kind=NotingFamily)
    drive(family, lambda ask: GREEN if GREEN in ask["buttons"] else WHITE, about=about)
    for reply, expected in ((RED, after_no), (GREEN, after_yes)):
        family.heard()
        lines = family.press(reply).heard().lines
        assert only(lines, "mimose", [after_yes, after_no]) == [expected]
        family.take_back()


def test_a_childs_own_colour_does_not_accuse(play):
    family = taught(play, YELLOW).go_to("mimose.hop").press(RED, RED, BLUE)
    assert (family.ask.id, family.ask.player) == ("mimose.hop", RED)


@pytest.mark.parametrize("seed", range(4))
def test_random_presses_do_not_lose_a_first_case_in_three_rounds(play, seed):
    assert not is_lost_at_random(play(f"--seed {seed}"), Random(seed))


def test_a_thief_with_four_ripe_fruits_runs_home_in_the_fifth_round(play):
    family = taught(play, YELLOW)
    said = follow(family, {"mimose.check": "green red red " * 4, "lobby.rematch": "off"})
    assert (asks(family).count("mimose.carry"), asks(family).count("mimose.home")) == (4, 1)
    assert (says(said, "mimose.hideout_feast"), family.result.winners) == (True, ())


@pytest.mark.parametrize(("game", "prompt"), [(RED, "mia.right"), (YELLOW, "mimose.hop")])
@pytest.mark.parametrize("by_joining", [False, True])
def test_a_first_case_that_is_left_is_offered_again(play, game, prompt, by_joining):
    family = taught(play, game, kind=NotingFamily).go_to(prompt).press(MENU, BLUE, GREEN)
    family.heard()
    if by_joining:
        assert family.press(game, RED, GREEN, WHITE).ask.id == "lobby.teach"
    lines = family.press(WHITE).heard().lines
    assert ("mia.gather_hat" if game is RED else "mimose.first_board") in lines


@pytest.mark.parametrize(
    ("script", "again"), [({"mimose.split": "green"}, True), (FIRST_CHASE, False)]
)
def test_a_first_case_that_ends_within_two_rounds_is_offered_again(play, state, script, again):
    family = taught(play, YELLOW, state=state)
    follow(family, script | {"lobby.rematch": "off"})
    assert (asks(family).count("mimose.carry") <= 2) is again
    family = play(state=state).press(YELLOW, RED, GREEN, WHITE)
    assert family.ask.id == ("lobby.teach" if again else "lobby.mode")
    family.pull_the_plug()
    family = play(state=state, kind=NotingFamily).press(WHITE)
    assert ("mimose.first_board" in family.heard().lines) is again


def test_a_first_case_that_ends_in_its_third_round_counts(play, state):
    # A ripe fruit and two misses in each of two rounds, and then a clue that leaves one face.
    checks = "green red red " * 2 + "green green green green"
    family = taught(play, YELLOW, state=state)
    follow(family, {"mimose.check": checks, "mimose.split": "green", "lobby.rematch": "off"})
    assert (asks(family).count("mimose.carry"), len(events(family, "result"))) == (3, 1)
    assert play(state=state).press(YELLOW, RED, GREEN, WHITE).ask.id == "lobby.mode"


def test_a_rematch_of_a_short_first_case_clears_the_board_first(play):
    family = taught(play, YELLOW, kind=NotingFamily).go_to("mimose.split").press(GREEN)
    family.go_to("lobby.rematch").heard()
    steps = ["first_board", "put_back", "setup_fruit", "carry"]
    assert only(family.go_to("mimose.carry").heard().lines, "mimose", steps) == steps[1:]


@pytest.mark.parametrize("upset", ["power cut", "take-back"])
@pytest.mark.parametrize("game", ONCE)
def test_no_upset_at_any_prompt_has_a_piece_set_out_twice(play, state, game, upset):
    """An instruction is carried out when the prompt that gives it is answered."""
    family = taught(play, RED if game == "red" else YELLOW, state=state)
    done, upset_at, steps = Counter(), set(), 0
    while (ask := family.ask).id not in ("lobby.rematch", "mimose.split"):
        place = (ask.id, ask.player, getattr(ask, "accessory", None), steps)
        if place not in upset_at:
            upset_at.add(place)
            if upset == "power cut":
                family.pull_the_plug()
                family = play(state=state).press(GREEN)
                if family.ask.id in ("mia.again", "mimose.still_out"):
                    family.press(WHITE)
            else:
                family.press(MENU).heard()
                can_go_back = not family.context.conversation.menus.activity.can_change_players
                family.press(RED if can_go_back and RED in family.ask.buttons else WHITE)
        said = family.heard()
        done.update(words for words in ONCE[game] if words in said)
        steps += family.ask.id in ("setup", "mia.twins")
        family.step()
    assert len(upset_at) > 15
    assert done == ONCE[game]


def test_the_short_way_teaches_only_the_buttons(play):
    family = play()
    said = follow(family, first_case("yellow", "red green", BOX_CAUGHT | {"lobby.teach": "red"}))
    assert in_order(
        said, "Who rolls", "Who is the thief", "youngest", "there is a clue", "their colour"
    )
    assert re.findall(r"corner to corner|on each house|Rotten fruit|carry the thief", said) == []
    assert len(re.findall(r"Turn up the spare face|Turn it up", said)) == 1

    said = follow(play(), first_case("red", "red green", {"lobby.teach": "red"}))
    assert in_order(said, "How shall we play", "one team", "four piles")
    assert re.findall(r"[Tt]wins|Every picture|[Oo]ldest|four stacks|flap", said) == []


@pytest.mark.parametrize("rematch", [True, False])
def test_mias_second_game_is_the_rulebooks_and_teaches_what_was_left_out(play, state, rematch):
    family = taught(play, RED, state=state, kind=NotingFamily).go_to("lobby.rematch")
    assert not family.heard().has("mia.shut")
    if not rematch:
        family.pull_the_plug()
        family = play(state=state, kind=NotingFamily)
    before = len(events(family, "card"))
    said = said_until(family, "mia.right")
    steps = ["setup_piles", "setup_box", "full_decks", "shut", "open", "goal_win"]
    assert set(only(said.lines, "mia", [*steps, "put_back", "pair_up"])) == set(steps)
    assert len(events(family, "card")) - before == 36
    assert says(said, "mia.cover_next"), "the calls still say where each card goes"
    family.go_to("lobby.rematch").heard()
    assert not says(said_until(family, "mia.right"), "mia.cover_next")


def test_the_placing_calls_wait_for_each_childs_own_second_game_with_cards(play, state):
    def has_placing_calls(flags):
        said = follow(play(MIA + flags, state=state), {})
        return says(said, "mia.cover_next")

    taught(play, RED, state=state).go_to("lobby.rematch").pull_the_plug()
    has_placing_calls("red,green --mode by-ear")
    assert has_placing_calls("red"), "a game by ear does not count"
    assert has_placing_calls("red,green"), "it is still Green's second"
    assert not has_placing_calls("red,green")


def test_mimoses_second_game_clears_the_board_and_covers_a_new_spare_face(play):
    family = taught(play, YELLOW).go_to("lobby.rematch")
    family.heard()
    second = said_until(family, "mimose.sneak")
    assert in_order(second, "Uncover all the faces", "Mix the fruit", "Turn it up, and cover it")
    assert len(re.findall(r"Turn up the spare face|Turn it up", second)) == 1
    assert re.findall(r"yourselves|carry the thief", second) == []
    assert says(second, "mimose.tip_count")


def test_a_lone_child_takes_a_second_figure_in_her_second_game(play):
    family = taught(play, YELLOW, "green", kind=NotingFamily).go_to("lobby.rematch")
    steps = ["setup_two_pawns", "pawn_names"]
    assert only(family.heard().lines, "mimose", steps) == []
    assert only(family.go_to("mimose.move").heard().lines, "mimose", steps) == steps


def test_the_second_evening_offers_the_set_up_before_it_is_left_to_the_children(play, state):
    def evening():
        family = play(state=state, kind=NotingFamily).press(WHITE)
        lines = [line for line in family.heard().lines if line.startswith("setup.")]
        follow(family, BOX_CAUGHT | {"lobby.rematch": "off"})
        return lines

    follow(play(state=state), first_case("yellow", "red green", FIRST_CHASE))
    assert evening() == ["setup.how", "setup.alone", "setup.next"]
    assert evening()[0] == "setup.known"
