"""Each job is done in Chromium at a phone's size, and its result is then heard in the box."""

import pytest
from selenium.webdriver.common.keys import Keys

from companion.problem import Problem
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.line import Line
from tests.family import solve_by_ear
from tests.page.in_the_box import joining, recorded_seconds
from tests.page.screens import QUESTIONS, some_evenings_later, with_visitors
from tests.page.site import hum

SAVED = "Saved."
BY_EAR = (RED, RED, WHITE, RED, GREEN)  # from the lobby into a game of Mia London


def test_green_lets_a_waiting_phone_in(phone, site):
    site.box.locked = True
    phone.open(site.url)
    phone.sees("Press green on the box")
    site.box.let_in.append(phone.until(lambda: site.box.knocks)[0])
    phone.sees("Who plays red?")


@pytest.mark.parametrize(("line", "title"), [("hello", "greeting"), ("goodnight", "goodnight")])
def test_a_line_is_recorded(phone, site, switch_on, tmp_path, line, title):
    (file := tmp_path / "memo.wav").write_bytes(hum(4))
    phone.open(f"{site.url}/box")
    phone.tap("Record your own", f"#{line}")
    phone.pick("Choose a recording", file, f"#{line}")
    assert phone.news().startswith(SAVED)
    assert phone.hear(f"Hear the {title}") == pytest.approx(4.2, abs=0.3)
    assert recorded_seconds(switch_on(), f"box.{line}") == pytest.approx(4, abs=0.3)


def test_an_upload_shows_its_progress(phone, site, tmp_path):
    (file := tmp_path / "memo.wav").write_bytes(bytes(300_000))
    phone.open(f"{site.url}/box")
    phone.tap("Record your own", "#hello")
    phone.run("""
        window.shown = [];
        const note = () => shown.push(news.querySelector("progress")?.position);
        new MutationObserver(note).observe(news, { subtree: true, attributes: true });""")
    with phone.uploading_slowly(300_000):
        phone.pick("Choose a recording", file, "#hello")
        assert "is not a recording" in phone.news()
    assert any(0 < share < 1 for share in phone.run("return shown"))


def test_an_oversized_recording_never_leaves_the_phone(phone, site, tmp_path):
    with (file := tmp_path / "film.mov").open("wb") as stream:
        stream.truncate(150_000_001)
    phone.open(f"{site.url}/box")
    phone.tap("Record your own", "#hello")
    phone.pick("Film yourself", file, "#hello")
    assert phone.news() == "That file is too large. The most is 150 MB."
    asked = phone.run("return performance.getEntriesByType('resource').map((each) => each.name)")
    assert not [address for address in asked if "/recordings/" in address]


def test_the_language_changes_the_page_and_the_box(phone, site, switch_on):
    phone.open(f"{site.url}/box")
    phone.tap("Français")
    assert phone.news() == "C’est enregistré."
    assert phone.text("h1") == "Boîte"
    assert "appuie sur le rouge" in switch_on().heard()


def test_the_volume_cap_pace_story_and_tips_reach_the_box(phone, site, switch_on):
    phone.open(f"{site.url}/box")
    phone.find("Loudest").send_keys(Keys.LEFT * 6)
    phone.until(lambda: phone.text("output") == "4")
    phone.find("Seconds between cards").send_keys(Keys.DOWN * 3)
    for setting in ("story", "tips"):
        phone.tap("Off", f"[action$={setting}]")
    phone.tap("Children", "nav")
    phone.sees("Who plays red?")
    family = switch_on()
    assert (family.room.volume, family.context.table.pace) == (4, 3.5)
    assert family.context.table.coach.tips is False
    assert "Wobbly Clock" not in solve_by_ear(family.press(*BY_EAR)).heard()


def test_a_limit_ends_the_evening_and_the_code_wakes_the_box(phone, site, switch_on):
    phone.open(f"{site.url}/box")
    phone.find("Games").send_keys("1")
    assert phone.news() == SAVED
    phone.tap("Choose a code")
    for place, colour in enumerate(("Blue", "Red", "White", "Blue"), start=1):
        phone.tap(colour, f"#code fieldset:nth-of-type({place})")
    phone.tap("Save the code")
    phone.sees("Remove the code")
    family = switch_on().press(*BY_EAR)
    solve_by_ear(family)
    evening = family.heard()
    assert "our last game" in evening
    assert "Goodnight" in evening
    family = switch_on()
    assert "I am asleep" in family.heard()
    assert "To play Mia London" in family.press(BLUE, RED, WHITE, BLUE).heard()
    phone.tap("Remove the code")
    phone.sees("There is no code.")
    assert switch_on().home.settings.limits.code == ()


