import json
import re
from pathlib import Path

import pytest

from companion.cli import main
from companion.family.casebook_progress import CasebookProgress
from companion.games.casebook import Surprises
from companion.games.mia_london import MIA_LONDON
from companion.games.mimose_sam import MIMOSE_SAM
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Say
from companion.voice.library import Library
from tests.family import MIA
from tests.listening import answer, events, follow, says

BOOK = MIA_LONDON.casebook
KNOWN = RED  # the answer to lobby.teach
MIA_BY_EAR = (RED, RED, WHITE, KNOWN, GREEN)
CHASE = (YELLOW, RED, GREEN, WHITE, KNOWN, RED, RED)
AGAINST_THE_BOX = (YELLOW, RED, GREEN, WHITE, KNOWN, RED, WHITE, RED)
ONE_GAME = {"lobby.rematch": "off"}


def at_chapter(play, state, number, presses, flags="", **options):
    state.mkdir(exist_ok=True)
    chapters = dict.fromkeys(("mia-london", "mimose-sam"), number - 1)
    (state / "records.json").write_text(
        json.dumps({"version": 2, "content": {"chapters": chapters}})
    )
    return play(flags, state=state, **options).press(*presses)


def chapters(family):
    family.heard()
    return [chapter["number"] for chapter in events(family, "chapter")]


def test_a_page_turns_won_or_lost_across_restarts_languages_and_players(play, state, capsys):
    first = play(state=state).press(*MIA_BY_EAR)
    said = follow(first, ONE_GAME | {"mia.answer": "right " * 4})
    assert all(says(said, f"mia_casebook.{part}_1") for part in ("opening", "caught", "hook"))
    assert not says(said, "mia.story")
    said = follow(play(state=state), ONE_GAME | {"mia.answer": "wrong " * 4})
    assert says(said, "mia_casebook.escaped_2")
    other = play("--language fr", state=state).press(RED, BLUE, GREEN, WHITE, KNOWN, RED, RED)
    assert chapters(other) == [3]
    main(["records", "--state", str(state)])
    assert f"casebook of mia-london: 2 of {BOOK.chapters} chapters" in capsys.readouterr().out
    main(["records", "--clear", "--state", str(state)])
    assert "its result will not count" in capsys.readouterr().out
    other.press(MENU, BLUE, GREEN).heard()
    main(["records", "--clear", "--state", str(state)])
    assert "unfinished" not in capsys.readouterr().out
    assert chapters(play(state=state).press(WHITE)) == [1]


def test_one_game_turns_one_page_whatever_is_taken_back_or_cut(play, state):
    family = play(state=state).press(*CHASE).go_to("mimose.move", player=GREEN)
    family.press(GREEN, GREEN, WHITE, RED).take_back().press(RED).take_back().press(GREEN).tap(MENU)
    family.pull_the_plug()
    family = play(state=state).press(GREEN)
    assert "Off comes the mask!" in family.heard()
    assert chapters(family.press(WHITE)) == [2]


def test_a_latecomer_does_not_hear_the_opening_twice(play):
    family = (
        play().press(*MIA_BY_EAR).go_to("mia.ready").press(MENU, RED, RED, BLUE, WHITE, KNOWN, RED)
    )
    assert chapters(family.go_to("mia.ready")) == [1]
    assert says(follow(family, ONE_GAME), "mia_casebook.hook_1")


def test_the_flags_and_story_false_give_the_plain_game(play, state):
    plain = at_chapter(play, state, 3, (), MIA + "red --mode by-ear")
    assert says(follow(plain, {}), "mia.story")
    quiet = play(state=state, settings="story = false")
    assert not says(follow(quiet, ONE_GAME), "mia.story")
    for family in (plain, quiet):
        assert events(family, "chapter") == events(family, "surprise") == []
    assert chapters(play(state=state).press(WHITE)) == [3]


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("book", [MIA_LONDON.casebook, MIMOSE_SAM.casebook], ids=["mia", "mimose"])
def test_every_case_has_its_lines_and_a_child_is_never_vous(book, language):
    script = Library(Path("/nowhere")).scripts(language)[0]
    stories = [book.side_case(n) for n in range(1, 80)]
    stories += [book.chapter(n + 1, missed=m) for n in range(book.chapters) for m in (False, True)]
    parts = (p for s in stories for p in (*s[2:-1], s.moments.values()))
    used = {line.id.partition(".")[2] for part in parts for line in part} | {"wind_down"}
    used -= {"last_1", "gist_1"}
    used |= {"mystery", "another_go", "well_guessed"}
    used |= {f"clue_{n}" for n in range(3, book.chapters + 1, 3)}
    prefix = f"{book.script}."
    lines = {id_.removeprefix(prefix): text for id_, text in script.lines.items() if prefix in id_}
    # test_mystery.py plays every question and every wrong answer.
    assert {name for name in lines if not name.startswith(("guess_", "wrong_"))} == used
    assert not re.search(r"(?i)\b(vous|votre|vos)\b", str(lines))


@pytest.mark.parametrize(("unopened", "earned"), [(0, 2), (1, 1), (2, 0), (3, 0)])
def test_a_side_case_has_no_surprise_from_an_unopened_envelope(unopened, earned):
    progress = CasebookProgress(chapters=6, unopened=unopened)
    *_, surprises = progress.next_case(BOOK, is_first=False)
    assert surprises == Surprises(("lightning", "encore")[:earned])


