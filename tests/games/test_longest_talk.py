"""The best games have the most news, and must not end in a speech."""

import pytest

from companion.table.conversation import LONGEST_TALK
from tests.benchmarks.longest_talk import talks
from tests.benchmarks.turns import NotingFamily
from tests.listening import follow


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("players", ["red", "red green blue"])
def test_badges_bests_and_wins_leave_no_long_talk(state, players, language):
    family = NotingFamily(f"--language {language}", state=state)
    follow(
        family,
        {
            "lobby.game": "red",
            "lobby.players": players,
            "lobby.teach": "red",
            "lobby.mode": "blue",
            "lobby.together": "green",
            "mia.answer": "wrong " + "right " * 40,
            "lobby.rematch": "white white off",
        },
    )
    lines = {line for turn in family.turns for line in turn.lines}
    assert ("mia.promoted" if players == "red" else "mia.ranks_for") in lines
    assert ("mia.team_wins" in lines) is (players != "red")
    assert max(sum(each.say.seconds for each in run) for run in talks(family)) <= LONGEST_TALK
