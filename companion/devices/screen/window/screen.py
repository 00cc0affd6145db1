"""Lays a view out on a picture of the case: the players, the caption, the stage and the buttons."""

from collections.abc import Callable, Mapping

from companion.devices.screen.captions import unbreakable
from companion.devices.screen.keys import LABELS
from companion.devices.screen.window import art
from companion.devices.screen.window.art import SurfacePen
from companion.devices.screen.window.choices import picture_of
from companion.devices.screen.window.stage import ABOVE, draw_stage
from companion.devices.screen.window.typeface import MISSING, legible
from companion.devices.screen.window.view import Stage, View
from companion.devices.screen.window.words import Words, words_in
from companion.devices.sdl import pygame
from companion.table.buttons import COLOURS, MENU, WHITE, Button
from companion.table.line import Name
from companion.table.pictures import (
    BASE,
    CREAM,
    DUSK,
    GOLD,
    INK,
    LID,
    NIGHT,
    PANEL,
    STAGE_HEIGHT,
    STAGE_WIDTH,
    Picture,
    crown,
    lens,
    row,
)

TITLE, PAGE_KEY = "Table Companion", "P"
SIZE = WIDTH, HEIGHT = STAGE_WIDTH, 680
_PLAYERS = pygame.Rect(46, 12, 868, 76)
_CAPTION = pygame.Rect(36, 90, 888, 152)
STAGE = pygame.Rect(36, 250, 888, 204)
_FRONT = pygame.Rect(40, 620, 880, 48)
PAGE_CONTROL = pygame.Rect(664, 624, 252, 40)
_STAGE_SCALE, _SMALLEST_SCALE = 0.91, 0.1
BUTTON_CENTRES = {
    button: (round(WIDTH / 2 + (x - WIDTH / 2) * _STAGE_SCALE), 518) for button, x in ABOVE.items()
}
_Plate = tuple[Button, str, bool, bool, int | Picture | None]  # as `_players` unpacks it


def button_at(point: pygame.Vector2) -> Button | None:
    return next((b for b, centre in BUTTON_CENTRES.items() if point.distance_to(centre) < 70), None)


class Screen:
    """Draws views in the middle of one surface, at its size. Only what has changed is redrawn."""

    def __init__(self, surface: pygame.Surface, names: Mapping[str, Name]) -> None:
        self._area = pygame.Rect((0, 0), SIZE).fit(surface.get_rect())
        self._surface = surface
        self._scale = max(self._area.width / WIDTH, _SMALLEST_SCALE)
        self._names = names
        self._shown: dict[tuple[int, int], object] = {}
        self._part(pygame.Rect((0, 0), SIZE), CREAM, _case)
        # Scaling down darkens a colour a little, so the margins take theirs from the picture.
        case = surface.subsurface(self._area).copy()
        surface.fill(surface.get_at(self._area.topleft))
        surface.blit(case, self._area)

    def place(self, pixel: tuple[int, int]) -> pygame.Vector2:
        return (pygame.Vector2(pixel) - self._area.topleft) / self._scale

    def draw(self, view: View, language: str = "en") -> None:
        words, caption = words_in(language), view.caption
        names = {player: words.colour(player) for player in COLOURS}
        for player in COLOURS:
            name = self._names.get(player, Name("")).text
            if MISSING in legible(name):
                caption = caption.replace(name, names[player])
            else:
                names[player] = legible(name) or names[player]
        winners = view.winners or ()
        plates = [(p, names[p], p is view.turn, p in winners, view.mark(p)) for p in view.players]
        stage = view.stage
        self._part(_PLAYERS, LID, _players, plates)
        self._part(_CAPTION, LID, _caption, caption)
        self._part(STAGE, LID, _stage, stage)
        answers = {} if stage.choices else view.answers
        for button, (x, y) in BUTTON_CENTRES.items():
            key = words.space if button is WHITE else LABELS[button]
            area, lit = pygame.Rect(x - 64, y - 63, 128, 149), button in view.lit
            self._part(area, LID, _button, button, lit, key, answers.get(button))
        self._part(_FRONT, BASE, _front, words)

    def _part(
        self, area: pygame.Rect, ground: str, draw: Callable[..., None], *shown: object
    ) -> None:
        if self._shown.get(area.topleft) != shown:
            self._shown[area.topleft] = shown
            with art.painting(
                self._surface.subsurface(self._area), area, self._scale, ground
            ) as pen:
                draw(pen, *shown)


