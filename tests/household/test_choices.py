"""Which value a setting has, between the file, the choices and the flags."""

import pytest

from companion.table.buttons import GREEN, MENU, RED, WHITE
from companion.table.line import Line
from tests.voice.test_recordings import record


def test_the_latest_change_wins_setting_by_setting(home):
    first = home("pace = 3")
    first.choose("pace", "1,5")
    first.choose("cards.hat", list("abcde"))
    assert home("pace = 3\nmusic = false").settings.pace == 1.5
    assert home("pace = 4").settings.pace == 4
    assert home("pace = 3").settings.pace == 3
    assert home().settings.cards.hat == tuple("abcde")


def test_a_button_gives_way_to_a_later_edit(play, state):
    play(state=state, settings="[audio]\nvolume = 6").press(MENU, GREEN, RED, RED)
    assert play(state=state, settings="[audio]\nvolume = 6").room.volume == 5
    assert play(state=state, settings="[audio]\nvolume = 9").room.volume == 9


@pytest.mark.parametrize("damaged", ["pace = fast", "pase = 3", "\0\0\0\0", "{\\rtf1 pace = 3}"])
def test_a_damaged_file_costs_no_choice(home, damaged):
    home("pace = 3").choose("pace", 1)
    assert home(damaged).settings.pace == 1
    assert home("pace = 3").settings.pace == 1


def test_a_released_choice_wins_until_the_file_changes(home, state):
    state.mkdir()
    (state / "preferences.json").write_text('{"version":1,"content":{"language":"fr","pace":1.5}}')
    assert home("pace = 3").settings.pace == home().settings.pace == 1.5
    later = home("pace = 4").settings
    assert (later.pace, later.language) == (4, "fr")


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("audio.max_volume", 11, "audio.max_volume must be a whole number from 1 to 10"),
        ("language", "xx", "one of en, fr"),
        ("names.red", "Zoé", "not a setting that can be chosen"),
        ("limits.code", ["menu"], "up to 8 colours"),
        ("limits.minutes", float("nan"), "up to 1440"),
        ("cards.hat", ["one"], "five names"),
        ("tips", True, "tips is not a setting"),
    ],
)
def test_a_bad_choice_is_named_and_changes_nothing(home, state, name, value, cause):
    with pytest.raises(ValueError, match=cause):
        home().choose(name, value)
    assert not state.exists()


@pytest.mark.parametrize("code", ['["Red", "BLUE"]', '["rouge", "bleu"]', '"red, blue"'])
def test_a_code_is_read_as_a_parent_writes_it(home, code):
    opened = home(f"[limits]\ncode = {code}")
    assert (opened.settings.limits.code, opened.problems) == (("red", "blue"), [])


def said(family, line):
    return family.context.narrator.prepare([line]).speech()


def test_changes_by_another_process_are_heard_after_reopening(play, state, home):
    family = play("--language en", state=state, settings="")
    page = home()
    for name, value in {"audio.max_volume": 4, "language": "fr"}.items():
        page.choose(name, value)
    page.keep_roster(page.roster.added("Zoé", RED))
    family.context.reopen()
    heard = family.press(RED, RED).heard()
    assert "Zoé" in heard
    assert "appuie" in heard.lower()
    assert family.room.volume == 4


def test_music_that_the_page_switched_off_stops_without_a_restart(play, state, home):
    family = play("--game mimose-sam", state=state, settings="").go_to("mimose.move")
    assert family.room.music_on
    home().choose("music", value=False)
    family.context.reopen()
    assert not family.press(WHITE).go_to("mimose.move").room.music_on


def test_a_family_can_record_the_goodnight(play, state):
    (state / "voices").mkdir(parents=True)
    record(state / "voices/box.goodnight.wav", seconds=1)
    [clip] = said(play(state=state, settings=""), Line("box.goodnight")).clips
    assert clip.parent.name == "cache"
