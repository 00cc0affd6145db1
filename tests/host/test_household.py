import itertools
import os
import shutil
from pathlib import Path

import pytest

from companion.family import Household, load_game
from companion.family.records import ModeRecord, Records
from companion.games import GAMES
from companion.store import Store
from companion.table.buttons import BLUE, COLOURS, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.line import Line
from tests.family import MIA, MIMOSE
from tests.voice.test_recordings import record

SAMPLES = sorted(Path(__file__).parent.parent.glob("samples/*/*"))
NAMES = '[names]\nred = "Léa"\nblue = "Tom"\n'


@pytest.fixture
def home(tmp_path, state):
    """Opens the household, after writing its settings file if one is given."""

    def opened(settings=None):
        if settings is not None:
            (tmp_path / "companion.toml").write_text(settings, encoding="utf-8")
        return Household(tmp_path / "companion.toml", Store(state))

    return opened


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
        ("names.red", "a\nb", "on one line"),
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


def call(colour):
    return Line("after.best", player=colour)


def test_changes_by_another_process_are_heard_after_reopening(play, state, home):
    family = play("--language en", state=state, settings="")
    page = home()
    for name, value in {"names.red": "Zoé", "audio.max_volume": 4, "language": "fr"}.items():
        page.choose(name, value)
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


def test_a_respelling_is_spoken_but_not_shown_and_goes_with_its_name(play, state, home):
    home(NAMES).respell("red", "Lay-ah")
    home().move_child("red", "green")
    family, asked = play(state=state, settings=NAMES), []
    clip = family.room.clip
    family.room.clip = lambda text, *rest, **more: asked.append(text) or clip(text, *rest, **more)
    assert said(family, call(GREEN)).text.endswith("for Léa!")
    assert "Lay-ah." in asked
    family.home.choose("names.green", "Zoé")
    assert family.home.spelling("green") == ""


def test_recordings_follow_the_child_and_the_pages_win(play, state, home, tmp_path):
    def voices():
        family = play(state=state, settings=NAMES)
        clips = (family.context.narrator.family.clip("en", name) for name in ("Léa", "Tom"))
        assert "recording" not in family.heard()
        return [round(clip.seconds) for clip in clips]

    for folder in (tmp_path / "recordings/en", state / "voices"):
        folder.mkdir(parents=True)
    record(tmp_path / "recordings/red.wav", seconds=1)
    record(tmp_path / "recordings/en/blue.wav", seconds=1)
    record(state / "voices/blue.wav", seconds=2)
    assert voices() == [1, 2]
    for move in (("red", "blue"), ("red", "green"), ("blue", "red")):
        home().move_child(*move)
        assert voices() == [1, 2]
    assert os.listdir(state / "voices") == ["green.wav"]


def test_a_family_can_record_the_goodnight(play, state):
    (state / "voices").mkdir(parents=True)
    record(state / "voices/box.goodnight.wav", seconds=1)
    [clip] = said(play(state=state, settings=""), Line("box.goodnight")).clips
    assert clip.parent.name == "cache"


def test_a_child_takes_their_records_to_another_colour(home):
    def records(one, other, team):
        return Records(
            modes={"mia-london/career": ModeRecord(3, {one: 2, other: 1}, {one: 4})},
            progress={
                "mia-london": {"rungs": {one: 5}, "targets": {f"by-ear/{team}": {"level": 3}}},
                "mimose-sam": {"levels": {team: {"level": 2}}},
            },
            heard={one: {"mia-london": 9}},
        )

    before = home(NAMES)
    before.record(records(RED, BLUE, "red,green"))
    before.move_child("red", "blue")
    after = home()
    assert after.records == before.records == records(BLUE, RED, "green,blue")
    assert after.records.progress_of(GAMES["mia-london"]).rungs == {BLUE: 5}
    assert after.players == {"red": "Tom", "yellow": "", "green": "", "blue": "Léa"}


def test_an_unfinished_case_keeps_the_answers_and_not_the_colour(play, state, home):
    family = play(MIA + "red,green --mode buttons", state=state, settings=NAMES)
    family.go_to("mia.answer").press(RED).pull_the_plug()
    home().move_child("red", "yellow")
    assert load_game(Store(state)).state.clue.answers == {YELLOW: RED}
    assert home().preferences.last_lineup.players == (YELLOW, GREEN)
    assert play("--resume", state=state).go_to("mia.answer").ask.player is GREEN


def test_the_thief_stays_the_thief(play, state, home):
    play(MIMOSE + "red,green --thief red", state=state).go_to("mimose.roll").pull_the_plug()
    home(NAMES).move_child("red", "yellow")
    family = play(state=state, settings=NAMES).press(WHITE).go_to("mimose.roll")
    assert family.ask.player is YELLOW
    assert "Sneaky thief, press yellow." in family.heard()


def everything(opened):
    voices = {path.name: path.read_text() for path in opened.page_recordings.glob("[!.]*")}
    return opened.players, opened.records, load_game(opened.store), voices


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_moving_there_and_back_changes_no_saved_file(home, state, sample):
    shutil.copytree(sample, state)
    before = everything(home(NAMES))
    for pair in itertools.combinations(COLOURS, 2):
        home().move_child(*pair)
        home().move_child(*pair)
        assert everything(opened := home()) == before
        assert opened.take_problems() == []


class PowerCut(BaseException):
    pass


def test_a_power_cut_at_any_step_leaves_a_move_whole_or_not_begun(home, state, monkeypatch):
    def afresh():
        shutil.rmtree(state, ignore_errors=True)
        shutil.copytree(SAMPLES[0].parent.parent / "version-3/mia", state)
        (state / "voices").mkdir()
        for name in ("red.wav", "blue.wav", "red.mp3"):
            (state / "voices" / name).write_text(name)
        return home(NAMES)

    def cut_short(real, steps):
        def step(*args, **options):
            if next(steps) <= 0:
                raise PowerCut
            return real(*args, **options)

        return step

    before, seen = everything(afresh()), []
    for allowed in range(30):
        opened, steps = afresh(), itertools.count(allowed, -1)
        with monkeypatch.context() as patch:
            for name in ("replace", "unlink", "link"):
                patch.setattr(os, name, cut_short(getattr(os, name), steps))
            try:
                opened.move_child("red", "blue")
            except PowerCut:
                assert allowed < 29
        seen.append(everything(home()))
    after = seen[-1]
    assert after[3] == {"blue.wav": "red.wav", "red.wav": "blue.wav", "blue.mp3": "red.mp3"}
    assert seen.count(before) > 0
    assert seen.count(before) + seen.count(after) == len(seen)


def test_a_full_disk_refuses_a_move(home, monkeypatch):
    def full(_descriptor):
        raise OSError(28, "No space left on device")

    opened = home(NAMES)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        with pytest.raises(OSError, match="cannot save"):
            opened.move_child("red", "blue")
    opened.store.flush()
    assert opened.players["red"] == home().players["red"] == "Léa"


def test_an_instruction_that_is_owed_names_the_new_colour(play, state, home):
    family = play(MIMOSE + "red,green --thief red", state=state)
    assert "Red is the thief" in family.heard()
    family.pull_the_plug()
    home().move_child("red", "yellow")
    assert "Yellow is the thief" in play("--resume", state=state).heard()
