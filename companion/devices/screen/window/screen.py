"""Lays a view out: the players, the stage, the caption and the buttons."""

from collections.abc import Mapping

from companion.devices.screen.captions import unbreakable
from companion.devices.screen.keys import LABELS
from companion.devices.screen.window import art
from companion.devices.screen.window.choices import picture_of
from companion.devices.screen.window.view import View
from companion.devices.sdl import pygame
from companion.games.cast import PORTRAITS
from companion.table.buttons import MENU, Button
from companion.table.line import Name
from companion.table.pictures import (
    CREAM,
    DUSK,
    NIGHT,
    PANEL,
    STAGE_HEIGHT,
    STAGE_WIDTH,
    Pen,
    centred,
    crown,
    mask,
    person,
    row,
)

SIZE = WIDTH, HEIGHT = STAGE_WIDTH, 680
_PLAYERS_Y, _STAGE_Y, _BUTTONS_Y = 48, 186, 584
_CAPTION = pygame.Rect(30, 290, WIDTH - 60, 216)
_CAPTION_SIZES = (72, 60, 50, 42, 36, 30, 26, 22)
_BUTTON_SIZE = 148


def _row(count: int, step: int, y: int) -> list[tuple[int, int]]:
    return [(round(x), y) for x in row(count, step)]


BUTTON_CENTRES = dict(zip(Button, _row(len(Button), 152, _BUTTONS_Y), strict=True))


def button_at(point: pygame.Vector2) -> Button | None:
    near = (b for b, c in BUTTON_CENTRES.items() if point.distance_to(c) < _BUTTON_SIZE / 2)
    return next(near, None)


def _draw_stage(view: View, pen: Pen) -> None:
    if view.paused:
        centred(pen).token(MENU, 50, 50, 43)
    elif view.speaker:
        PORTRAITS.get(view.speaker.voice, person)(pen.at(STAGE_WIDTH / 2, 80, 150))
        pen.text(CREAM, view.speaker.name, STAGE_WIDTH / 2, 178, 40)
    elif view.choices:
        for button, choice in view.choices.items():
            above_its_button = BUTTON_CENTRES[button][0]
            picture_of(choice)(pen.at(above_its_button, 70, 124))
            pen.token(button, above_its_button, 168, 24)
    elif view.winners:
        for winner, x in zip(view.winners, row(len(view.winners), 150), strict=True):
            pen.token(winner, x, 134, 52)
            crown(pen.at(x, 52, 90))
    elif view.winners is not None:
        mask(centred(pen))
    else:
        view.display.draw(pen)


class Screen:
    """Draws views on one surface."""

    def __init__(self, surface: pygame.Surface, names: Mapping[str, Name]) -> None:
        pygame.font.init()
        self._surface = surface
        self._names = names
        self._on_stage: object = None
        self._stage_picture = pygame.Surface((0, 0))
        self._fonts: dict[int, pygame.Font] = {}

    def draw(self, view: View) -> None:
        self._surface.fill(NIGHT)
        seats = _row(len(view.players), 228, _PLAYERS_Y)
        for player, centre in zip(view.players, seats, strict=True):
            self._player(view, player, centre)
        self._stage(view)
        self._caption(view.caption)
        for button, (x, y) in BUTTON_CENTRES.items():
            lit = button in view.lit
            self._put(art.arcade_button(button, _BUTTON_SIZE, lit=lit), (x, y))
            self._put(self._text(LABELS[button], 26, DUSK), (x, y + 80))

    def _player(self, view: View, player: Button, centre: tuple[int, int]) -> None:
        chip = pygame.Rect(0, 0, 216, 64).move_to(center=centre)
        pygame.draw.rect(self._surface, PANEL, chip, border_radius=32)
        if player is view.turn:
            pygame.draw.rect(self._surface, art.COLOUR[player], chip, 5, border_radius=32)
        self._put(art.token(player, 44), (chip.left + 33, chip.centery))
        name = self._text(self._names.get(player, Name("")).text, 30)
        if name.width > (room := 104):
            name = pygame.transform.smoothscale_by(name, room / name.width)
        self._surface.blit(name, name.get_rect(midleft=(chip.left + 62, chip.centery)))
        if player in (view.winners or ()):
            self._put(art.drawn(crown, 34), (chip.left + 33, chip.top + 2))
        if player in view.scores:
            self._put(self._text(str(view.scores[player]), 52), (chip.right - 30, chip.centery + 2))
        elif badge := view.display.badge(player):
            self._put(art.drawn(badge, 36), (chip.right - 30, chip.centery))

    def _stage(self, view: View) -> None:
        shown = view.speaker, view.paused, view.choices, view.winners, view.display
        if shown != self._on_stage:
            surface, pen = art.blank(STAGE_WIDTH, STAGE_HEIGHT)
            _draw_stage(view, pen)
            self._on_stage, self._stage_picture = shown, art.smoothed(surface)
        self._put(self._stage_picture, (WIDTH // 2, _STAGE_Y))

    def _caption(self, text: str) -> None:
        pygame.draw.rect(self._surface, PANEL, _CAPTION, border_radius=22)
        for size in _CAPTION_SIZES:
            words = self._text(unbreakable(text), size, wrap=_CAPTION.width - 48)
            if words.height <= _CAPTION.height - 20:
                break
        self._put(words, _CAPTION.center)

    def _text(self, text: str, size: int, colour: str = CREAM, *, wrap: int = 0) -> pygame.Surface:
        if size not in self._fonts:
            self._fonts[size] = pygame.Font(size=size)
            self._fonts[size].align = pygame.FONT_CENTER
            self._fonts[size].set_linesize(round(size * 0.84))
        return self._fonts[size].render(text or " ", antialias=True, color=colour, wraplength=wrap)

    def _put(self, picture: pygame.Surface, centre: tuple[int, int]) -> None:
        self._surface.blit(picture, picture.get_rect(center=centre))
