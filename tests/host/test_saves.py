"""Nothing that a family has earned is lost, whatever the disk does."""

import errno
import json
import os
import shutil
import threading
from pathlib import Path

import pytest

from companion.cli import main
from companion.family import load_game
from companion.store import Format, Store, writer
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask, Chapter, Lesson, Result, Say
from tests.benchmarks.turns import NotingFamily
from tests.family import MIA, MIMOSE
from tests.listening import events, follow, says
from tests.waiting import eventually

SAMPLES = Path(__file__).parent.parent / "samples"
NUMBER = Format("number", int)


@pytest.fixture
def records(state, capsys):
    def show():
        main(["records", "--state", str(state)])
        return capsys.readouterr().out

    return show


def edit(path, **fields):
    whole = json.loads(path.read_text())
    whole["content"] |= fields
    path.write_text(json.dumps(whole))


def thief_wins(family):
    family.go_to("mimose.move").press(RED, GREEN).heard()
    return family


def full_disk(_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def test_an_unfinished_game_gives_way_only_to_a_heard_question_and_a_yes(play, state):
    play(MIMOSE + "red,green", state=state).go_to("mimose.die").pull_the_plug()
    saved = (state / "game.json").read_text()
    family = play(state=state)
    family.heard()
    for button in (RED, WHITE, GREEN):
        family.tap(button)
        family.advance(0.7)
    assert "this one will be lost" in family.heard()
    assert family.press(RED).ask.id == "lobby.resume"
    assert (state / "game.json").read_text() == saved
    assert family.press(RED, GREEN).ask.id == "lobby.game"


def test_play_goes_on_while_the_disk_hangs_and_switching_off_waits_for_it(play, state, monkeypatch):
    disk, syncs, at_power_off = threading.Event(), [], []
    monkeypatch.setattr(os, "fsync", lambda _: syncs.append(disk.wait()))

    def power_off():
        at_power_off.append(load_game(Store(state, writes="never")).state.phase)
        return True

    family = play(MIMOSE + "red,green", state=state, background=True, power_off=power_off)
    family.go_to("mimose.die").tap(MENU, seconds=3.1)
    family.press(GREEN).advance(10)
    assert (syncs, at_power_off) == ([], [])
    disk.set()
    eventually(lambda: not family.home.store.busy)
    assert "I will keep your game" in family.heard()
    assert at_power_off == ["share"]
    assert len(syncs) <= 6, "the preferences, and the first and last states of the game"


def test_nothing_is_written_when_no_fact_has_changed(play, state, monkeypatch):
    play(MIMOSE + "red,green", state=state).go_to("mimose.die").pull_the_plug()
    syncs = []
    monkeypatch.setattr(os, "fsync", syncs.append)
    assert play(state=state).press(GREEN, GREEN, MENU, WHITE).ask.id == "mimose.die"
    assert syncs == []


def test_a_save_reaches_the_disk_before_it_replaces_the_last(state, monkeypatch):
    store, steps = Store(state), []
    store.save(NUMBER, 1)
    monkeypatch.setattr(os, "fsync", lambda _: steps.append((state / "number.json").read_text()))
    store.save(NUMBER, 2)
    assert [json.loads(step)["content"] for step in steps] == [1, 2]


def test_a_result_is_written_when_the_disk_allows(play, state, monkeypatch, records):
    monkeypatch.setattr(writer, "_RETRY", 0.01)
    family = play(MIMOSE + "red,green", state=state, background=True).go_to("mimose.move")
    family.home.store.flush()
    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(os, "fsync", full_disk)
        thief_wins(family).home.store.flush()
        assert (state / "game.json").exists(), "it stays until its result is kept"
    eventually(lambda: not (state / "game.json").exists())
    assert "wins: red 1" in records()


def test_records_that_cannot_be_opened_are_left_alone(play, state, monkeypatch, records):
    thief_wins(play(MIMOSE + "red,green", state=state))
    before, open_file = (state / "records.json").read_text(), Path.open

    def refuse(path, *args, **options):
        if path.name == "records.json":
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, *args, **options)

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(Path, "open", refuse)
        family = thief_wins(play(MIMOSE + "red,green", state=state))
    said = follow(family, {})
    assert (said.has("notice.left_alone"), said.has("notice.set_aside")) == (True, False)
    assert (state / "records.json").read_text() == before


