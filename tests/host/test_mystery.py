"""The children answer a question at the end of every third chapter."""

import re
from pathlib import Path

import pytest

from companion.family import RECORDS, Records
from companion.family.casebook_progress import CasebookProgress
from companion.page.parts.casebook import _lines as played_on_the_page
from companion.store import Store
from companion.table.buttons import BLUE, COLOURS, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Ask
from companion.voice.library import Library
from tests.family import MIA
from tests.host.test_casebook import CHASE, MIA_BY_EAR, ONE_GAME, chapters
from tests.listening import answer, follow, says

LINEUPS = {"mia_casebook": MIA_BY_EAR, "mimose_casebook": CHASE}
RIGHT = {
    "mia_casebook": (GREEN, YELLOW, BLUE, RED, BLUE, GREEN, RED, YELLOW),
    "mimose_casebook": (BLUE, YELLOW, RED, GREEN, GREEN, RED, BLUE, RED),
}
QUESTIONS = [(book, 3 * n, right) for book in RIGHT for n, right in enumerate(RIGHT[book], 1)]
# What only the solution may say, in each season's last chapter.
SECRETS = {
    ("mia_casebook", 12): "party",
    ("mia_casebook", 24): "mayor's cat",
    ("mimose_casebook", 12): "planted|trees|Orchard",
    ("mimose_casebook", 24): "tortoise|Rocket",
}


def at_chapter(play, state, number, presses, flags=""):
    books = dict.fromkeys(("mia-london", "mimose-sam"), CasebookProgress(number - 1))
    Store(state).save(RECORDS, Records(casebooks=books))
    return play(flags, state=state).press(*presses)


def at_the_question(play, state, book, chapter):
    family = at_chapter(play, state, chapter, LINEUPS[book])
    if book == "mimose_casebook":
        family.go_to("mimose.move", player=GREEN).press(GREEN, GREEN, WHITE, GREEN)
    return family.go_to("story.guess")


@pytest.mark.parametrize(("book", "chapter", "right"), QUESTIONS)
def test_each_wrong_answer_gets_its_reason_and_another_go(play, state, book, chapter, right):
    family = at_the_question(play, state, book, chapter)
    question, solution = f"{book}.guess_{chapter}_{right}", f"{book}.solution_{chapter}"
    said = family.heard()
    assert says(said, f"{book}.clue_{chapter}")
    assert says(said, question)
    for wrong in set(family.ask.buttons) - {right, WHITE}:
        assert not says(said, solution)
        said = answer(family, wrong)
        assert says(said, f"{book}.wrong_{chapter}_{wrong}")
        assert says(said, f"{book}.another_go")
        assert says(said, question)
    said = answer(family, right)
    assert says(said, f"{book}.well_guessed")
    assert says(said, solution)
    assert says(said, f"{book}.hook_{chapter}")
    assert family.ask.id == "lobby.rematch"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(("book", "chapter", "right"), QUESTIONS)
def test_a_question_is_short_and_names_the_lit_colours_in_order(language, book, chapter, right):
    script = Library(Path("/nowhere")).scripts(language)[0]

    def words(name):
        return re.findall(r"[\w'-]+", " ".join(text for text, _ in script.fillings(name)).lower())

    reasons = {c: id_ for c in COLOURS if (id_ := f"{book}.wrong_{chapter}_{c}") in script.lines}
    question, names = words(f"{book}.guess_{chapter}_{right}"), script.slots["button"]
    named = [word for word in question if word in names.values()]
    assert named == [names[colour] for colour in COLOURS if colour is right or colour in reasons]
    assert len(named) in (2, 3)
    retries = [words(reason) + words(f"{book}.another_go") for reason in reasons.values()]
    for first in (words(f"{book}.mystery") + words(f"{book}.clue_{chapter}"), *retries):
        assert len(first + question) <= 30


@pytest.mark.parametrize(("book", "chapter"), SECRETS)
def test_a_seasons_last_chapter_keeps_its_secret_until_the_question(play, state, book, chapter):
    family = at_the_question(play, state, book, chapter)
    script = Library(Path("/nowhere")).scripts("en")[0]
    moments = family.context.table.teller.story.moments.values()
    before = [family.heard().rpartition("Press red")[0], *(script.lines[m.id] for m in moments)]
    assert not re.search(SECRETS[book, chapter], str(before))
    assert re.search(SECRETS[book, chapter], answer(family, WHITE))


def test_white_skips_to_the_solution_with_no_praise(play, state):
    said = answer(at_the_question(play, state, "mia_casebook", 3), WHITE)
    assert says(said, "mia_casebook.solution_3")
    assert not says(said, "mia_casebook.well_guessed")


@pytest.mark.parametrize(("chapter", "flags"), [(2, ""), (25, ""), (3, MIA + "red --mode by-ear")])
def test_no_other_game_has_a_question(play, state, chapter, flags):
    family = at_chapter(play, state, chapter, () if flags else MIA_BY_EAR, flags)
    follow(family, ONE_GAME)
    assert family.result
    assert "story.guess" not in {ask.id for ask in family.seen(Ask)}


@pytest.mark.parametrize("book", LINEUPS)
@pytest.mark.parametrize("cut", ["resumed", "not resumed", "left"])
def test_a_question_that_was_cut_off_is_asked_again_and_only_once(play, state, book, cut):
    family = at_the_question(play, state, book, 12)
    if cut == "left":
        family.press(MENU, BLUE, GREEN, WHITE)
    else:
        family.pull_the_plug()
        family = play(state=state).press(*([GREEN] if cut == "resumed" else [RED, GREEN, WHITE]))
    assert says(family.heard(), f"{book}.clue_12")
    assert family.ask.id == "story.guess"
    said = answer(family, WHITE)
    assert says(said, f"{book}.solution_12")
    assert says(said, f"{book}.hook_12")
    if cut != "resumed":
        family.press(MENU, BLUE, GREEN).heard()
    family.pull_the_plug()
    family = play(state=state).press(WHITE)
    assert not says(family.heard(), f"{book}.clue_12")
    assert chapters(family) == [13]


def test_the_page_asks_nothing_and_keeps_a_solution_until_it_is_heard(play, state):
    family = at_the_question(play, state, "mia_casebook", 12)

    def played():
        lines = played_on_the_page(family.home, "mia-london", 12)
        return [line.id.removeprefix("mia_casebook.") for line in lines]

    assert played() == ["title_12", "opening_12"]
    family.press(WHITE).heard()
    assert played() == ["title_12", "opening_12", "solution_12", "caught_12", "hook_12"]
