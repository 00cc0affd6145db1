"""Playing as one team, and a career for each child."""

import json
import shutil
from pathlib import Path

import pytest

from companion.cli import main
from companion.games.mia_london.migrations import progress_from_version_1
from companion.table.buttons import BLUE, GREEN, RED, WHITE, YELLOW
from tests.benchmarks import career
from tests.family import MIA, solve_by_ear
from tests.listening import events, follow, says

SAMPLES = Path(__file__).parent.parent / "samples"


@pytest.mark.parametrize(
    ("mode", "script"),
    [
        ("booklet", {"mia.right": "red white red white"}),
        ("buttons", {"mia.answer": "red blue blue red" + " blue" * 4, "mia.boxed": "red red"}),
        ("by-ear", {"mia.answer": "right wrong wrong right" + " wrong" * 4}),
        ("career", {"mia.answer": "right wrong wrong right" + " wrong" * 4}),
    ],
)
def test_the_team_counts_towards_its_target_and_all_win(play, mode, script):
    family = play(f"{MIA}red,green --together --mode {mode}")
    said = follow(family, script)
    assert events(family, "start")[0]["target"] == 2
    assert "Your team needs two right answers." in said
    assert said.lines.count("mia.team_enough") == 1
    assert "Your team has two right answers. That is enough" in said
    assert (family.result.winners, family.result.scores) == ((RED, GREEN), {RED: 2, GREEN: 0})
    assert not said.has("mia.score_alone")


@pytest.mark.parametrize("players", ["red,green", "red,green,blue", "red,yellow,green,blue"])
def test_a_new_team_needs_one_right_answer_for_each_player(play, players):
    said = play(f"{MIA}{players} --together").go_to("mia.ready").heard()
    assert says(said, "mia.target", answers=len(players.split(",")))


def test_the_target_rises_after_two_wins_and_falls_after_a_loss(play, state):
    def game(wrong):
        family = play(MIA + "red,green --together --mode by-ear", state=state)
        solve_by_ear(family, wrong={RED: wrong, GREEN: wrong})
        return events(family, "start")[0]["target"], len(family.result.winners)

    assert [game(wrong) for wrong in (2, 2, 4, 0)] == [(2, 2), (2, 2), (3, 0), (2, 2)]
    assert game(0) == (5, 2), "eight right against a target of two moves it halfway"


def test_it_is_chosen_in_the_lobby_and_no_tally_says_who_is_behind(play):
    family = play().press(RED, RED, GREEN, WHITE, RED, GREEN, GREEN).go_to("mia.ready")
    assert events(family, "start")[0]["target"] == 2
    said = solve_by_ear(solve_by_ear(family).press(WHITE), wrong={RED: 4}).heard()
    assert says(said, "lobby.rematch")
    assert not said.has("after.wins")


def test_children_of_different_ranks_get_a_deal_each_and_move_apart(play, state, capsys):
    solve_by_ear(play(MIA + "red --mode career", state=state))
    solve_by_ear(play(MIA + "red --mode career", state=state))
    family = play(MIA + "red,green,blue --mode career", state=state)
    said = follow(family, {"mia.answer": "right wrong right " + "right " * 9})
    hats = [card["players"] for card in events(family, "card") if card["accessory"] == "hat"]
    assert hats == [("green", "blue")] * 5 + [("red",)] * 7
    assert "These cards are for Red. Your rank is Brave Hedgehog." in said
    assert family.result.scores == {RED: 4, GREEN: 4, BLUE: 3}
    assert "New badges for Red and Green!" in said
    main(["records", "--state", str(state)])
    ranks = [line.split()[4] for line in capsys.readouterr().out.splitlines() if "rank" in line]
    assert ranks == ["4", "2", "1"]


def test_children_of_one_rank_share_a_deal(play):
    family = solve_by_ear(play(MIA + "red,green --mode career"))
    assert [card.get("players") for card in events(family, "card")] == [None] * 20


def test_no_childs_rank_falls_when_team_ranks_migrate():
    old = {"careers": {"red": 5, "red,green": 2, "green,blue": 3}}
    assert progress_from_version_1(old) == {"rungs": {"red": 5, "green": 3, "blue": 3}}


def test_a_teams_career_that_was_saved_in_the_middle_ends_as_it_would_have(play, state):
    """The expected events are those of the release that saved it."""
    sample = shutil.copytree(SAMPLES / "version-1" / "team-career", state)
    family = play("--resume", state=state)
    said = follow(family, {"mia.answer": "right " * 5 + "wrong"})
    expected = json.loads((sample / "rest-of-the-game.json").read_text())
    assert [card["face"] for card in events(family, "card")] == expected["faces"]
    assert (family.result.winners, family.result.scores) == (
        tuple(expected["winners"]),
        expected["scores"],
    )
    assert says(said, "mia.promoted")
    assert expected["news"].partition("! ")[2] in said


def test_a_weak_and_a_strong_child_each_get_their_share():
    cases = career.evenings("career", ["weak", "strong"], 400)
    for player in (RED, YELLOW):
        assert 0.6 < career.right(cases, player) < 0.85
        assert career.wins(cases, player) > 1 / 3


def test_the_only_child_to_move_up_hears_her_new_rank(play):
    family = play(MIA + "red,green --mode career")
    said = follow(family, {"mia.answer": "wrong right " + "right " * 6})
    assert "A new badge for Green! Your rank is Busy Squirrel." in said
    assert said.lines.count("mia.rank_for") == 1
