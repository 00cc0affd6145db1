"""A field shows what is saved or is marked as not saved, and ordinary typing is understood."""

import datetime
import zoneinfo

import pytest
from selenium.webdriver.common.keys import Keys

from companion.family import Household
from companion.store import Store
from companion.table.buttons import GREEN, RED
from tests.page.site import hum

MINUTES, STORY = "[action$=minutes]", "[action$=story]"
TOO_MANY = "Not saved: give a number from 0 to 1440."
UNSPOKEN = "The box cannot say this name."


def settings(site):
    return Household(site.config, Store(site.state, writes="never")).settings


def told(site, answer):
    return site.get(answer.headers["Location"]).text


@pytest.fixture
def box(phone, site):
    phone.open(f"{site.url}/box")


@pytest.fixture
def second_tab(phone, site):
    """Opens a part in a new tab, and gives the first tab's handle."""
    first = phone.driver.current_window_handle

    def second_tab(part):
        phone.driver.switch_to.new_window("tab")
        phone.open(f"{site.url}/{part}")
        return first

    yield second_tab
    for tab in set(phone.driver.window_handles) - {first}:
        phone.driver.switch_to.window(tab)
        phone.driver.close()
    phone.driver.switch_to.window(first)


def test_minutes_are_read_as_they_are_typed(site):
    meanings = {
        45: ["45", " 45 ", "045", "45 min", "45\xa0MIN.", "45mn", "45'", "45,", "\uff14\uff15"],
        2.5: ["2,5", "2.5", "\u200e2,50\u202fminutes"],
        90: ["1h30", "1 h 30 min", "1,5 heure", "1 hour 30 minutes"],
        0: ["", " ", "0", "No limit", "sans limite"],
    }
    for minutes, typings in meanings.items():
        for typed in typings:
            site.choose("limits.minutes", "7")
            site.choose("limits.minutes", typed)
            assert settings(site).limits.minutes == minutes, typed
    for typed in ("1:30", "1,000", "-5", "4 5", "45 s", "h30", "9" * 5000):
        assert TOO_MANY in site.post("/settings/limits.minutes", value=typed).text


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" Le\u0301a\xa0", "Léa"),
        ("\u202aAnne\xa0Lise\u202c", "Anne Lise"),
        ("e\u0301" * 30, "é" * 30),
        ("007", "007"),
        ("Anne  LISE", "Anne  LISE"),
        ("No", "No"),
    ],
)
def test_a_name_is_read_as_in_the_settings_file(site, typed, name):
    site.name(RED, typed)
    assert site.roster.child("red").name == name


def test_a_name_that_the_box_cannot_say_is_pointed_out_until_it_can(site):
    assert "Saved, but the box cannot say" in told(site, site.post("/seats/red/new", value="明"))
    child = site.roster.children[-1].id
    assert UNSPOKEN in site.get("/").text
    assert "cannot say" not in told(site, site.post(f"/children/{child}/spelling", value="Ming"))
    assert "Saved, but" in told(site, site.post(f"/children/{child}/spelling", value=""))
    assert "cannot say" not in told(site, site.upload(f"/recordings/{child}", hum(1)))


def test_a_value_from_the_file_is_among_the_choices(phone, site):
    site.config.write_text('language = "fr"\npace = 1.75\n[limits]\ngames = 12\nminutes = 7.5\n')
    phone.open(f"{site.url}/box")
    assert [option.text for option in phone.all("option:checked")] == ["1,75", "12"]
    assert phone.value("Minutes") == "7,5"


def test_typing_is_marked_until_it_is_saved_and_then_shows_what_was_understood(phone, site, box):
    phone.tap("Minutes")
    phone.keys("1h30")
    assert "Not saved yet" in phone.text(MINUTES)
    with site.held_up():
        phone.keys(Keys.ENTER)
        assert "Not saved yet" in phone.text(MINUTES)
    assert phone.news() == "Saved."
    assert (phone.value("Minutes"), settings(site).limits.minutes) == ("90", 90)
    assert not phone.all(".unsaved")