def test_a_chapter_that_was_played_can_be_heard_again(phone, site, switch_on):
    phone.open(f"{site.url}/casebook")
    assert "Wobbly Clock" not in phone.text()
    family = solve_by_ear(switch_on().press(*BY_EAR))
    assert "The Wobbly Clock." in family.heard()
    phone.open(f"{site.url}/casebook")
    assert "1 of 24 chapters" in phone.text("#mia-london")
    assert "Spotty Cat" not in phone.text()
    chapter = [Line(f"mia_casebook.{part}_1") for part in ("title", "opening", "caught", "hook")]
    seconds = family.context.narrator.seconds(chapter)
    assert phone.hear("Hear chapter 1, The Wobbly Clock") == pytest.approx(seconds, abs=0.3)


def test_health_names_faults_lights_buttons_and_gives_a_report(phone, site, tmp_path):
    site.config.write_text("pace = 99\n")
    site.box.found = [Problem.of("button_held", button="red")]
    phone.open(f"{site.url}/health")
    faults = " ".join(each.get_property("textContent") for each in phone.all(".fault"))
    assert "line 1: 'pace' must be" in faults
    assert "red is held" in faults
    assert phone.run("return performance.getEntriesByType('resource')") == []
    phone.tap("Test the buttons")
    for button in (YELLOW, MENU):
        site.box.presses = [button]
        phone.until(lambda name=button: phone.text(".lit").strip().lower() == name)
    report = phone.download("Download a report", tmp_path / "downloads").read_text()
    assert "line 1: 'pace' must be" in report


def test_a_change_that_reaches_no_box_is_not_called_saved(phone, site):
    phone.open(f"{site.url}/box")
    site.close()
    phone.tap("Off", "[action$=story]")
    assert phone.news().startswith("The box does not answer.")
    assert phone.find("On", "[action$=story]").is_selected()


def test_a_tab_left_from_an_earlier_opening_asks_for_green(phone, site):
    phone.open(site.url)
    site.box.locked = True
    phone.type("Who plays red?", "Zoé")
    assert phone.news().startswith("Nothing has changed. Press green")
    assert site.stored() == {site.config: b""}


def test_it_works_as_plain_forms(phone, site, switch_on):
    phone.devtools("Emulation.setScriptExecutionDisabled", value=True)
    phone.open(site.url)
    phone.type("Who plays blue?", "Zoé", then="")
    phone.tap("Save", "#blue")
    assert phone.news() == SAVED
    assert joining(switch_on(), BLUE).startswith("Zoé is")
    phone.tap("Change who plays green")
    phone.tap("Give green to Zoé")
    phone.sees("Zoé", "#green h2")
    assert joining(switch_on(), GREEN).startswith("Zoé is")


_FLAWS = """
document.querySelectorAll("details").forEach((each) => (each.open = true));
const flaws = [], light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3)
  .map((v) => ((v / 255 + 0.055) / 1.055) ** 2.4)
  .reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
for (const each of document.querySelectorAll("body :not(svg *, .unseen)")) {
  if (!each.checkVisibility()) continue;
  const box = each.getBoundingClientRect(), flaw = (what) => flaws.push(what + each.outerHTML);
  if (box.right > 320.5 || box.left < 0) flaw("off the screen: ");
  if (each.matches("a, button, input, select, summary")) {
    if (Math.min(box.width, box.height) < 44) flaw("small: ");
    if (!(each.ariaLabel || (each.labels?.[0] ?? each).innerText.trim())) flaw("no label: ");
  }
  if ([...each.childNodes].some((node) => node.data?.trim())) {
    let under = each;
    while (getComputedStyle(under).backgroundColor.endsWith(", 0)")) under = under.parentElement;
    const ground = getComputedStyle(under).backgroundColor;
    const ratio = light(getComputedStyle(each).color) / light(ground);
    if (Math.max(ratio, 1 / ratio) < 4.5) flaw("faint: ");
  }
}
return [...flaws, ...performance.getEntriesByType("resource").map((each) => each.name)
  .filter((name) => !name.endsWith("?again"))];
"""


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_part_suits_a_small_phone_and_loads_nothing_more(phone, site, language):
    some_evenings_later(site)
    site.choose("language", language)
    with_visitors(site)
    site.name(RED, "W" * 30)
    site.name(YELLOW, "★")
    for path in ("/children", "/box", "/casebook", "/health", "/backup", *QUESTIONS):
        phone.open(f"{site.url}{path}")
        for scheme in ("light", "dark"):
            phone.screen(320, 568, scheme)
            assert phone.run(_FLAWS) == []
