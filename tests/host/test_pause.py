import pytest

from companion.games.mimose_sam.events import Move, Roll
from companion.table.buttons import BLUE, FIVE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Say
from tests.benchmarks.turns import NotingFamily
from tests.family import MIA, MIMOSE
from tests.listening import answer, says

VOLUME = (MENU, GREEN, RED)


class PowerSwitch:
    def __init__(self, *, works=True):
        self.works, self.used = works, 0

    def __call__(self):
        self.used += 1
        return self.works


def test_white_goes_on_and_says_where_play_stands(play):
    family = play(MIMOSE + "red,green").go_to("mimose.die").press(MENU)
    assert family.ask.buttons == FIVE
    family.heard()
    said = family.press(WHITE).heard()
    assert said.startswith("It is the detectives' turn. The dice show three, three and three. Who")
    assert family.ask.id == "mimose.die"


@pytest.mark.parametrize(
    ("prompt", "task"),
    [
        ("lobby.teach", ["pause.paused", "lobby.where"]),
        ("mimose.carry", ["mimose.carry"]),
        ("mimose.check", ["mimose.check_ripe"]),
    ],
)
def test_the_little_button_says_the_task_then_white_and_only_later_the_choices(play, prompt, task):
    family = play(kind=NotingFamily).press(YELLOW, RED, GREEN).go_to(prompt)
    family.heard()
    assert family.press(MENU).heard().lines == [*task, "pause.go_on"]
    family.advance(family.room.silent_at - family.now + 4)
    first = family.heard().lines
    family.advance(family.room.silent_at - family.now + 4)
    assert (first[0], len(first)) == ("pause.rule", 3)
    assert family.heard().lines == ["pause.wiring" if prompt == "lobby.teach" else "pause.leave"]
    assert family.press(WHITE).ask.id == prompt


def test_red_is_lit_only_when_there_is_something_to_take_back(play):
    assert play().press(MENU).ask.buttons == (YELLOW, GREEN, BLUE, WHITE)


def test_take_back_says_which_and_skips_narration(play):
    family = play(MIMOSE + "red,green").go_to("mimose.move").press(WHITE).take_back()
    assert "Red can move again." in family.heard()
    assert (family.ask.id, len(family.seen(Move))) == ("mimose.move", 1)
    family.take_back().press(RED).heard()
    first, again = family.seen(Roll)
    assert first.dice == again.dice


def test_yellow_explains_the_rules_at_hand_and_white_plays_on(play):
    family = play(MIMOSE + "red,green").go_to("mimose.die").press(MENU)
    assert says(answer(family, YELLOW), "mimose.rule_share_pawns")
    assert family.press(WHITE).ask.id == "mimose.die"


@pytest.mark.parametrize("flags", ["", MIA + "red", MIMOSE + "red --thief box"])
def test_every_prompt_has_help_that_ends_where_it_began(play, flags):
    family = play(flags)
    for _ in range(14):
        ask = family.ask
        assert answer(family, MENU, YELLOW)
        while YELLOW in family.ask.buttons:
            family.press(YELLOW)
        assert family.ask.id == "pause.help"
        assert family.press(WHITE).ask.id == ask.id
        family.step()
        if not family.ask:
            break


def test_narration_that_was_paused_is_said_again(play):
    family = play(MIMOSE + "red,green").go_to("mimose.roll", player=GREEN).press(GREEN)
    family.run_until(lambda: len(family.seen(Roll)) == 2 and family.room.silent_at > family.now)
    call = family.seen(Say)[-1].text
    assert "three, three and three" in call.lower()
    family.tap(MENU)
    assert family.ask.id == "pause"
    said = len(family.seen(Say))
    family.press(WHITE).heard()
    assert family.seen(Say)[said].text.lower().count("three, three and three") == 2, "where, and it"


def test_leaving_needs_a_yes(play, state):
    family = play(MIA + "red", state=state).go_to("mia.ready").press(MENU, BLUE, RED)
    assert family.ask.id == "pause"
    assert family.press(BLUE, GREEN).ask is None
    assert family.status is True
    assert play(state=state).ask.id == "lobby.game"


def test_the_language_changes_in_mid_game_and_is_remembered(play, state):
    family = play(MIMOSE + "red,green", state=state).go_to("mimose.roll")
    assert (
        "C'est le tour du voleur"
        in family.press(MENU, GREEN, GREEN, BLUE, YELLOW, RED, WHITE, WHITE).heard()
    )
    assert "partie" in play(state=state, settings='language = "en"').heard()
    assert "We are in the middle" in play("--language en", state=state).heard()


def test_volume_down_thirty_times_and_a_restart_is_still_audible(play, state):
    family = play(state=state).press(*VOLUME, *[RED] * 30)
    assert "as quiet as I go" in family.heard()
    assert play(state=state).room.volume == 3


def test_the_cap_holds_against_the_buttons_and_an_earlier_choice(play, state):
    assert play(state=state).press(*VOLUME, *[GREEN] * 5).room.volume == 10
    family = play(state=state, settings="[audio]\nmax_volume = 6")
    assert family.room.volume == family.press(*VOLUME, GREEN).room.volume == 6


def test_holding_menu_then_green_says_goodbye_and_powers_off(play, state):
    power = PowerSwitch()
    family = play(MIA + "red", state=state, power_off=power).go_to("mia.locked")
    family.tap(MENU, seconds=3.1)
    assert family.ask.id == "pause.off"
    assert "I will keep your game for next time. Goodbye" in family.press(GREEN).heard()
    assert (power.used, family.ended) == (1, True)
    assert play("--resume", state=state).ask.id == "mia.locked"


@pytest.mark.parametrize("at_start", [True, False])
def test_a_stuck_menu_is_named_and_never_powers_off(play, at_start):
    power = PowerSwitch()
    family = play(power_off=power)
    family.edge(MENU, down=True, at_start=at_start)
    family.advance(60)
    assert "The menu button seems to be stuck" in family.heard()
    family.press(GREEN, GREEN).advance(60)
    assert not power.used


@pytest.mark.parametrize(("settings", "minutes"), [("", 30), ("idle_minutes = 5", 5)])
def test_idling_powers_off_with_the_game_saved(play, state, settings, minutes):
    power = PowerSwitch()
    family = play(MIA + "red", state=state, settings=settings, power_off=power).go_to("mia.ready")
    family.advance(minutes * 60 - 5)
    assert not power.used
    family.advance(30)
    assert power.used == 1
    assert play("--resume", state=state).ask.id == "mia.ready"


def test_a_refused_power_off_is_said_once_and_the_box_stays_usable(play):
    power = PowerSwitch(works=False)
    family = play(power_off=power)
    family.advance(5 * 3600)
    assert "A grown-up can unplug me" in family.heard()
    assert power.used == 1
    assert family.press(WHITE).ask.id == "lobby.game"


def test_the_box_stays_on_while_the_machine_is_in_use_and_says_nothing(play):
    power, busy = PowerSwitch(), [True]
    family = play(power_off=power, in_use=lambda: busy[0])
    family.advance(600)
    family.heard()
    family.advance(5 * 3600)
    assert (family.heard(), power.used) == ("", 0)
    busy[0] = False
    family.advance(1830)
    assert power.used == 1


def test_switching_off_in_an_update_never_advises_unplugging(play):
    power = PowerSwitch(works=False)
    family = play(power_off=power, is_updating=lambda: True)
    family.tap(MENU, seconds=3.1)
    said = family.press(GREEN).heard()
    assert "I am busy with an update" in said
    assert (said.has("box.unplug"), power.used, family.ask.id) == (False, 0, "lobby.game")