def test_a_refused_value_keeps_its_cause_beside_it_until_it_is_mended(phone, site, box):
    phone.type("Minutes", "5000")
    assert phone.news() == TOO_MANY
    phone.tap("Off", STORY)
    assert phone.news() == "Saved."
    assert (phone.value("Minutes"), phone.text(f"{MINUTES} .unsaved")) == ("5000", TOO_MANY)
    phone.type("Minutes", "50")
    assert phone.news() == "Saved."
    assert not phone.all(".unsaved")


def test_a_refusal_on_a_slow_link_is_seen_before_the_page_is_left(phone, site, box):
    phone.type("Minutes", "5000", then="")
    with site.held_up():
        phone.tap("Children", "nav")
    assert (phone.news(), phone.text("h1")) == (TOO_MANY, "Box")
    phone.tap("Children", "nav")
    phone.sees("Who plays red?")


def test_back_forward_and_reload_show_what_is_saved_and_no_old_news(phone, site):
    phone.fall_behind()
    phone.open(site.url)
    phone.tap("Box", "nav")
    phone.type("Minutes", "20")
    assert phone.news() == "Saved."
    phone.type("Minutes", "5000", then=Keys.TAB)
    phone.tap("Off", STORY)
    phone.open(f"{site.url}/casebook")
    site.choose("story", "true")
    driver = phone.driver
    for steps in ([driver.back], [driver.back, driver.forward], [driver.refresh]):
        for step in steps:
            step()
        phone.until(lambda: phone.value("Minutes") == "20")
        assert phone.find("On", STORY).is_selected()
        assert phone.text("#news") == ""


def test_a_second_tab_follows_a_change_and_a_restore(phone, site, box, second_tab):
    backup = site.get("/backup/download").body
    phone.type("Minutes", "20")
    assert phone.news() == "Saved."
    first = second_tab("box")
    phone.type("Minutes", "30")
    phone.find("Games").send_keys("3")
    phone.tap("Off", STORY)
    phone.until(lambda: not settings(site).story)
    phone.driver.switch_to.window(first)
    phone.until(lambda: (phone.value("Minutes"), phone.value("Games")) == ("30", "3"))
    assert phone.find("Off", STORY).is_selected()
    assert site.restore(backup).status == 303
    phone.until(lambda: (phone.value("Minutes"), phone.value("Games")) == ("", "0"))
    assert phone.find("On", STORY).is_selected()
    assert not phone.all(".unsaved")


@pytest.mark.parametrize("way", ["close", "refresh", "back"])
def test_leaving_with_the_cursor_in_a_field_saves_it(phone, site, second_tab, way):
    second_tab("children")
    phone.tap("Who plays red?")
    phone.keys("Zoé")
    getattr(phone.driver, way)()
    phone.until(lambda: site.roster.child("red").name == "Zoé")
    if way == "refresh":
        phone.sees("Zoé", "#red h2")


def test_closing_on_a_slow_link_loses_none_of_the_changes_that_wait(phone, site, second_tab):
    second_tab("children")
    with site.held_up():
        phone.type("Who plays red?", "Zoé")
        phone.type("Who plays green?", "Tom")
        phone.driver.close()
    phone.until(lambda: [site.roster.child(each).name for each in (RED, GREEN)] == ["Zoé", "Tom"])


def test_a_page_that_has_lost_the_box_says_so_until_it_is_back(phone, site, box):
    site.box.locked = True
    phone.sees("may be out of date")
    site.box.locked = False
    phone.until(lambda: "out of date" not in phone.text())


def test_a_link_on_another_site_opens_the_page(phone, site):
    phone.open(f"data:text/html,<a href='{site.url}/box'>The box</a>")
    phone.tap("The box")
    phone.type("Minutes", "45")
    assert (phone.news(), settings(site).limits.minutes) == ("Saved.", 45)


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_backup_is_named_by_the_date_where_the_phone_is(phone, site, tmp_path, zone):
    phone.devtools("Emulation.setTimezoneOverride", timezoneId=zone)
    phone.open(f"{site.url}/backup")
    before = datetime.datetime.now(zoneinfo.ZoneInfo(zone))
    name = phone.download("Download a backup", tmp_path / "downloads").name
    after = datetime.datetime.now(zoneinfo.ZoneInfo(zone))
    assert name in {f"table-companion-backup-{each.date()}.zip" for each in (before, after)}