def test_fields_from_a_later_release_are_passed_over_and_kept(play, state, records, caplog):
    thief_wins(play(MIMOSE + "red,green", state=state)).context.choose("audio.volume", 5)
    for name in ("records", "preferences"):
        edit(state / f"{name}.json", stickers=["star"])
    assert thief_wins(play(MIMOSE + "red,blue", state=state)).room.volume == 5
    assert ("wins: red 2" in records(), caplog.messages) == (True, [])
    for name in ("records", "preferences"):
        assert "star" in (state / f"{name}.json").read_text()


def test_doctor_and_records_name_impossible_numbers_and_files_set_aside(
    play, state, capsys, caplog
):
    shutil.copytree(SAMPLES / "version-1" / "mia", state)
    edit(state / "records.json", careers={"red": 99}, modes={"a/b": {"wins": {"red": 3}}})
    (state / "records.unreadable-0").write_text("{")
    for command in ("records", "doctor"):
        caplog.clear()
        assert main([command, "--state", str(state)]) == 1
        shown = capsys.readouterr().out + caplog.text
        assert "rank 100 of 10" not in shown
        for words in ("is at rank 100", "do not fit its 0 games", "records.unreadable-0"):
            assert words in shown
    assert (
        "Golden Dragon" in play(MIA + "red --mode career", state=state).go_to("mia.ready").heard()
    )


def in_the_finale(family, verdict):
    family.go_to("mimose.move", player=GREEN).press(GREEN, GREEN, WHITE, verdict).tap(MENU)
    return family


def test_leaving_during_the_finale_keeps_the_result(play, state, records):
    in_the_finale(play(MIMOSE + "red,green", state=state), GREEN).press(BLUE, GREEN).heard()
    assert "1 played\n  wins: green 1\n" in records()


def test_a_verdict_corrected_after_a_power_cut_replaces_the_result(play, state, records):
    in_the_finale(play(MIMOSE + "red,green", state=state), RED).pull_the_plug()
    assert "1 played\n  wins: red 1\n" in records()
    family = play("--resume", state=state)
    family.advance(1)
    family.tap(MENU)
    assert family.press(RED).ask.id == "mimose.verdict"
    assert "played" not in records()
    family.press(GREEN).heard()
    assert "1 played\n  wins: green 1\n" in records()


@pytest.mark.parametrize("version", sorted(folder.name for folder in SAMPLES.glob("version-*")))
@pytest.mark.parametrize(
    ("sample", "ask", "players"),
    [("mia", "mia.answer", (RED, BLUE)), ("mimose", "mimose.die", (RED, GREEN, BLUE))],
)
def test_released_files_open_whole(play, state, caplog, records, version, sample, ask, players):
    shutil.copytree(SAMPLES / version / sample, state)
    family = play("--resume", state=state).go_to(ask)
    assert family.home.preferences.last_lineup.players == players
    assert (family.home.settings.pace, family.room.volume) == (3.0, 7)
    assert "mia-london/career: 1 played\n  wins: red 1\n  best scores: red 4\n" in records()
    assert "career of red: rank 2 of 10" in records()
    assert family.take_back().ask.id != "pause"
    assert not caplog.messages


def test_a_released_casebook_opens_at_its_page_with_its_surprise(play, state, caplog, records):
    shutil.copytree(SAMPLES / "version-2" / "casebook", state)
    shown = records()
    assert "target together in by-ear/red,green: 4 of 8" in shown
    assert "the thief against red,green: level 3 of 6" in shown
    assert "casebook of mimose-sam: 5 of " in shown
    said = follow(play("--resume", state=state), {"mimose.move": "me", "mimose.left": "green"})
    assert says(said, "mimose.because_rain")
    assert says(said, "mimose_casebook.caught_6")
    assert not caplog.messages


@pytest.mark.parametrize("version", ["version-3", "version-4", "version-5"])
def test_a_family_past_twelve_begins_at_thirteen_with_all_that_it_earned(
    play, state, caplog, records, version
):
    """The sample had finished eighteen cases, and is in the middle of one with Duchess Doodle."""
    shutil.copytree(SAMPLES / version / "past-twelve", state)
    assert "and 6 side cases; surprises: lightning, encore, snail, statues" in records()
    family = play(state=state).press(GREEN)
    said = follow(family, {"mia.answer": "red" + " wrong" * 3, "lobby.rematch": "white off"})
    assert says(said, "mia_casebook.culprit_escaped_2")
    assert [chapter.number for chapter in family.seen(Chapter)] == [13]
    assert says(said, "mia_casebook.opening_13")
    assert not caplog.messages


LONG_GAME = {
    "mimose.move": "white thief " + "white " * 12 + "me " * 4,
    "mimose.sneak": "red green",
    "mimose.split": "green",
    "mimose.left": "green",
}


