"""Small things that a family would notice in what the host remembers and offers."""

import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from tests.family import MIA, MIMOSE, solve_by_ear
from tests.listening import answer, events, follow, said_until, says

TAKE_BACKS = 60
PACES = (1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0)


def beat(family):
    """The seconds between the cards of the next deal."""
    family.go_to("mia.ready").go_to("mia.locked")
    *_, before, last = events(family, "card")
    return round(last["t"] - before["t"], 1)


def test_each_team_has_a_career_of_its_own(play, state):
    def rank(players):
        family = play(f"{MIA}{players} --mode career", state=state)
        said = said_until(family, "mia.ready")
        family.pull_the_plug()
        return [rank for rank in range(10) if says(said, "mia.rank", rank=rank)]

    follow(play(MIA + "red --mode career", state=state), {"mia.answer": "right " * 4})
    assert [rank(team) for team in ("red", "green", "red,green")] == [[1], [0], [0]]


def test_a_long_game_keeps_its_latest_take_backs(play):
    family = play(MIMOSE + "red,yellow,green,blue --mode real-dice")
    moves = []
    for _ in range(TAKE_BACKS + 7):
        moves.append(family.go_to("mimose.move").ask.player)
        family.press(WHITE)
    undone = []
    while RED in family.press(MENU).ask.buttons:
        undone.append(family.press(RED).go_to("mimose.move").ask.player)
    assert undone == moves[::-1][:TAKE_BACKS]


def test_a_rule_is_not_taught_again_after_a_restart(play, state):
    def taught(family):
        family.go_to("mimose.roll", player=GREEN).go_to("mimose.roll", player=RED)
        return [lesson["rule"] for lesson in events(family, "lesson")]

    family = play(MIMOSE + "red,green", state=state)
    before = taught(family)
    family.press(RED).pull_the_plug()
    after = taught(play("--resume", state=state))
    assert before
    assert after
    assert set(before) & set(after) <= {"mimose.tip_house"}, "which comes back, shorter"


@pytest.mark.parametrize(
    ("button", "speed", "seconds"), [(RED, "slow", 3), (YELLOW, "normal", 2), (GREEN, "fast", 1.5)]
)
def test_the_speed_chosen_in_the_menu_is_said_and_dealt_at(play, button, speed, seconds):
    family = play(MIA + "red", settings="pace = 4").go_to("mia.ready")
    assert says(answer(family, MENU, GREEN, YELLOW, button), "settings.pace_is", speed=speed)
    assert beat(family) == seconds


def test_the_volume_moves_a_step_at_a_time_and_says_which_way(play):
    family = play(settings="audio.volume = 8").press(MENU, GREEN, RED)
    steps = [(RED, "quieter", 7), (GREEN, "louder", 8), (GREEN, "louder", 9), (GREEN, "louder", 10)]
    for button, line, level in [*steps, (GREEN, "loudest", 10)]:
        assert says(answer(family, button), f"settings.{line}")
        assert family.room.volume == level


@pytest.mark.parametrize("step", [-1, 1], ids=["faster", "slower"])
@pytest.mark.parametrize("place", range(len(PACES)))
def test_the_pace_on_offer_is_the_next_one_if_there_is_one(play, state, place, step):
    settings = f"pace = {PACES[place]}"
    play(MIA + "red", state=state).go_to("setup").pull_the_plug()
    family = play(state=state, settings=settings)
    script = {"mia.right": "red white " * 4 * (step < 0), "lobby.pace": "green"}
    follow(family, {**script, "lobby.rematch": "off"})
    expected = PACES[min(max(place + step, 0), len(PACES) - 1)]
    assert beat(play(MIA + "red", state=state, settings=settings)) == expected


def test_a_lone_winners_tally_counts_up_to_seven_and_then_says_many(play):
    family = play().press(RED, RED, WHITE, RED, GREEN)
    for games in range(1, 9):
        said = solve_by_ear(family.go_to("mia.ready")).heard()
        wins = games if games < 8 else "many"
        assert says(said, "after.wins", player=RED, wins=wins) == (games > 1)
        family.press(WHITE)


def test_the_question_about_switching_off_lapses_and_can_be_asked_again(play):
    family = play(MIA + "red").go_to("mia.ready")
    for _ in range(2):
        family.tap(MENU, seconds=3.1)
        assert family.ask.id == "pause.off"
        family.advance(family.room.silent_at - family.now + 14.5)
        assert family.ask.id == "pause.off"
        family.advance(1)
        assert family.ask.id != "pause.off"


def test_menu_in_the_pause_menu_does_not_pause_twice(play):
    family = play(MIA + "red").go_to("mia.ready")
    assert family.press(MENU, MENU, WHITE).ask.id == "mia.ready"


def test_menu_in_a_wiring_test_begun_by_an_unknown_contact_is_only_tested(play):
    family = play().go_to("lobby.game")
    for down, seconds in ((True, 3.5), (False, 6)):
        family.edge(None, down=down, source=("usb", 7))
        family.advance(seconds)
    assert says(" ".join(say["text"] for say in events(family, "say")), "wiring.start")
    family.tap(MENU)
    assert family.ask.id == "lobby.game"
    assert family.press(MENU).ask.id == "pause"


def test_only_the_first_three_bad_lines_of_the_settings_are_read_out(play):
    said = play(settings="".join(f"nonsense{n} = 1\n" for n in range(6))).heard()
    assert [n for n in range(1, 7) if f"line {n}" in said.lower()] == [1, 2, 3]


def test_tips_are_turned_off_and_on(play):
    def lessons_in_a_round():
        before = len(events(family, "lesson"))
        family.go_to("mimose.move", player=RED).go_to("mimose.move", player=GREEN)
        return len(events(family, "lesson")) - before

    family = play(MIMOSE + "red,green").go_to("mimose.move", player=GREEN).press(MENU, GREEN)
    assert says(answer(family, BLUE), "settings.tips_off")
    assert lessons_in_a_round() == 0
    assert says(answer(family, MENU, GREEN, BLUE), "settings.tips_on")
    assert lessons_in_a_round() > 0


@pytest.mark.parametrize("seconds", [0.1, 3.1])
def test_menu_does_nothing_more_while_the_box_asks_about_switching_off(play, seconds):
    family = play(MIA + "red").go_to("mia.ready")
    family.tap(MENU, seconds=3.1)
    family.advance(1)
    family.tap(MENU, seconds=seconds)
    assert family.ask.id == "pause.off"
    assert family.press(RED).press(WHITE).ask.id not in ("pause", "pause.off")


def test_with_no_power_switch_switching_off_ends_the_program(play):
    family = play().go_to("lobby.game")
    family.tap(MENU, seconds=3.1)
    assert says(answer(family, GREEN), "box.goodbye")
    assert (family.ended, family.status) == (True, True)


def test_being_told_to_stop_is_not_a_failure(play):
    family = play(MIA + "red").go_to("mia.ready")
    family.pull_the_plug()
    assert family.status is True


def test_green_goes_round_all_the_languages_with_the_owners_own(play, tmp_path):
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines" / "de.toml").write_text('[settings]\nlanguage = "Deutsch."', "utf-8")
    family = play(settings="").press(MENU, GREEN)
    said = [answer(family, GREEN) for _ in range(3)]
    assert ["français" in said[0], "Deutsch" in said[1], "English" in said[2]] == [True] * 3


def test_white_leaves_the_speed_as_it_was(play):
    family = play(MIA + "red", settings="pace = 4").go_to("mia.ready")
    assert beat(family.press(MENU, GREEN, YELLOW, WHITE)) == 4
