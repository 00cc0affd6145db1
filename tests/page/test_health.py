"""What Health and the casebook may say."""

import shutil
import threading
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.family import RECORDS, Household
from companion.family.casebook_progress import CasebookProgress
from companion.store import Store
from companion.voice import family_voices
from tests.page.site import hum, seconds_of
from tests.waiting import eventually

WELL = "All is well"


def test_a_healthy_box_is_well(site):
    assert WELL in site.get("/health").text


@pytest.mark.parametrize("name", ["records", "game", "preferences"])
def test_damaged_progress_is_not_well_even_once_it_is_set_aside(site, switch_on, name):
    site.state.mkdir(exist_ok=True)
    (site.state / f"{name}.json").write_text("{")
    assert WELL not in site.get("/health").text
    switch_on().heard()
    assert list(site.state.glob(f"{name}.unreadable-*"))
    text = site.get("/health").text
    assert "A saved file could not be read" in text
    assert WELL not in text


@pytest.mark.parametrize(("megabytes", "well"), [(1, False), (199, False), (200, True)])
def test_a_nearly_full_card_is_not_well(site, monkeypatch, megabytes, well):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * 10**6))
    text = site.get("/health").text
    assert (WELL in text, "nearly full" in text) == (well, not well)


def test_a_save_that_the_box_could_not_write_is_not_well(site):
    site.box.unwritten["game"] = None
    assert "The box cannot save." in site.get("/health").text


@pytest.mark.parametrize(("language", "place"), [("en", "Line {} of"), ("fr", "Ligne {} de")])
def test_a_broken_lines_number_is_in_the_pages_language(site, language, place):
    site.config.write_text(f"language = '{language}'\n\npace = 99\n")
    (site.config.parent / "lines").mkdir()
    (site.config.parent / "lines" / f"{language}.toml").write_text("[box]\nhelo = 'Hi.'")
    text = site.get("/health").text
    assert f"{place.format(3)} companion.toml" in text
    assert f"{place.format(2)} {language}.toml" in text


def test_health_does_not_wait_for_recordings_and_says_so(site, monkeypatch):
    may_decode, prepare = threading.Event(), family_voices.prepare

    def held_up(*arguments, **options):
        may_decode.wait()
        return prepare(*arguments, **options)

    monkeypatch.setattr(family_voices, "prepare", held_up)
    (site.config.parent / "recordings").mkdir()
    (site.config.parent / "recordings" / "box.hello.wav").write_bytes(hum(1))
    try:
        text = site.get("/health").text
    finally:
        may_decode.set()
    assert "still being checked" in text
    assert WELL not in text
    assert eventually(lambda: WELL in site.get("/health").text)


def test_the_casebook_plays_only_what_has_been_told(site):
    def seconds(chapter, *untold):
        home = Household(site.config, Store(site.state))
        book = CasebookProgress(2, untold=tuple(f"mia_casebook.{part}_2" for part in untold))
        home.store.save(RECORDS, replace(home.records, casebooks={"mia-london": book}))
        return seconds_of(site.get(f"/hear/mia-london/{chapter}").body)

    opening = seconds(2, "caught", "hook")
    assert seconds(2, "escaped", "hook") == opening < seconds(2, "hook") < seconds(2)
    assert seconds(1, "caught", "hook") == seconds(1)
