"""Each job under Children is done in Chromium, and its result is then heard in the box."""

import pytest
from selenium.webdriver.common.keys import Keys

from companion.family import MOST_CHILDREN
from companion.table.buttons import BLUE, GREEN, RED, YELLOW
from tests.family import MIA
from tests.page.in_the_box import joining, recording_heard, synthesised
from tests.page.screens import some_evenings_later
from tests.page.site import hum

SAVED = "Saved."
RECORDED = "Saved. The box will use your recording."
MOVED = "Saved. The colours are changed."
ADDED = "Saved. The child is added."
ABOUT = "Name, voice and progress"
LEAS_DEEDS = "Sly Fox, rank 6 of 10\n4 wins at Mia London\n1 win at Mimose and Sam"


def about(seconds):
    return pytest.approx(seconds, abs=0.3)


@pytest.fixture
def memo(tmp_path):
    """A file on the phone with a voice of that many seconds."""

    def memo(seconds):
        (file := tmp_path / f"memo {seconds}.wav").write_bytes(hum(seconds))
        return file

    return memo


@pytest.fixture
def known(phone, site):
    """The page is open on a family who have played, and Léa's name is a recording of a second."""
    some_evenings_later(site)
    site.upload("/recordings/red", hum(1))
    phone.open(site.url)


@pytest.fixture
def career(switch_on):
    """What the box says as that colour starts a game in which her rank is told."""

    def career(colour):
        family = switch_on(f"{MIA}{colour} --mode career")
        return family.go_to("mia.answer").heard()

    return career


def test_a_name_is_typed_heard_and_called(phone, site, switch_on):
    phone.open(site.url)
    nameless = phone.hear("Hear how the box calls green")
    phone.type("Who plays green?", "Maximiliana", then="")
    assert phone.hear("Hear how the box calls", "#green") > nameless + 0.2
    assert joining(switch_on(), GREEN).startswith("Maximiliana is playing.")


def test_a_name_is_kept_when_the_parent_goes_straight_to_another_part(phone, site, switch_on):
    phone.open(site.url)
    phone.type("Who plays red?", "Zoé", then="")
    phone.tap("Backup", "nav")
    phone.sees("Keep a copy")
    assert joining(switch_on(), RED).startswith("Zoé is")


def test_a_name_is_typed_on_while_the_one_before_is_saved(phone, site, switch_on):
    phone.open(site.url)
    with site.held_up():
        phone.type("Who plays red?", "Zoé", then="")
        phone.type("Who plays green?", "Maxi", then="")
    phone.sees("Zoé", "#red h2")
    phone.keys("miliana", Keys.ENTER)
    phone.sees("Maximiliana", "#green h2")
    assert joining(switch_on(), RED).startswith("Zoé is")
    assert joining(switch_on(), GREEN).startswith("Maximiliana is")


def test_names_that_are_typed_faster_than_the_box_answers_are_all_kept(phone, site, switch_on):
    site.name(BLUE, "An")
    phone.open(site.url)
    phone.tap(ABOUT, "#blue")
    with site.held_up():
        phone.type("Correct the name", "Ann")
        phone.type("Correct the name", "Anna")
        phone.type("Who plays red?", "Zoé")
        phone.type("Who plays green?", "Tom")
    phone.sees("Tom", "#green h2")
    for colour, name in ((RED, "Zoé"), (GREEN, "Tom"), (BLUE, "Anna")):
        assert joining(switch_on(), colour).startswith(f"{name} is")


def test_markup_in_a_name_stays_text(phone, site, switch_on):
    name = '"><b>Zoé</b>{{7*7}}'
    phone.open(site.url)
    phone.type("Who plays red?", name)
    assert phone.news() == SAVED
    for _ in range(2):  # as the script has put it, and then as the server has
        phone.tap("Change who plays blue")
        phone.sees(f"Give blue to {name}", "#blue")
        phone.tap(ABOUT)
        assert phone.find("Correct the name").get_property("value") == name
        assert not phone.all("b")
        phone.open(site.url)
    phone.open(f"{site.url}/children/red/remove")
    assert phone.text("h1") == f"Remove {name}?"
    assert joining(switch_on(), RED).startswith(name)


def test_a_corrected_name_keeps_its_rank_and_recording(phone, known, switch_on, career):
    phone.tap(ABOUT, "#red")
    phone.type("Correct the name", "Léah", "#red")
    assert phone.news() == "Saved. The box still uses your recording of the name."
    assert (phone.text("#red h2"), phone.text("#red .deeds")) == ("Léah\nplays red", LEAS_DEEDS)
    assert joining(switch_on(), RED).startswith("Léah is")
    assert recording_heard(switch_on(), RED) == about(1)
    assert "Sly Fox" in career(RED)


