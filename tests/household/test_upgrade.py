"""What each release stored opens whole: in place and from its backups, whatever interrupts.

tests/samples/record_4_0_0.py tells the story of each box of that release.
"""

import array
import contextlib
import itertools
import json
import os
import shutil
import tarfile
import wave
from pathlib import Path

import pytest

from companion.devices.simulated import VirtualRoom
from companion.family import (
    Child,
    Household,
    load_game,
    narrator_for,
    open_recordings,
)
from companion.games import GAMES
from companion.store import Store
from companion.table.buttons import BLUE, COLOURS, GREEN, RED, WHITE, YELLOW
from companion.table.line import Line
from companion.voice.clips import open_clip
from companion.voice.preparing import prepare
from tests.backup.boxes import SAMPLES, Box, at_step, cards_read_only, full_disk, was_cut
from tests.family import Family, calls_for, solve_by_ear

RELEASE = SAMPLES / "release-4.0.0"
BOXES = {name: RELEASE / name for name in ("named", "moved", "restored")}
BOXES["seated"] = SAMPLES / "children-1/seated"
TONES = ("Zoé", "Tom", "Léa", "Max", "goodnight", "Ali", "Tom again", "Zoé again")  # 300 Hz and up

# The name that is called, the recording that is played, the respelling, and the rank.
NOBODY, ZOE = ("", None, "", None), ("Zoé", "Zoé", "", 3)
TOM, LEA = ("Tom", "Tom", "Tomm", 2), ("Léa", "Léa", "Lay-ah", None)
NAMED = {
    **{RED: ZOE, YELLOW: NOBODY, GREEN: LEA, BLUE: TOM},
    "playing": {RED: "Zoé", BLUE: "Tom"},
    "code": ("green", "red"),
    "pace, volume, music": (3, 5, True),
    "story, idle minutes": (True, 30),
    "hello": "Hello from the sample.",
    "goodnight": "goodnight",
}
LEA_AT_RED = NAMED | {RED: LEA, GREEN: ZOE, "playing": {GREEN: "Zoé", BLUE: "Tom"}}
ZOE_AGAIN = ("Zoé", "Zoé again", "", 3)
ALI = {
    **dict.fromkeys(COLOURS, NOBODY),
    GREEN: ("Ali", "Ali", "", None),
    "playing": None,
    "code": (),
    "pace, volume, music": (1, 8, False),
    "story, idle minutes": (True, 30),
    "hello": None,
    "goodnight": None,
}
WANTED = {
    "named": NAMED,
    "moved": LEA_AT_RED
    | {YELLOW: TOM, BLUE: NOBODY, "playing": {GREEN: "Zoé", YELLOW: "Tom"}}
    | {"code": ("blue", "blue")},
    "restored": NAMED
    | {YELLOW: ("Sam", "Max", "", None), BLUE: ("Tom", "Tom again", "Tomm", 2)}
    | {"story, idle minutes": (False, 5)},
    "seated": LEA_AT_RED
    | {RED: ("Léa", "Léa", "Lay-ah", 2), BLUE: NOBODY, "playing": {RED: "Léa", GREEN: "Zoé"}}
    | {"code": ("blue", "blue"), "hello": None, "goodnight": None},
    "move-undone": NAMED,
    "move-done": LEA_AT_RED,
    "swap-undone": NAMED | {RED: ZOE_AGAIN},
    "swap-done": LEA_AT_RED | {GREEN: ZOE_AGAIN},
    "restore-undone": ALI,
    "restore_beside-undone": ALI,
}
with tarfile.open(RELEASE / "cuts.tar.xz") as _archive:
    CUTS = [name for name in _archive.getnames() if "/" not in name]
# In these, a power cut left the move's own file, and the recordings as they were or half moved.
FIRST_MOVE_CUT, FIRST_SWAP_CUT, HALF_SWAPPED = "move-03-done", "swap-04-done", "swap-05-done"


