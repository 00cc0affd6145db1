"""Pictures of the page: `python -m tests.page.screens` for the docs, or with a folder for all."""

import base64
import io
import sys
import tempfile
from pathlib import Path

from companion.devices.sdl import pygame
from companion.family import RECORDS
from companion.family.records import ModeRecord, Records
from companion.page.app import PARTS
from companion.store import Store
from companion.table.buttons import BLUE, GREEN, RED
from companion.table.pictures import DUSK
from tests.page.phone import Phone
from tests.page.site import Site

_GAP = 32
_OPENED = ":is(#red, #code, #hello, .fault) details"


def some_evenings_later(site):
    modes = {
        "mia-london/career": ModeRecord(7, {RED: 4, GREEN: 3}),
        "mimose-sam/box": ModeRecord(3, {RED: 1, BLUE: 2}),
    }
    progress = {"mia-london": {"rungs": {"red": 5, "green": 2}}}
    records = Records(modes, progress, chapters={"mia-london": 5, "mimose-sam": 2})
    Store(site.state).save(RECORDS, records)
    for colour, name in (("red", "Léa"), ("green", "Tom"), ("blue", "Siobhan")):
        site.choose(f"names.{colour}", name)


def _shot(phone, url, scheme, *, whole=False, scale=1):
    phone.screen(375, 760, scheme, scale)
    phone.open(url)
    if whole:
        phone.run("document.querySelectorAll(arguments[0]).forEach(d => d.open = true)", _OPENED)
        phone.screen(375, phone.run("return document.body.scrollHeight"), scheme, scale)
    png = base64.b64decode(phone.devtools("Page.captureScreenshot")["data"])
    return pygame.image.load(io.BytesIO(png))


def _side_by_side(shots, file):
    step = shots[0].width + _GAP
    sheet = pygame.Surface((step * len(shots) + _GAP, max(s.height for s in shots) + 2 * _GAP))
    sheet.fill(DUSK)
    sheet.blits((shot, (_GAP + step * place, _GAP)) for place, shot in enumerate(shots))
    pygame.image.save(sheet, file)


def _all_screens(phone, site, folder):
    site.post("/settings/limits.code", press1="red", press2="blue", press3="red", press4="white")
    for language in ("en", "fr"):
        site.choose("language", language)
        for scheme in ("light", "dark"):
            shots = [_shot(phone, f"{site.url}/{part.name}", scheme, whole=True) for part in PARTS]
            _side_by_side(shots, folder / f"parts-{language}-{scheme}.png")
            shots = [_shot(phone, site.url + path, scheme) for path in ("/?saved=moved", "/none")]
            site.box.locked = True
            shots.append(_shot(phone, site.url, scheme))
            site.box.locked = False
            _side_by_side(shots, folder / f"others-{language}-{scheme}.png")
        site.config.write_text("pace = 99\n[buttons]\nred = 6\n")


def main(folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        site, phone = Site(Path(scratch)), Phone()
        try:
            some_evenings_later(site)
            if folder:
                _all_screens(phone, site, Path(folder))
            else:
                screens = {"children": "light", "casebook": "dark", "box": "light"}
                shots = [_shot(phone, f"{site.url}/{n}", s, scale=1.5) for n, s in screens.items()]
                _side_by_side(shots, Path(__file__).parents[2] / "docs" / "page.png")
        finally:
            phone.driver.quit()
            site.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
