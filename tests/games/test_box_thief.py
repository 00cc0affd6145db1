import pytest

from companion.cli import main
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from tests.benchmarks import box_thief
from tests.benchmarks.turns import NotingFamily
from tests.family import MIMOSE
from tests.listening import answer, events, says

DUO = MIMOSE + "red,green --thief box "


def asking(play, flags=DUO, **options):
    return play(flags, **options).go_to("mimose.move").press(BLUE)


def count(family, faces):
    family.heard()
    family.advance(1)
    for _ in range(faces):
        family.tap(GREEN)
        family.advance(0.1)
    return answer(family, WHITE)


def catch(family):
    family.go_to("mimose.move").press(family.ask.player, GREEN, GREEN, WHITE)
    family.go_to("mimose.point").press(WHITE)
    return family.heard()


def escape(family):
    for _ in range(4):
        family.go_to("mimose.sneak").press(GREEN)
        if family.ask.id == "mimose.doubt":
            family.press(WHITE)
    return family.press(GREEN).heard()


@pytest.mark.parametrize("mode", ["box-dice", "real-dice"])
@pytest.mark.parametrize(
    ("level", "dice", "bonus"), [(1, 1, 1), (2, 2, 0), (3, 2, 1), (4, 3, 0), (5, 3, 1), (6, 3, 2)]
)
def test_the_box_rolls_its_own_dice_at_a_free_colour(play, mode, level, dice, bonus):
    family = play(f"{DUO}--mode {mode} --level {level}").go_to("mimose.sneak")
    [start], [roll], [move] = (events(family, kind) for kind in ("start", "roll", "move"))
    assert (start["thief"], start["level"], start["players"]) == ("blue", level, ("red", "green"))
    assert (roll["side"], len(roll["dice"]), move["player"]) == ("thief", dice, "blue")
    assert move["spaces"] == sum(roll["dice"]) + bonus
    assert says(family.heard(), "mimose.sneak_spaces", spaces=move["spaces"])
    assert "mimose.roll" not in str(events(family, "ask"))


def test_it_counts_its_ripe_fruit_and_with_four_runs_for_the_centre(play):
    family = play(DUO + "--level 6").go_to("mimose.sneak")
    assert says(answer(family, RED), "mimose.rotten")
    tension = []
    for ripe in range(3):
        assert family.ask.ripe == ripe
        tension.append(family.room.tension)
        assert says(answer(family, GREEN), "mimose.ripe_count", ripe=ripe + 1)
    assert [*tension, family.room.tension] == [0, 0, 1, 2]
    assert says(answer(family, GREEN), "mimose.run")
    assert family.ask.id == "mimose.home"
    family.press(RED).go_to("mimose.home")
    assert [ask["id"] for ask in events(family, "ask")].count("mimose.sneak") == 5
    assert says(answer(family, GREEN), "mimose.box_feast")
    assert family.result.winners == ()


def test_a_question_takes_two_presses_and_its_answer_says_what_to_cover(play):
    answers = set()
    for seed in range(8):
        family = asking(play, f"{DUO}--seed {seed}", kind=NotingFamily)
        assert family.heard().lines[-2:] == ["mimose.split", "mimose.split_how"]
        assert (family.ask.id, family.ask.buttons) == ("mimose.split", (GREEN, RED, WHITE))
        lines = family.press(GREEN).heard().lines
        [clue] = events(family, "clue")
        assert (clue.keys(), family.ask.id) == ({"event", "t", "answer"}, "mimose.move")
        reply = ["owns_yes", "keep_having"] if clue["answer"] else ["owns_no", "keep_lacking"]
        assert lines[:2] == [f"mimose.{line}" for line in reply]
        answers.add(clue["answer"])
    assert answers == {True, False}


@pytest.mark.parametrize("reply", [RED, WHITE])
def test_a_thing_that_tells_no_faces_apart_gets_no_answer(play, reply):
    family = asking(play)
    assert says(answer(family, reply), "mimose.all_alike") is (reply is RED)
    assert (family.ask.id, family.ask.player, events(family, "clue")) == ("mimose.move", RED, [])


@pytest.mark.parametrize(("reply", "ripe"), [(RED, 0), (WHITE, 1)])
def test_more_fruit_than_spaces_is_doubted_once(play, reply, ripe):
    family = play(DUO, settings="mimose.die = [1]").go_to("mimose.sneak").press(RED, RED)
    assert says(answer(family, GREEN), "mimose.doubt_fruit")
    assert family.press(reply).ask.ripe == ripe
    assert family.press(GREEN).ask.id == ("mimose.sneak" if ripe else "mimose.doubt")


def test_a_lone_suspect_is_doubted_only_before_anyone_could_know(play):
    family = play(DUO).go_to("mimose.move").press(RED, GREEN)
    assert says(count(family, 1), "mimose.doubt_one")
    assert says(answer(family, RED), "mimose.count_left")
    assert says(count(family, 2), "mimose.suspects_left", suspects=2)
    count(family.press(RED), 1)
    assert says(answer(family, WHITE), "mimose.suspects_left", suspects=1)
    after_a_clue = asking(play).press(GREEN, RED, GREEN)
    assert says(count(after_a_clue, 1), "mimose.point")