def wanted(name):
    kind, *step_and_outcome = name.split("-")
    return WANTED["-".join([kind, *step_and_outcome[1:]])]


def tone_in(speech):
    """What the family's recording in that speech stands for, by its pitch."""
    for path in (path for path in speech.clips if path.suffix == ".wav"):
        with wave.open(str(path)) as file:
            samples, rate = (
                array.array("h", file.readframes(file.getnframes())),
                file.getframerate(),
            )
        loud = [(place, sample > 0) for place, sample in enumerate(samples) if abs(sample) > 1500]
        rises = [b for (_, was_up), (b, up) in itertools.pairwise(loud) if up and not was_up]
        return TONES[round((len(rises) - 1) * rate / (rises[-1] - rises[0]) / 100) - 3]
    return None


def observed(home):
    """What the box says, plays and goes by. It must have nothing to complain of."""
    voices = open_recordings(home, home.paths.state.parent / "cache")
    voices.finish()
    narrator = narrator_for(home, VirtualRoom(), voices, seed=1)

    def said(line, **slots):
        return narrator.prepare([Line(line, **slots)]).speech()

    def at(colour):
        child, speech = home.roster.seating()[colour], said("lobby.joined_one", player=colour)
        name = speech.text.split()[0].rstrip(",")
        rank = home.records.rank_of(child, GAMES["mia-london"])
        return (
            name if name == home.players[colour].text else "",
            tone_in(speech),
            home.players[colour].spelling,
            None if rank is None else rank + 1,
        )

    settings, save, hello = home.settings, load_game(home.store), said("box.hello").text
    found = {colour: at(colour) for colour in COLOURS} | {
        "playing": save and {p: home.name_of(save.seats[p]).text for p in save.lineup.players},
        "code": settings.limits.code,
        "pace, volume, music": (settings.pace, settings.audio.volume, settings.music),
        "story, idle minutes": (settings.story, settings.idle_minutes),
        "hello": hello if "sample" in hello else None,
        "goodnight": tone_in(said("box.goodnight")),
    }
    assert [p.message for p in home.take_problems() if "cannot save" not in p.message] == []
    return found


@pytest.fixture(autouse=True)
def _quickly(monkeypatch):
    """The samples' recordings need no decoder, and a process that dies needs no sync."""
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(
        "companion.voice.family_voices.prepare", lambda path, *_, **__: open_clip(path)
    )


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cuts")
    with tarfile.open(RELEASE / "cuts.tar.xz") as archive:
        archive.extractall(folder, filter="data")
    return BOXES | {name: folder / name for name in CUTS}


@pytest.fixture
def sample(sources, tmp_path):
    """A fresh copy of a box."""

    def copy(name):
        shutil.rmtree(tmp_path / "box", ignore_errors=True)
        box = Box(tmp_path / "box")
        shutil.copytree(sources[name], box.folder, dirs_exist_ok=True)
        if (journal := box.state / "moves.journal").exists():
            journal.write_text(journal.read_text().replace("BOX", str(box.folder)))
        return box

    return copy


@pytest.fixture(params=["writable", "read-only"])
def restored_from(request, tmp_path):
    """Another family's box, once a backup has been restored onto it."""

    def restore(file):
        files = {"card/companion.toml": 'pace = 9\n[names]\nred = "Ali"\nyellow = "Zoé"\n'}
        box = Box(tmp_path / "other", "version-5/mimose", files)
        shutil.copytree(RELEASE / "restored/card/recordings", box.card / "recordings")
        box.start()
        with cards_read_only() if request.param == "read-only" else contextlib.nullcontext():
            assert box.restore(file).in_place == (request.param == "writable")
        return box

    return restore