def _case(pen: SurfacePen) -> None:
    """The lid on its base, with a screw in each corner."""
    pen.box(art.mixed(BASE, NIGHT, 0.25), 8, 500, 944, 175, corner=36)
    pen.box(BASE, 8, 500, 944, 171, corner=36)
    pen.box(art.mixed(LID, NIGHT, 0.45), 8, 100, 944, 517, corner=36)
    pen.box(LID, 8, 6, 944, 605, corner=36)
    for x in (32, WIDTH - 32):
        for y in (30, 587):
            pen.disc(PANEL, x, y, 7.5)
            pen.disc("#c9ced8", x, y, 5.5)


def _players(pen: SurfacePen, plates: list[_Plate]) -> None:
    if not plates:
        lens(pen.at(WIDTH / 2 - 156, 50, 44))
        pen.text(GOLD, TITLE, WIDTH / 2 + 28, 50, 46)
    width = 210 if len(plates) > 3 else 250
    for plate, x in zip(plates, row(len(plates), width + 8), strict=True):
        player, name, to_play, won, mark = plate
        left, right, ink = x - width / 2, x + width / 2, NIGHT if to_play else CREAM
        pen.box(INK[player] if to_play else PANEL, left, 24, width, 56, corner=28)
        pen.disc(PANEL, left + 28, 52, 24)
        pen.token(player, left + 28, 52, 20)
        if won:
            crown(pen.at(left + 28, 23, 30))
        room = width - (76 if mark is None else 112)
        pen.text(ink, name, left + 56 + room / 2, 52, 34, room)
        if mark is not None:
            pen.disc(NIGHT, right - 28, 52, 23)
        if isinstance(mark, int):
            pen.text(GOLD, str(mark), right - 28, 52, 38, 34)
        elif mark:
            mark(pen.at(right - 28, 52, 34))


def _caption(pen: SurfacePen, text: str) -> None:
    pen.box(CREAM, *_CAPTION, corner=24)
    pen.paragraph(NIGHT, unbreakable(text), _CAPTION.inflate(-56, -24))


def _stage(pen: SurfacePen, stage: Stage) -> None:
    pen.box(NIGHT, *STAGE, corner=24)
    # A pen is placed by the centre of its first 100 units.
    corner = pygame.Vector2(100 - STAGE_WIDTH, 100 - STAGE_HEIGHT) * _STAGE_SCALE / 2
    x, y = corner + STAGE.center
    draw_stage(pen.at(x, y, 100 * _STAGE_SCALE), stage)


def _button(pen: SurfacePen, button: Button, lit: bool, key: str, answer: str | None) -> None:
    x, y = BUTTON_CENTRES[button]
    art.arcade_button(pen.at(x, y, 96 if button is MENU else 126), button, lit=lit)
    _key(pen, key, x, y + 70)
    if answer:
        pen.disc(NIGHT, x + 40, y - 38, 22)
        picture_of(answer)(pen.at(x + 40, y - 38, 28))


def _key(pen: SurfacePen, label: str, x: float, y: float) -> None:
    width = 18 + 10 * len(label)
    pen.box(DUSK, x - width / 2, y - 13, width, 27, corner=7)
    pen.box(CREAM, x - width / 2, y - 13, width, 23, corner=7)
    pen.text(NIGHT, label, x, y - 1, 22)


def _front(pen: SurfacePen, words: Words) -> None:
    control = PAGE_CONTROL
    pen.text(NIGHT, words.hint, 340, control.centery, 29, 590)
    pen.box(PANEL, *control, corner=20)
    pen.text(CREAM, words.page, control.centerx - 16, control.centery, 26)
    _key(pen, PAGE_KEY, control.right - 30, control.centery)