def test_a_respelling_is_heard_and_outlasts_retyping_the_name(phone, site, switch_on):
    site.name(RED, "Jo")
    phone.open(site.url)
    short = phone.hear("Hear how the box calls Jo")
    phone.tap(ABOUT)
    phone.type("Spell it as it sounds", "Josephina Maria Alexandra")
    assert phone.news() == SAVED
    assert phone.hear("Hear how the box calls Jo") > short + 0.4
    phone.type("Correct the name", Keys.BACKSPACE)
    assert phone.news() == SAVED
    assert "Josephina Maria Alexandra." not in synthesised(switch_on(), RED)
    phone.type("Who plays red?", "Jo")
    assert phone.news() == "Saved. The box still says the name as you spelled it."
    said = synthesised(switch_on(), RED)
    assert "Josephina Maria Alexandra." in said
    assert "Jo." not in said


def test_clearing_a_name_that_has_a_recording_is_no_fault(phone, known, switch_on):
    phone.tap(ABOUT, "#red")
    greeting = switch_on().heard()
    phone.type("Correct the name", Keys.BACKSPACE, "#red")
    assert phone.news() == SAVED
    assert switch_on().heard() == greeting
    assert recording_heard(switch_on(), RED) is None
    phone.type("Who plays red?", "Léa")
    assert "still uses your recording" in phone.news()
    assert recording_heard(switch_on(), RED) == about(1)


def test_an_added_child_is_asked_for_at_the_table(phone, site, switch_on):
    phone.open(site.url)
    phone.tap("Add a child")
    phone.type("The new child's name", "Inès", then="")
    phone.tap("Add", "#add form")
    assert phone.news() == ADDED
    assert phone.text(".unseated h2") == "Inès"
    assert phone.find("The new child's name").get_property("value") == ""
    assert joining(switch_on(), BLUE, says_she_is="Inès").startswith("Inès is playing.")


def test_there_is_room_for_twenty_children_and_no_more(phone, site, switch_on):
    for number in range(1, MOST_CHILDREN):
        site.add(f"Cousin {number}")
    phone.open(site.url)
    phone.tap("Add a child")
    phone.type("The new child's name", "Inès")
    assert phone.news() == ADDED
    before = site.stored()
    for label in ("The new child's name", "Who plays red?"):
        phone.type(label, "Noé")
        assert phone.news() == "Not saved: the box has room for 20 children. Remove one first."
    assert site.stored() == before
    assert len(phone.all(".unseated")) == 20
    assert joining(switch_on(), RED, says_she_is="Inès").startswith("Inès is")


def test_a_child_moves_with_her_wins_rank_and_recording(phone, known, switch_on, career):
    assert phone.text("#red .deeds") == LEAS_DEEDS
    phone.tap("Change who plays yellow")
    phone.tap("Give yellow to Léa")
    assert phone.news() == MOVED
    assert (phone.text("#yellow .deeds"), phone.text("#red .deeds")) == (LEAS_DEEDS, "")
    assert joining(switch_on(), YELLOW).startswith("Léa is")
    assert recording_heard(switch_on(), YELLOW) == about(1)
    assert "Sly Fox" in career(YELLOW)


def test_two_children_swap(phone, known, switch_on):
    phone.tap(ABOUT, "#red")
    phone.type("Correct the name", "Léah", "#red")
    phone.tap("Change who plays red")
    phone.tap("Swap with Tom", "#red")
    phone.sees("Tom", "#red h2")
    phone.tap(ABOUT, "#red")
    assert phone.find("Correct the name", "#red").get_property("value") == "Tom"
    assert joining(switch_on(), RED).startswith("Tom is")
    assert joining(switch_on(), GREEN).startswith("Léah is")


def test_a_colour_is_left_free_and_its_child_is_kept(phone, known, switch_on, career):
    phone.tap("Change who plays red")
    phone.tap("Leave red free")
    assert phone.news() == MOVED
    assert (phone.text(".unseated .deeds"), phone.text("#red .deeds")) == (LEAS_DEEDS, "")
    assert "Léa" not in joining(switch_on(), RED)
    assert recording_heard(switch_on(), YELLOW, says_she_is="Léa") == about(1)
    assert "Sly Fox" in career(YELLOW)


def test_a_cousin_at_a_childs_colour_takes_nothing_of_hers(phone, known, switch_on, career, memo):
    phone.tap("Change who plays red")
    phone.type("Somebody new", "Inès", "#red")
    assert phone.news() == ADDED
    assert joining(switch_on(), RED).startswith("Inès is")
    assert recording_heard(switch_on(), RED) is None
    phone.tap(ABOUT, "#red")
    phone.pick("Choose a recording", memo(2), "#red")
    assert phone.news() == RECORDED
    assert recording_heard(switch_on(), RED) == about(2)
    phone.tap("Change who plays yellow")
    phone.tap("Give yellow to Léa")
    assert phone.news() == MOVED
    assert recording_heard(switch_on(), YELLOW) == about(1)
    assert "Sly Fox" in career(YELLOW)
    assert "Sly Fox" not in career(RED)