@pytest.mark.parametrize("name", [*BOXES, *CUTS])
def test_a_box_opens_whole_in_place(sample, name):
    box = sample(name)
    assert observed(box.open()) == wanted(name)  # as doctor reads it, before the first start
    card = {name: data for name, data in box.files().items() if name.startswith("card/")}
    assert observed(box.start()) == wanted(name)
    files = box.files()
    assert observed(box.start()) == wanted(name)
    assert box.files() == files
    assert "state/move.json" not in files
    assert {name: data for name, data in files.items() if name.startswith("card/")} == card


@pytest.mark.parametrize("name", BOXES)
def test_a_box_opens_whole_from_the_backup_that_its_release_made(restored_from, name):
    assert observed(restored_from(BOXES[name] / "backup.zip").start()) == wanted(name)


@pytest.mark.parametrize("name", [*BOXES, FIRST_MOVE_CUT, FIRST_SWAP_CUT, HALF_SWAPPED])
def test_a_box_opens_whole_from_a_backup_made_before_its_first_start(sample, restored_from, name):
    assert observed(restored_from(sample(name).back_up()).start()) == wanted(name)


@pytest.mark.parametrize("name", [name for name in CUTS if not name.startswith("restore")])
def test_a_backup_made_during_a_move_opens_whole(sources, restored_from, name):
    found, whole = observed(restored_from(sources[name] / "backup.zip").start()), wanted(name)
    if name == FIRST_MOVE_CUT:  # the backup lacks the hidden file that the move needs
        whole = NAMED
    if name in (FIRST_SWAP_CUT, HALF_SWAPPED):  # and nothing shows which of two files is whose
        for facts in (found, whole := dict(whole)):
            facts.update(
                {colour: (facts[colour][0], *facts[colour][2:]) for colour in (RED, GREEN)}
            )
    assert found == whole


@pytest.mark.parametrize("name", BOXES)
def test_the_unfinished_game_counts_for_the_children_who_began_it(sample, monkeypatch, name):
    monkeypatch.setattr("companion.voice.family_voices.prepare", prepare)
    box, playing = sample(name), wanted(name)["playing"]
    assert observed(box.start()) == wanted(name)  # with the real decoder
    home = box.open()
    children = [home.roster.seating()[colour] for colour in playing]
    wins = [home.records.wins_of(child, "mia-london") for child in children]
    shutil.copytree(box.folder / "cache", box.card / "cache")
    family = Family("--resume", state=box.state, config=box.config)
    try:
        while family.ask.id != "mia.answer" or not calls_for(family, family.ask):
            family.press(WHITE if family.ask.id != "mia.answer" else RED)  # dealt before the save
        said = solve_by_ear(family).heard()
    finally:
        family.pull_the_plug()
    assert all(child in said for child in playing.values())
    records = box.open().records
    assert (
        records.modes["mia-london/career"].played
        == home.records.modes["mia-london/career"].played + 1
    )
    assert [records.wins_of(child, "mia-london") for child in children] == [n + 1 for n in wins]


UPGRADES = ["named", "moved", "restored", FIRST_MOVE_CUT, FIRST_SWAP_CUT, "restore-10-undone"]


@pytest.mark.parametrize("name", UPGRADES)
def test_a_power_cut_at_any_step_of_the_upgrade_loses_nothing(sample, name):
    for step in itertools.count():
        box = sample(name)
        if not was_cut(step, box.start):
            break
        was_cut(step % 7, box.start)  # and again at the next start
        assert observed(box.start()) == wanted(name), step
        assert observed(box.open()) == wanted(name), step
        assert not (box.state / "move.json").exists()
    assert step > 5


@pytest.mark.parametrize("name", UPGRADES[:-1])
@pytest.mark.parametrize("then", ["switched off", "room is made"])
def test_a_disk_that_fills_at_any_step_of_the_upgrade_loses_nothing(
    sample, monkeypatch, name, then
):
    def fill():
        was_full.append(True)
        patch.setattr(os, "fsync", lambda _: full_disk())
        full_disk()

    for step in itertools.count():
        box, was_full = sample(name), []
        with monkeypatch.context() as patch:
            at_step(step, fill, patch)
            home = box.start()
            if not was_full:
                break
            home.choose("limits.games", 2)
        if then == "room is made":
            home.store.commit()
            assert box.open().settings.limits.games == 2
        assert observed(box.start()) == wanted(name), step
    assert step > 5


