"""The box's side of the parents' page, with the page's process played by the test."""

import pytest

from companion.games.mia_london.events import Card
from companion.problem import Problem
from companion.table.buttons import BLUE, FIVE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask, Lamps, Say, Start
from companion.table.page_port import (
    EntryRequest,
    Failed,
    Found,
    LetIn,
    Opened,
    Pressed,
    Touch,
    Watching,
)
from tests.family import MIA, MIMOSE

HOTSPOT = Opened("10.42.0.1", "00417729")


class PlayedPage:
    def __init__(self, *first):
        self.is_open, self.can_close = False, True
        self.first, self.to_box, self.sent = first, [], []
        self.waiting = []  # the browsers that go on knocking

    def open(self):
        self.is_open, self.to_box = True, list(self.first)

    def receive(self):
        messages, self.to_box = self.to_box, []
        return [*messages, *map(EntryRequest, self.waiting)]

    def send(self, message):
        self.sent.append(message)

    def close(self):
        self.is_open = not self.can_close
        return self.can_close

    def let_in(self):
        return [message.browser for message in self.sent if isinstance(message, LetIn)]


def hold_menu_then_blue(family):
    family.heard()
    family.tap(MENU, seconds=3.2)
    assert family.ask.id == "pause.off"
    family.heard()
    return family.press(BLUE)


@pytest.fixture
def page():
    return PlayedPage(HOTSPOT)


@pytest.fixture
def family(play, page):
    return hold_menu_then_blue(play(page=page))


def tell(family, page, *messages):
    page.to_box += messages
    family.advance(0.3)


def test_the_page_is_told_of_a_fault_in_a_device_until_it_is_mended(family, page):
    faults = [Problem("pin_busy", "fault", "pin 7 is busy", "free it")]
    family.home.device_checks.append(lambda: faults)
    family.advance(1)
    faults.clear()
    family.advance(1)
    told = [message.problems for message in page.sent if isinstance(message, Found)]
    assert told == [[], [("pin_busy", "fault", "pin 7 is busy", "free it")], []]


def test_holding_menu_names_the_way_to_the_page(play, page):
    family = play(page=page)
    family.tap(MENU, seconds=3.2)
    family.advance(12)
    assert family.seen(Say)[-1].text == "For the grown-ups' page, press blue."
    assert not page.is_open


def test_blue_need_not_wait_for_the_question(play, page):
    family = play(page=page)
    family.tap(MENU, seconds=3.2)
    family.advance(0.3)
    family.tap(BLUE)
    family.advance(0.5)
    assert page.is_open


def test_it_says_the_name_the_password_and_the_address_and_repeats_them(family):
    directions = (
        "On your phone, join the Wi-Fi network called Table Companion. "
        "The password is made of these numbers. Zero. Zero. Four. One. Seven. Seven. Two. Nine. "
        "Open a browser, and type this address. One. Zero. Dot. Four. Two. Dot. Zero. Dot. One. "
        "To hear that again, press white. To close the page, press the little menu button."
    )
    assert family.heard().endswith(directions)
    assert family.press(WHITE).heard() == directions


def test_on_the_home_network_there_is_no_password(play):
    heard = hold_menu_then_blue(play(page=PlayedPage(Opened("192.168.1.5:8080")))).heard()
    assert "same network as me. Open a browser" in heard
    assert "Dot. Five. Colon. Eight. Zero. Eight. Zero." in heard


def test_a_computer_does_not_send_for_a_phone(play):
    heard = hold_menu_then_blue(play(page=PlayedPage(Opened("127.0.0.1:8080")))).heard()
    assert "Open a browser" in heard
    assert not heard.has("page.home")
    assert not heard.has("page.hotspot")


def test_a_page_that_opens_in_the_browser_gives_its_address_only_if_asked(play):
    family = hold_menu_then_blue(play(page=PlayedPage(Opened("127.0.0.1:8080", in_browser=True))))
    heard = family.heard()
    assert "Welcome in." in heard
    assert not heard.has("page.address")
    assert "Open a browser" in family.press(WHITE).heard()


def test_each_green_lets_one_browser_in(family, page):
    family.press(GREEN).heard()
    page.waiting = ["first", "second"]
    family.advance(0.3)
    assert family.heard() == "Someone is asking to open the page. If it is you, press green."
    assert family.ask == Ask("page.knock", (GREEN,), t=family.ask.t)
    family.press(RED)
    assert page.let_in() == []
    page.waiting.reverse()
    family.advance(1)
    family.tap(GREEN)
    family.advance(0.1)
    family.tap(GREEN)  # the same hand, twice
    family.advance(0.3)
    assert page.let_in() == ["first"]
    assert family.ask.id == "page.knock"
    family.heard()
    assert family.press(GREEN).heard().startswith("Welcome in.")
    assert page.let_in() == ["first", "second"]


def test_a_knock_lapses(family, page):
    tell(family, page, EntryRequest("gone"))
    family.advance(6)
    assert family.press(GREEN).ask.id == "page"
    assert page.let_in() == []


@pytest.mark.parametrize("left_for", [0.6, 3, 4.6, 20])
def test_green_never_goes_to_a_phone_that_has_left(family, page, left_for):
    tell(family, page, EntryRequest("gone"))
    page.waiting = ["here"]
    family.advance(left_for)
    family.tap(GREEN)
    family.advance(6)
    assert "gone" not in page.let_in()
    family.press(GREEN)
    assert page.let_in() == ["here"]


