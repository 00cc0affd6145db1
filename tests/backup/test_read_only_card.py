"""After a restore that could not write to the card, the latest change still wins."""

import pytest


@pytest.fixture
def restored(ours, theirs, read_only_cards):
    theirs.put("card/companion.toml", "[buttons]\nred = 26\n")
    card = {name: data for name, data in theirs.files().items() if name.startswith("card")}
    assert not theirs.restore(ours.back_up()).in_place
    assert {n: data for n, data in theirs.files().items() if n.startswith("card")} == card
    return theirs


def test_the_pins_stay_as_this_box_is_wired(restored):
    settings = restored.open().settings
    assert (settings.buttons.red, settings.names.red) == (26, "Zoé")


def test_an_edit_on_the_card_changes_that_setting_alone(restored):
    restored.put("card/companion.toml", '[names]\nblue = "Sam"\n')
    names = restored.open().settings.names
    assert (names.red, names.blue) == ("Zoé", "Sam")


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


def test_the_next_backup_holds_what_is_in_use(restored, box, monkeypatch):
    restored.put("card/companion.toml", "[buttons]\nred = 26\n[names]\nblue = 'S\"a\\m 🦊'\n")
    restored.put("card/recordings/yellow.wav", "newer")
    file = restored.back_up()
    monkeypatch.undo()
    new = box("new")
    assert new.restore(file).in_place
    assert new.facts() == restored.facts()
    assert new.open().settings.names.blue == 'S"a\\m 🦊'
    assert new.open().problems == []