@pytest.mark.parametrize("name", UPGRADES[:-1])
def test_a_box_whose_disk_stays_full_plays_with_all_that_it_had(sample, monkeypatch, name):
    box = sample(name)
    monkeypatch.setattr(os, "fsync", lambda _: full_disk())
    for _ in range(2):
        assert observed(box.start()) == wanted(name)


def test_a_code_that_the_earlier_release_restored_can_be_forgotten(sample):
    box = sample("restored")
    text = box.config.read_text("utf-8")
    assert box.start().settings.limits.code == ("green", "red")
    box.put("card/companion.toml", f'{text}[limits]\ncode = ["red"]\n')
    assert box.start().settings.limits.code == ("red",)
    box.put("card/companion.toml", f"{text}[limits]\ncode = []\n")
    assert box.start().settings.limits.code == ()


def test_damage_to_the_roster_does_not_bring_back_restored_settings(sample):
    box = sample("restored")
    box.start().choose("limits.code", [])
    box.put("state/children.json", "{")
    (box.state / "children.previous.json").unlink(missing_ok=True)
    assert box.start().settings.limits.code == ()


def test_a_name_from_the_page_stays_gone_once_the_card_has_changed(tmp_path):
    chosen = {"settings": {"names.red": "Ann"}, "file_had": {"names.red": "Zoé"}}
    files = {"state/preferences.json": json.dumps({"version": 1, "content": chosen})}
    box = Box(tmp_path / "box", None, files)
    assert box.start().players[RED].text == ""
    box.put("card/companion.toml", '[names]\nred = "Zoé"\n')
    assert box.start().players[RED].text == "Zoé"


@pytest.mark.parametrize(("name", "colour"), [("named", YELLOW), ("moved", BLUE)])
def test_a_cleared_name_gets_its_recording_back_when_it_is_typed_again(sample, name, colour):
    box = sample(name)
    home = box.start()
    child = home.roster.seating()[colour]
    home.keep_roster(home.roster.changed(Child(child, "Max")))
    assert observed(box.start())[colour][:2] == ("Max", "Max")
    home.remove_recording(child)  # the page's, which hid the card's
    assert observed(box.start())[colour][:2] == ("Max", "Max")


def test_a_colour_that_was_left_empty_has_no_child_to_list(sample):
    box = sample("named")
    (box.card / "recordings/yellow.wav").unlink()
    assert [child.name for child in box.start().roster.children] == ["Zoé", "Léa", "Tom"]


def test_a_team_and_a_child_with_no_seat_keep_their_progress(sample):
    home = sample("seated").start()
    account = "\n".join(home.records.describe_progress(GAMES["mia-london"], home.roster.label))
    assert "career of Tom: rank 2 of" in account
    assert "target together in by-ear/Zoé (green),Léa (red): 5 of" in account
    home.keep_roster(home.roster.seated(YELLOW, "blue"))
    home.set_spoken_names(home.roster.seating())
    assert observed(home)[YELLOW] == ("Tom", "Tom", "", 2)


def test_preferences_that_cannot_be_opened_put_the_upgrade_off(sample, monkeypatch):
    box, open_file = sample("named"), Path.open

    def refuse(path, *args, **options):
        if path.name.startswith("preferences"):
            raise PermissionError(13, "Permission denied")
        return open_file(path, *args, **options)

    with monkeypatch.context() as meanwhile:
        meanwhile.setattr(Path, "open", refuse)
        Household(box.config, Store(box.state))
    assert observed(Household(box.config, Store(box.state))) == NAMED