@pytest.mark.parametrize(
    "flags",
    [
        *(f"{MIA}red,green {way}" for way in ("", "--mode buttons", "--mode by-ear", "--together")),
        MIA + "red",
        *(f"{MIMOSE}red,green{way}" for way in ("", ",blue", ",blue --mode real-dice")),
        MIMOSE + "red,green --thief box",
    ],
)
def test_the_roles_of_version_2_are_not_taught_again(play, state, flags):
    """The sample is from a family that had played in each of these ways."""
    shutil.copytree(SAMPLES / "version-2" / "taught", state)
    family = play(flags, state=state)
    script = LONG_GAME | {"mimose.move": "white " * 14 + "me " * 4} if MIMOSE in flags else {}
    follow(family, LONG_GAME if "box" in flags else script)
    assert (family.seen(Lesson), family.status) == ([], True)
    steps = [ask for ask in family.seen(Ask) if ask.id == "setup" and GREEN not in ask.buttons]
    # Version 2 named a lone detective's figures in every game, so no role stands for that.
    named = any(says(say.text, "mimose.pawn_names") for say in family.seen(Say))
    assert len(steps) <= named


@pytest.mark.parametrize(
    ("presses", "ask"),
    [
        ((RED, GREEN), "lobby.mode"),
        ((YELLOW, BLUE), "lobby.mode"),
        ((RED, BLUE), "lobby.teach"),
        ((YELLOW, YELLOW), "lobby.teach"),
    ],
)
def test_version_2_tells_who_has_finished_which_game(play, state, presses, ask):
    shutil.copytree(SAMPLES / "version-2" / "taught", state)
    assert play(state=state).press(*presses, WHITE).ask.id == ask


def test_version_1_kept_no_colours_so_a_played_game_is_known_to_all(play, state):
    shutil.copytree(SAMPLES / "version-1" / "mia", state)
    (state / "game.json").unlink()
    assert play(state=state).press(RED, YELLOW, WHITE).ask.id == "lobby.mode"
    assert play(state=state).press(YELLOW, YELLOW, WHITE).ask.id == "lobby.teach"


def test_a_first_game_saved_by_version_2_goes_on_with_no_lessons(play, state, caplog):
    shutil.copytree(SAMPLES / "version-2" / "first-game", state)
    family = play("--resume", state=state)
    follow(family, {"mimose.move": "white " * 6 + "me " * 4})
    assert (family.seen(Lesson), family.status, caplog.messages) == ([], True, [])


def test_a_game_saved_by_version_3_still_owes_its_instruction(play, state, caplog):
    shutil.copytree(SAMPLES / "version-3" / "owed", state)
    [(line, _)] = json.loads((state / "game.json").read_text())["content"]["owed"]
    family = play("--resume", state=state)
    assert (says(family.heard(), line), line.startswith("mimose.clue_")) == (True, True)
    assert "mimose.goal" not in [lesson.rule for lesson in family.seen(Lesson)]
    assert not caplog.messages


@pytest.mark.parametrize(
    ("sample", "prompt", "line", "taken_back"),
    [
        ("mia-warm-up", "mia.twins", "mia.gather_hat", None),
        ("mia-third-deck", "mia.locked", "mia.which", "mia.regather"),
        ("mimose-first-round", "setup", "mimose.first_loot", "mimose.hop"),
        ("mimose-four-children", "setup", "mimose.first_loot", "mimose.carry"),
        ("mimose-count-of-taps", "mimose.split", "mimose.split", "mimose.move"),
    ],
)
def test_a_first_case_that_release_4_saved_goes_on_to_its_result(
    play, state, caplog, sample, prompt, line, taken_back
):
    shutil.copytree(SAMPLES / "first-cases-4.0.0" / sample, state)
    family = play("--resume", state=state, kind=NotingFamily)
    assert (family.ask.id, line in family.heard().lines) == (prompt, True)
    if taken_back:
        family.take_back().go_to(taken_back)
    follow(family, {"mimose.move": "me", "mimose.left": "green"})
    assert (len(family.seen(Result)), caplog.messages) == (1, [])
    assert not family.heard().has("mia.shut")


def test_the_game_after_a_first_case_of_release_4_is_dealt_slowly_too(play, state):
    shutil.copytree(SAMPLES / "first-cases-4.0.0" / "mia-third-deck", state)
    follow(play("--resume", state=state), {})
    first, second, *_ = events(play(state=state).go_to("mia.locked"), "card")
    assert second["t"] - first["t"] == pytest.approx(3, abs=0.01)
