"""Pictures of the page: `python -m tests.page.screens` for the docs, or with a folder for all."""

import base64
import contextlib
import io
import itertools
import sys
import tempfile
from pathlib import Path

from companion.devices.sdl import pygame
from companion.family import RECORDS
from companion.family.casebook_progress import CasebookProgress
from companion.family.records import ModeRecord, Records
from companion.page.app import PARTS
from companion.page.wording import LANGUAGES
from companion.store import Store
from companion.table.buttons import BLUE, GREEN, RED
from companion.table.pictures import DUSK
from tests.page.phone import Phone
from tests.page.site import Site, hum

QUESTIONS = ("/children/red/afresh", "/children/red/remove", "/recordings/red/remove")
_GAP = 32
_OPENED = ":is(#red, #yellow, #add, #code, #hello, .fault) details"


def some_evenings_later(site):
    """Léa plays red, Tom green and Siobhan blue. Each one's id is her colour."""
    modes = {
        "mia-london/career": ModeRecord(7, {RED: 4, GREEN: 3}),
        "mimose-sam/box": ModeRecord(3, {RED: 1, BLUE: 2}),
    }
    progress = {"mia-london": {"rungs": {"red": 5, "green": 2}}}
    casebooks = {"mia-london": CasebookProgress(5), "mimose-sam": CasebookProgress(2)}
    Store(site.state).save(RECORDS, Records(modes, progress, casebooks=casebooks))
    for colour, name in ((RED, "Léa"), (GREEN, "Tom"), (BLUE, "Siobhan")):
        site.name(colour, name)


def with_visitors(site):
    """Léa has a recording, a cousin has taken Tom's colour, and Siobhan's name is cleared."""
    site.upload("/recordings/red", hum(1))
    site.add("Marie-Charlotte", GREEN)
    site.name(BLUE, "")


def _shot(phone, url, scheme, *, whole=False, opened=False, width=340, scale=1):
    phone.screen(width, 760, scheme, scale)
    phone.open(url)
    if opened:
        phone.run("document.querySelectorAll(arguments[0]).forEach(d => d.open = true)", _OPENED)
    if whole or opened:
        phone.screen(width, phone.run("return document.body.scrollHeight"), scheme, scale)
    png = base64.b64decode(phone.devtools("Page.captureScreenshot")["data"])
    return pygame.image.load(io.BytesIO(png))


def _side_by_side(shots, file):
    step = shots[0].width + _GAP
    sheet = pygame.Surface((step * len(shots) + _GAP, max(s.height for s in shots) + 2 * _GAP))
    sheet.fill(DUSK)
    sheet.blits((shot, (_GAP + step * place, _GAP)) for place, shot in enumerate(shots))
    pygame.image.save(sheet, file)


def _children(phone, site, scheme):
    """From an empty family to one with visitors."""
    yield _shot(phone, site.url, scheme, whole=True)
    some_evenings_later(site)
    site.post("/children/blue/remove")
    yield _shot(phone, site.url, scheme, whole=True)
    yield _shot(phone, site.url, scheme, opened=True)
    site.name(BLUE, "Siobhan")
    with_visitors(site)
    yield _shot(phone, site.url, scheme, whole=True)
    yield _shot(phone, site.url, scheme, opened=True)


def _parts(phone, site, scheme):
    site.post("/settings/limits.code", press1="red", press2="blue", press3="red", press4="white")
    site.config.write_text("pace = 99\n[buttons]\nred = 6\n")
    for part in PARTS[1:]:
        yield _shot(phone, f"{site.url}/{part.name}", scheme, opened=True)


def _others(phone, site, scheme):
    for path in (*QUESTIONS, "/none"):
        yield _shot(phone, site.url + path, scheme)
    site.box.locked = True
    yield _shot(phone, site.url, scheme)


def _all_screens(phone, folder):
    for language, scheme in itertools.product(LANGUAGES, ("light", "dark")):
        with _new_site() as site:
            site.choose("language", language)
            for sheet in (_children, _parts, _others):
                file = folder / f"{sheet.__name__[1:]}-{language}-{scheme}.png"
                _side_by_side(list(sheet(phone, site, scheme)), file)


def _for_the_docs(phone):
    with _new_site() as site:
        some_evenings_later(site)
        screens = {"children": "light", "casebook": "dark", "box": "light"}
        shots = [
            _shot(phone, f"{site.url}/{part}", scheme, width=375, scale=1.5)
            for part, scheme in screens.items()
        ]
    _side_by_side(shots, Path(__file__).parents[2] / "docs" / "page.png")


@contextlib.contextmanager
def _new_site():
    with tempfile.TemporaryDirectory() as scratch, contextlib.closing(Site(Path(scratch))) as site:
        yield site


def main(folder=None):
    phone = Phone()
    try:
        if folder:
            _all_screens(phone, Path(folder))
        else:
            _for_the_docs(phone)
    finally:
        phone.driver.quit()


if __name__ == "__main__":
    main(*sys.argv[1:])