def test_every_ending_leads_to_the_hideout(play):
    def wrong_face(family):
        count(family.go_to("mimose.move").press(RED, GREEN), 16)
        return answer(family, WHITE)

    for end, ending in ((catch, "caught"), (escape, "feast"), (wrong_face, "fooled")):
        assert says(end(play(DUO)), f"mimose.hideout_{ending}")


def test_seventeen_suspects_are_questioned_and_none_calls_the_accusation_off(play):
    family = play(DUO).go_to("mimose.move").press(RED, GREEN)
    assert says(count(family, 17), "mimose.too_many")
    assert family.press(WHITE).ask.id == "mimose.left"
    assert says(answer(family, WHITE), "mimose.keep_looking")
    assert family.ask.id == "mimose.move"


@pytest.mark.parametrize("seed", range(8))
def test_no_take_back_or_power_cut_redraws_an_answer(play, state, seed):
    family = asking(play, f"{DUO}--seed {seed}", state=state)
    family.press(GREEN).take_back().press(GREEN).take_back().heard()
    resumed = play("--resume --seed 99", state=state)
    resumed.go_to("mimose.split").press(GREEN).heard()
    clues = events(family, "clue") + events(resumed, "clue")
    assert (len(clues), len({clue["answer"] for clue in clues})) == (3, 1)


def test_an_accusation_is_right_one_time_in_as_many_as_are_left_and_is_final(play):
    def caught(seed):
        family = play(f"{DUO}--seed {seed}").press(BLUE).go_to("mimose.move")
        count(family.press(family.ask.player, GREEN), 3)
        family.press(WHITE).tap(MENU)
        assert RED not in family.ask.buttons
        return family.press(WHITE).result.winners

    results = [caught(seed) for seed in range(30)]
    assert set(results) == {(), (RED, GREEN)}
    assert 5 <= results.count((RED, GREEN)) <= 15


def test_the_level_follows_each_table_but_not_a_game_with_a_level_of_its_own(play, state, capsys):
    def level(end, flags=DUO):
        family = play(flags, state=state)
        said = end(family)
        news = [line for line in ("faster", "slower") if says(said, f"mimose.{line}")]
        return events(family, "start")[0]["level"], *news

    assert [level(catch), level(catch), level(catch)] == [(1,), (1, "faster"), (2,)]
    assert level(escape, DUO + "--level 6") == (6,)
    assert level(escape, MIMOSE + "red --thief box") == (1,)
    assert [level(catch), level(escape), level(catch)] == [(2, "faster"), (3, "slower"), (2,)]
    main(["records", "--state", str(state)])
    assert "against red,green: level 2 of 6" in capsys.readouterr().out


def test_it_is_offered_in_the_lobby_to_one_two_or_four_children(play):
    def lineup(family):
        start = events(family.go_to("mimose.sneak"), "start")[0]
        return start["players"], start["thief"]

    alone = play().press(YELLOW, BLUE, WHITE, RED, RED)
    assert says(alone.heard(), "mimose.box_alone")
    assert lineup(alone.press(GREEN)) == (("blue",), "yellow")
    assert lineup(play().press(YELLOW, RED, BLUE, WHITE, RED, RED, WHITE, RED))[0] == (
        "red",
        "blue",
    )
    four = play().press(YELLOW, RED, YELLOW, GREEN, BLUE, RED, RED)
    assert says(answer(four, WHITE), "mimose.share_pawn")
    assert lineup(four.press(GREEN, RED)) == (("red", "yellow", "blue"), "green")


def test_a_first_game_teaches_what_differs_even_to_those_who_know_the_game(play, state):
    play(MIMOSE + "red,green", state=state).go_to("mimose.move", pawn=2).press(
        GREEN, GREEN, WHITE, GREEN
    ).heard()
    family = play(MIMOSE + "green --thief box", state=state).go_to("mimose.sneak").press(GREEN)
    said = family.go_to("mimose.move").press(BLUE).heard()
    lessons = ("setup_spare", "thief_needs", "tip_split")
    assert [lesson for lesson in lessons if not says(said, f"mimose.{lesson}")] == []
    assert says(said, "mimose.sneak_how", player=GREEN)
    assert not says(said, "mimose.setup_secret")


def test_one_answer_in_four_is_yes_which_leaves_as_many_faces_as_a_hidden_token():
    count, yes, left, by_a_token = box_thief.answers(300)
    assert count > 700
    assert (yes, left) == pytest.approx((1 / 4, by_a_token), abs=0.04)


def test_a_table_of_bots_settles_near_seven_wins_in_ten():
    won, _, first = box_thief.settle(3, box_thief.TABLES["careful"], games=300)
    assert 0.6 < won < 0.8 < first


def test_a_table_of_bots_wins_most_first_cases():
    won, rounds = box_thief.first_cases(3, box_thief.TABLES["careful"], games=100)
    assert (won > 0.8, 3 < rounds < 7) == (True, True)