def test_a_game_has_one_surprise_at_most_and_the_seed_chooses_it():
    earned = Surprises(("a", "b", "c"))
    games = [[earned.due(seed, n) for n in range(1, 9)] for seed in range(40)]
    assert {name for game in games for name in game} == {None, "a", "b", "c"}
    assert {sum(map(bool, game)) for game in games} == {0, 1}
    assert not any(game[0] for game in games)
    assert not any(Surprises().due(seed, 2) for seed in range(40))


def glasses(family):
    cards = [card for card in events(family, "card") if card["accessory"] == "glasses"]
    return len(cards), round(cards[1]["t"] - cards[0]["t"], 1)


@pytest.mark.parametrize("mode", [RED, GREEN])
@pytest.mark.parametrize(
    ("chapter", "name", "deal"),
    [
        (3, "lightning", (9, 1.4)),
        (6, "encore", (18, 2)),
        (9, "snail", (9, 3)),
        (12, "statues", (9, 2)),
    ],
)
def test_each_envelope_of_mia_london(play, state, mode, chapter, name, deal):
    family = at_chapter(play, state, chapter, (RED, RED, WHITE, KNOWN, mode)).go_to("surprise")
    assert says(family.heard(), "story.envelope")
    assert says(family.seen(Say)[-1].text, f"mia.surprise_{name}")
    family.press(GREEN).pull_the_plug()
    resumed = play(state=state).press(GREEN).go_to("mia.open")
    assert glasses(resumed) == deal
    assert [event["name"] for event in events(family, "surprise")] == [name]


@pytest.mark.parametrize("no", [RED, WHITE])
def test_a_surprise_that_is_turned_down_changes_nothing(play, state, no):
    family = at_chapter(play, state, 3, MIA_BY_EAR).go_to("surprise").press(no)
    assert glasses(family.go_to("mia.answer")) == (9, 2)


@pytest.mark.parametrize(
    ("chapter", "reply", "spaces"),
    [
        (6, GREEN, [5, 3, 1, 6]),
        (9, GREEN, [8, 6, 4, 6]),
        (9, RED, [6, 4, 2, 6]),
    ],
    ids=["rain", "skates", "turned down"],
)
def test_a_surprise_changes_the_moves_of_one_round(play, state, chapter, reply, spaces):
    family = at_chapter(play, state, chapter, CHASE, settings="mimose.die = [2]").go_to("surprise")
    before = len(events(family, "move"))
    family.press(reply)
    while len(events(family, "move")) < before + 4:
        family.step()
    assert [move["spaces"] for move in events(family, "move")[before:]][:4] == spaces


@pytest.mark.parametrize(("lineup", "offers"), [(CHASE, []), (AGAINST_THE_BOX, ["nap"])])
def test_only_the_boxs_thief_takes_a_nap(play, state, lineup, offers):
    family = at_chapter(play, state, 12, lineup).go_to("mimose.move")
    follow(family, {"surprise": "green", "mimose.move": "white " * 5 + "off"})
    assert [e["name"] for e in events(family, "surprise") if e["name"] == "nap"] == offers
    sides = [roll["side"] for roll in events(family, "roll")]
    assert sides[:3] == ["thief", "detectives", "detectives" if offers else "thief"]


@pytest.mark.parametrize(
    ("lineup", "fruit", "question", "then"),
    [
        (CHASE, "mimose.fruit_gone", "mimose.clue", "mimose.roll"),
        (AGAINST_THE_BOX, "mimose.sneak", "mimose.split", "mimose.sneak"),
    ],
)
@pytest.mark.parametrize("rounds_with_no_fruit", [0, 2])
def test_a_witness_gives_a_free_question_once_a_fruit_is_gone(
    play, state, lineup, fruit, question, then, rounds_with_no_fruit
):
    family = at_chapter(play, state, 3, lineup)
    for _ in range(rounds_with_no_fruit):
        family.go_to(fruit).press(RED if lineup is CHASE else WHITE)
    assert events(family.go_to(fruit), "surprise") == []
    family.press(GREEN).go_to("surprise").press(GREEN)
    assert [roll["side"] for roll in events(family, "roll")].count("thief") == (
        rounds_with_no_fruit + 1
    )
    assert (family.ask.id, says(family.heard(), "mimose.witness")) == (question, True)
    assert "cover" in answer(family, GREEN).lower()
    assert family.ask.id == then


def test_a_rotten_fruit_uncovers_a_magnifying_glass_for_the_witness_too(play, state):
    family = at_chapter(play, state, 3, AGAINST_THE_BOX).go_to("mimose.sneak").press(RED)
    assert says(family.go_to("surprise").heard(), "mimose.surprise_witness")
    assert [roll["side"] for roll in events(family, "roll")] == ["thief", "detectives"]


def test_characters_speak_for_themselves_and_never_in_a_deal(play):
    family = play().press(*MIA_BY_EAR).go_to("mia.open")
    opening, moment, after_the_deals = [say for say in family.seen(Say) if say.speakers]
    assert says(moment.text, "mia_casebook.early_1")
    cards = [card["t"] for card in events(family, "card")]
    assert cards[17] < moment.t < moment.t + moment.seconds < cards[18]
    assert cards[-1] < after_the_deals.t
    assert [speaker.voice for speaker in opening.speakers] == ["custard", "mia"]
    assert 0 < opening.speakers[0].start < opening.speakers[1].end == opening.seconds