@pytest.mark.parametrize("between_polls", [0.6, 6])
def test_testing_the_buttons_lets_nobody_in(family, page, between_polls):
    page.waiting = ["stranger"]
    family.advance(2)
    for _ in range(5):
        tell(family, page, Watching())
        family.advance(between_polls)
        family.tap(GREEN)
    family.advance(15)
    assert page.let_in() == []
    family.press(GREEN)
    assert page.let_in() == ["stranger"]


def with_no_speaker(family, *presses, box_knows=True):
    """As the guide says: hold menu, press blue, count to five, and press the code."""
    family.room.lost = box_knows
    family.advance(2)
    family.tap(MENU, seconds=4)
    family.advance(1)
    family.tap(BLUE)
    family.advance(5)
    for button in presses:
        family.tap(button)
        family.advance(0.6)
    return family


@pytest.mark.parametrize("at", [None, "lobby.game", "pause", "a deal"])
def test_a_box_with_no_speaker_opens_its_page_and_then_waits_again(play, page, at):
    family = play(f"{MIA}red" if at == "a deal" else "", page=page)
    if at == "pause":
        family.press(MENU).go_to(at)
    elif at == "a deal":
        family.go_to("mia.ready").press(WHITE).run_until(lambda: family.seen(Card))
    elif at:
        family.go_to(at)
    page.waiting = ["phone"]
    with_no_speaker(family, GREEN)
    assert page.let_in() == ["phone"]
    family.tap(MENU)
    family.advance(2)
    assert not page.is_open
    family.tap(RED)
    family.advance(5)
    assert family.open is None
    assert FIVE in [lamps.lit for lamps in family.seen(Lamps)[-2:]]
    family.room.lost = False
    assert family.ask


@pytest.mark.parametrize("box_knows", [True, False], ids=["no card", "an empty socket"])
@pytest.mark.parametrize(("last", "opens"), [(BLUE, True), (GREEN, False)])
def test_the_code_guards_it_with_no_speaker(play, page, last, opens, box_knows):
    family = play(page=page, settings='limits.code = ["red", "white", "blue"]')
    with_no_speaker(family, RED, WHITE, last, box_knows=box_knows).advance(1)
    assert page.is_open is opens


def test_a_speaker_that_is_plugged_in_meanwhile_says_the_password(play, page):
    family = with_no_speaker(play(page=page))
    family.room.lost = False
    family.advance(1)
    assert "The password is" in family.heard()


def test_menu_closes_it(family, page):
    family.heard()
    assert family.press(MENU).heard().startswith("The page is closed.")
    assert family.ask.id.startswith("lobby")
    assert not page.is_open


def test_while_the_buttons_are_tested_each_is_reported_and_none_closes_it(family, page):
    family.heard()
    buttons = (MENU, RED, YELLOW, GREEN, BLUE, WHITE)
    for button in buttons:
        tell(family, page, Watching())
        family.tap(button)
        family.advance(1)
    assert [m.button for m in page.sent if isinstance(m, Pressed)] == list(buttons)
    assert family.heard() == "To close the page, press that button once more."
    for is_open in (True, False):
        tell(family, page, Watching())
        family.tap(MENU)
        family.advance(1)
        assert page.is_open is is_open


def test_it_closes_after_ten_quiet_minutes_and_knocks_do_not_count(play, page):
    family = hold_menu_then_blue(play(page=page, settings="idle_minutes = 5"))
    family.advance(590)
    tell(family, page, Touch())
    family.advance(590)
    assert page.is_open
    tell(family, page, EntryRequest("stranger"), Watching())
    family.advance(15)
    assert not page.is_open
    assert "The page is closed." in family.heard()


@pytest.mark.parametrize(
    ("first", "why"),
    [
        ([Failed("no_network"), Failed("no_page")], "without Network Manager. Please plug in"),
        ([Failed("no_radio")], "I have no Wi-Fi to make my own. Please plug in a network cable"),
        ([Failed("no_hotspot")], "my own Wi-Fi would not start. Please plug in a network cable"),
        ([HOTSPOT, Failed("no_page")], "Something went wrong with the page."),
        ([], "Something went wrong with the page."),
    ],
)
def test_it_says_why_there_is_no_page(play, first, why):
    page = PlayedPage(*first)
    family = hold_menu_then_blue(play(page=page))
    assert why in family.heard()
    assert family.ask.id.startswith("lobby")
    assert not page.is_open


def test_the_box_waits_until_the_page_has_made_its_last_write(family, page):
    page.can_close = False
    family.press(MENU).advance(20)
    assert family.open is None
    page.can_close = True
    assert family.ask.id.startswith("lobby")


@pytest.mark.parametrize("flags", ["", f"{MIMOSE}red,green"])
def test_an_unfinished_game_is_kept_and_nothing_is_written_meanwhile(play, page, state, flags):
    play(f"{MIMOSE}red,green", state=state).go_to("mimose.roll").pull_the_plug()
    family = play(flags, state=state, page=page)
    if not flags:
        family.press(GREEN)
    asked = family.go_to("mimose.move").ask
    hold_menu_then_blue(family)
    files = {file: file.read_bytes() for file in state.iterdir()}
    family.press(WHITE, RED).advance(300)
    assert {file: file.read_bytes() for file in state.iterdir()} == files
    family.press(MENU)
    if not flags:
        assert "We are in the middle of" in family.heard()
        family.press(GREEN)
    assert (family.ask.id, family.ask.player) == (asked.id, asked.player)
    assert len(family.seen(Start)) == 2


@pytest.mark.parametrize(("last", "opens"), [(BLUE, True), (GREEN, False)])
def test_a_code_guards_it(play, page, last, opens):
    family = hold_menu_then_blue(play(page=page, settings='limits.code = ["red", "red", "blue"]'))
    assert not page.is_open
    family.press(RED, RED, last).advance(1)
    assert page.is_open is opens
