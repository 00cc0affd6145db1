from random import Random

import pytest

from companion.games.game import Lineup, Options
from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import Ending, Mode, Phase
from companion.games.mimose_sam.seating import SEATING
from companion.games.mimose_sam.settings import Dice
from companion.games.mimose_sam.start import start_chase
from companion.table.buttons import COLOURS


@pytest.mark.parametrize("mode", Mode)
def test_a_bot_plays_to_every_ending_with_no_table(mode):
    endings = set()
    for seed in range(60):
        chance, lineup = Random(seed), Lineup("mimose-sam", mode, COLOURS[: 2 + seed % 3])
        chase = start_chase(lineup, Options(seed, settings=Dice()))
        while not (outcome := rules.outcome(chase)):
            if chase.phase is Phase.SHARE:
                takers = rules.legal_takers(len(chase.pawns), chase.takers)
                chase = rules.give(chase, chance.choice(takers))
            else:
                chase = rules.apply(chase, chance.choice(rules.acts(chase)))
        assert (chase.thief in outcome.winners) is (chase.ending is not Ending.CAUGHT)
        endings.add(chase.ending)
    assert endings == set(Ending)


@pytest.mark.parametrize("players", [1, 2, 3, 4])
def test_no_acts_lose_a_first_case_before_its_fifth_round(players):
    lineup = SEATING.first_case(Lineup("mimose-sam", "box-dice", COLOURS[:players]))
    endings = set()
    for seed in range(200):
        chance = Random(seed)
        chase = start_chase(lineup, Options(seed, settings=Dice(), first_case=True))
        while not rules.outcome(chase):
            acts = [rules.Act.GO_ON] if chase.phase is Phase.POINT else rules.acts(chase)
            chase = rules.apply(chase, chance.choice(acts))
        assert chase.ending is Ending.CAUGHT or chase.round >= 5
        endings.add(chase.ending)
    assert endings == {Ending.CAUGHT, Ending.FEAST}


def test_an_act_that_is_not_possible_is_refused():
    chase = start_chase(Lineup("mimose-sam", "box-dice", COLOURS), Options(0, settings=Dice()))
    with pytest.raises(ValueError, match="QUESTION is not possible"):
        rules.apply(chase, rules.Act.QUESTION)
