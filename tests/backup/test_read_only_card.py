"""After a restore that could not write to the card, the latest change still wins."""

import pytest

from companion.family import Household
from companion.store import Store
from companion.table.buttons import RED
from tests.backup.boxes import cards_read_only


def names(box):
    return {str(colour): name.text for colour, name in box.start().players.items() if name.text}


@pytest.fixture
def restored(ours, theirs):
    theirs.put("card/companion.toml", "[buttons]\nred = 26\n")
    card = {name: data for name, data in theirs.files().items() if name.startswith("card")}
    with cards_read_only():
        assert not theirs.restore(ours.back_up()).in_place
    assert {n: data for n, data in theirs.files().items() if n.startswith("card")} == card
    return theirs


def test_the_pins_stay_as_this_box_is_wired(restored):
    assert restored.open().settings.buttons.red == 26
    assert names(restored) == {"red": "Zoé", "blue": "Tom"}


def test_a_laptops_backup_leaves_the_usb_buttons_that_the_box_has_learned(ours, theirs):
    home = theirs.start()
    home.prefer(usb={RED: 7})
    home.store.flush()
    assert not ours.open().preferences.usb
    with cards_read_only():
        theirs.restore(ours.back_up())
    assert theirs.open().preferences.usb == {RED: 7}


def test_an_edit_on_the_card_changes_that_setting_alone(restored):
    restored.put("card/companion.toml", '[names]\nblue = "Sam"\n')
    assert names(restored) == {"red": "Zoé", "blue": "Sam"}


def test_a_file_put_on_the_card_replaces_its_like_alone(restored):
    restored.put("card/recordings/zoé.wav", "newer")
    own = restored.facts()[-1]
    assert own["recordings/zoé.wav"] == b"newer"
    assert "recordings/Zoé.m4a" not in own
    assert own["recordings/fr/box.hello.wav"] == b"bonjour"


@pytest.mark.usefixtures("read_only_cards")
def test_a_file_taken_off_the_card_goes(ours):
    ours.restore(ours.back_up())
    assert "lines/en.toml" in ours.facts()[-1]
    (ours.card / "lines/en.toml").unlink()
    assert "lines/en.toml" not in ours.facts()[-1]


def test_the_next_backup_holds_what_is_in_use(restored, box):
    restored.put("card/companion.toml", "[buttons]\nred = 26\n[names]\nblue = 'S\"a\\m 🦊'\n")
    restored.put("card/recordings/yellow.wav", "newer")
    file = restored.back_up()
    new = box("new")
    assert new.restore(file).in_place
    assert new.facts() == restored.facts()
    assert names(new)["blue"] == 'S"a\\m 🦊'
    assert new.open().problems == []


@pytest.mark.parametrize("set_on", ["the card", "the page"])
@pytest.mark.usefixtures("read_only_cards")
def test_a_forgotten_code_stays_gone(ours, theirs, set_on):
    """Follows "If you forget the code" in docs/settings.md."""
    if set_on == "the card":
        ours.put("card/companion.toml", '[limits]\ncode = ["blue", "green"]\n')
    else:
        ours.start().choose("limits.code", ["blue", "green"])
    theirs.restore(ours.back_up())
    assert theirs.start().settings.limits.code == ("blue", "green")
    theirs.put("card/companion.toml", '[limits]\ncode = ["red"]\n')
    assert theirs.start().settings.limits.code == ("red",)
    theirs.put("card/companion.toml", "[limits]\ncode = []\n")
    assert theirs.start().settings.limits.code == ()


@pytest.mark.parametrize(
    ("name", "backed_up", "edited"),
    [
        ("language", '"fr"', '"de"'),
        ("pace", "4", "5"),
        ("story", "false", "false"),
        ("idle_minutes", "10", "20"),
        ("audio.max_volume", "6", "9"),
        ("limits.games", "2", "3"),
    ],
)
@pytest.mark.usefixtures("read_only_cards")
def test_a_setting_that_is_changed_and_changed_back_is_the_cards(box, name, backed_up, edited):
    def value():
        home = ours.start()
        return home.known_settings[name].value_in(home.settings)

    german = {"card/lines/de.toml": '[box]\nhello = "Hallo."\n'}
    source = box("source", None, {"card/companion.toml": f"{name} = {backed_up}\n", **german})
    ours = box("ours", None, {"card/companion.toml": ""})
    on_the_card = value()
    ours.restore(source.back_up())
    assert value() != on_the_card
    ours.put("card/companion.toml", f"{name} = {edited}\n")
    ours.start()
    ours.put("card/companion.toml", "")
    assert value() == on_the_card


@pytest.mark.usefixtures("read_only_cards")
def test_a_name_that_is_changed_and_changed_back_is_the_cards(ours, theirs):
    theirs.put("card/companion.toml", '[names]\nred = "Ali"\n')
    theirs.restore(ours.back_up())
    assert names(theirs)["red"] == "Zoé"
    for name in ("Sam", "Ali"):
        theirs.put("card/companion.toml", f'[names]\nred = "{name}"\n')
        assert names(theirs)["red"] == name
    home = theirs.start()
    assert home.roster.child("red").name == "Zoé"
    assert home.records == ours.open().records


@pytest.mark.parametrize("name", ["lines/en.toml", "recordings/Zoé.m4a"])
@pytest.mark.parametrize("meanwhile", ["# edited", None])
@pytest.mark.usefixtures("read_only_cards")
def test_a_file_that_is_changed_and_changed_back_is_the_cards(ours, theirs, name, meanwhile):
    theirs.put(f"card/{name}", "# theirs")
    theirs.restore(ours.back_up())
    theirs.start()
    assert theirs.facts()[-1][name] == (ours.card / name).read_bytes()
    if meanwhile:
        theirs.put(f"card/{name}", meanwhile)
    else:
        (theirs.card / name).unlink()
    theirs.start()
    theirs.put(f"card/{name}", "# theirs")
    assert theirs.facts()[-1][name] == b"# theirs"


def test_a_card_that_is_missing_at_one_start_is_no_change(restored):
    before = restored.facts()
    restored.card.rename(restored.folder / "away")
    Household(restored.config, Store(restored.state), config_expected=True)
    (restored.folder / "away").rename(restored.card)
    assert restored.facts() == before