def test_two_children_with_one_name_have_a_recording_each(phone, site, switch_on, memo):
    lengths = {RED: 1, GREEN: 2}
    phone.open(site.url)
    for colour, seconds in lengths.items():
        phone.type(f"Who plays {colour}?", "Sam")
        phone.tap(ABOUT, f"#{colour}")
        assert "The box uses its own voice." in phone.text(f"#{colour}")
        phone.pick("Choose a recording", memo(seconds), f"#{colour}")
        assert phone.news() == RECORDED
    for colour, seconds in lengths.items():
        assert recording_heard(switch_on(), colour) == about(seconds)


def test_a_phone_open_since_before_a_swap_records_the_child_that_it_shows(
    phone, site, known, switch_on, memo
):
    phone.fall_behind()
    assert site.post("/seats/red/green").status == 303
    phone.tap(ABOUT, "#green")
    assert phone.text("#green h2").startswith("Tom")
    phone.pick("Choose a recording", memo(2), "#green")
    assert phone.news() == RECORDED
    assert phone.text("#red h2").startswith("Tom")
    assert recording_heard(switch_on(), RED) == about(2)
    assert recording_heard(switch_on(), GREEN) == about(1)


def test_a_phone_that_is_out_of_date_destroys_nothing(phone, site, known, memo):
    phone.fall_behind()
    site.name(YELLOW, "Inès")
    site.upload("/recordings/green", hum(1))
    site.post("/children/blue/remove")
    before = site.stored()
    phone.type("Who plays yellow?", "Noé")
    assert "another phone" in phone.news()
    for colour, cause in ((GREEN, "another phone has just made"), (BLUE, "was removed")):
        phone.tap(ABOUT, f"#{colour}")
        phone.pick("Choose a recording", memo(2), f"#{colour}")
        assert cause in phone.news()
    assert site.stored() == before


def asked_twice(phone, site, link, yes):
    """The question behind one of Léa's links. It is answered no, and then yes."""
    before = site.stored()
    for answer in ("No, keep it all", yes):
        phone.tap(ABOUT, "#red")
        phone.tap(link, "#red")
        phone.sees("This will go for good")
        question = phone.text("h1"), phone.text(".losses")
        assert site.stored() == before
        phone.tap(answer)
        phone.sees("Who sits at each colour?")
    return question


def test_a_fresh_start_asks_first_and_keeps_the_name_and_voice(
    phone, site, known, switch_on, career
):
    title, losses = asked_twice(phone, site, "Give a fresh start", "Yes, start afresh")
    assert title == "Give Léa a fresh start?"
    assert losses.startswith(LEAS_DEEDS)
    assert "recording" not in losses
    assert phone.news() == "Saved. The child starts afresh."
    assert phone.text("#red .deeds") == ""
    assert recording_heard(switch_on(), RED) == about(1)
    assert "Sly Fox" not in career(RED)
    assert "Brave Hedgehog" in career(GREEN)


def test_removing_a_child_asks_first_and_leaves_the_others(phone, site, known, switch_on, career):
    title, losses = asked_twice(phone, site, "Remove this child", "Yes, remove")
    assert title == "Remove Léa?"
    assert losses.startswith(LEAS_DEEDS)
    assert losses.endswith("Your recording for Léa")
    assert phone.news() == "The child is removed."
    assert "Léa" not in phone.text()
    assert not list((site.state / "voices").iterdir())
    assert "Léa" not in joining(switch_on(), RED, says_she_is="Léa")
    assert "Sly Fox" not in career(RED)
    assert "Brave Hedgehog" in career(GREEN)


def test_removing_a_recording_asks_first(phone, site, known, switch_on):
    question = asked_twice(phone, site, "Remove the recording", "Yes, remove")
    assert question == ("Remove this recording?", "Your recording for Léa")
    assert phone.news() == "The recording is removed."
    assert joining(switch_on(), RED).startswith("Léa is")
    assert recording_heard(switch_on(), RED) is None


def test_replacing_a_recording_first_says_that_it_will_be_lost(phone, known, switch_on, memo):
    earlier = phone.hear("Hear how the box calls Léa")
    phone.tap(ABOUT, "#red")
    assert "Film yourself" not in phone.text("#red")
    phone.tap("Replace the recording")
    phone.sees("The recording that you have now will be lost.")
    phone.pick("Film yourself", memo(2), "#red")
    assert phone.news() == RECORDED
    assert phone.hear("Hear how the box calls Léa") - earlier == pytest.approx(1, abs=0.1)
    assert recording_heard(switch_on(), RED) == about(2)
