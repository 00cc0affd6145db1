"""Our own pictures, each drawn on a 100 by 100 grid and smoothed to the size asked for."""

import functools
import math
from collections.abc import Callable

from companion.devices.sdl import pygame
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, Button

NIGHT = pygame.Color("#171b2e")
PANEL = pygame.Color("#262c48")
CREAM = pygame.Color("#fbf4e2")
DUSK = pygame.Color("#8d94b8")
GOLD = pygame.Color("#ffc93c")
COLOUR = {
    RED: pygame.Color("#f4474f"),
    YELLOW: pygame.Color("#ffd43b"),
    GREEN: pygame.Color("#3fcf73"),
    BLUE: pygame.Color("#4c9aff"),
    WHITE: pygame.Color("#f5f6fa"),
    MENU: pygame.Color("#a79bd6"),
}
_Point = tuple[float, float]
_PIPS: dict[int, list[_Point]] = {1: [(50, 50)], 2: [(28, 72), (72, 28)]}
_PIPS[3] = _PIPS[2] + _PIPS[1]
_PIPS[4] = [*_PIPS[2], (28, 28), (72, 72)]
_PIPS[5] = _PIPS[4] + _PIPS[1]
_PIPS[6] = [*_PIPS[4], (28, 50), (72, 50)]
MOST_PIPS = max(_PIPS)


class Pen:
    def __init__(self, size: int) -> None:
        self.size = size
        self._scale = size * 3 / 100
        self._surface = pygame.Surface((size * 3, size * 3), pygame.SRCALPHA)
        self._surface.fill((*NIGHT[:3], 0))

    def disc(self, colour: pygame.Color, x: float, y: float, radius: float, rim: float = 0) -> None:
        k = self._scale
        pygame.draw.circle(self._surface, colour, (x * k, y * k), radius * k, round(rim * k))

    def box(self, colour: pygame.Color, *rect: float, corner: float = 0) -> None:
        scaled = [side * self._scale for side in rect]
        pygame.draw.rect(self._surface, colour, scaled, border_radius=round(corner * self._scale))

    def shape(self, colour: pygame.Color, *points: _Point) -> None:
        k = self._scale
        pygame.draw.polygon(self._surface, colour, [(x * k, y * k) for x, y in points])

    def done(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self._surface, (self.size, self.size))


def _symbol(pen: Pen, button: Button, ink: pygame.Color) -> None:
    """Each button has a shape, for those who cannot tell the colours apart."""
    if button is RED:
        pen.disc(ink, 50, 50, 15)
    elif button is YELLOW:
        pen.shape(ink, (50, 31), (67, 62), (33, 62))
    elif button is GREEN:
        pen.box(ink, 36, 36, 28, 28, corner=2)
    elif button is BLUE:
        turns = [(n * math.pi / 5, 8.5 if n % 2 else 20) for n in range(10)]
        pen.shape(ink, *((50 + r * math.sin(a), 51 - r * math.cos(a)) for a, r in turns))
    elif button is WHITE:
        pen.shape(ink, (33, 44), (50, 44), (50, 33), (69, 50), (50, 67), (50, 56), (33, 56))
    else:
        pen.box(ink, 37, 36, 9, 28, corner=2)
        pen.box(ink, 54, 36, 9, 28, corner=2)


@functools.cache
def arcade_button(button: Button, size: int, *, lit: bool) -> pygame.Surface:
    pen, colour = Pen(size), COLOUR[button]
    if lit:
        for step in range(1, 25):
            pen.disc(
                pygame.Color(colour.r, colour.g, colour.b, step * step // 4),
                50,
                50,
                50 - step * 0.5,
            )
    pen.disc(colour.lerp(NIGHT, 0.3 if lit else 0.8), 50, 50, 38)
    pen.disc(colour if lit else colour.lerp(NIGHT, 0.68), 50, 50, 32)
    _symbol(pen, button, NIGHT if lit else colour.lerp(NIGHT, 0.3))
    return pen.done()


@functools.cache
def token(button: Button, size: int) -> pygame.Surface:
    pen = Pen(round(size * 100 / 64))
    pen.disc(COLOUR[button], 50, 50, 32)
    _symbol(pen, button, NIGHT)
    return pen.done()


@functools.cache
def die(face: int, size: int) -> pygame.Surface:
    pen = Pen(size)
    pen.box(CREAM, 2, 2, 96, 96, corner=18)
    for x, y in _PIPS.get(face, []):
        pen.disc(NIGHT, x, y, 9.5)
    return pen.done()


def _hat(pen: Pen, ink: pygame.Color) -> None:
    pen.box(ink, 27, 20, 46, 44, corner=6)
    pen.box(ink, 8, 68, 84, 11, corner=5)


def _glasses(pen: Pen, ink: pygame.Color) -> None:
    pen.disc(ink, 25, 50, 21, rim=6)
    pen.disc(ink, 75, 50, 21, rim=6)
    pen.box(ink, 43, 44, 14, 6)


def _moustache(pen: Pen, ink: pygame.Color) -> None:
    for side in (-1, 1):
        for step in range(60):
            along = step / 59
            y = 46 + 12 * math.sin(along * 3.9) * along**0.5
            pen.disc(ink, 50 + side * (11 + 35 * along), y, 13 - 11 * along)


def _bowtie(pen: Pen, ink: pygame.Color) -> None:
    pen.shape(ink, (6, 26), (38, 44), (38, 56), (6, 74))
    pen.shape(ink, (94, 26), (62, 44), (62, 56), (94, 74))
    pen.box(ink, 41, 40, 18, 20, corner=5)


def _lens(pen: Pen, ink: pygame.Color) -> None:
    pen.shape(ink, (58, 66), (66, 58), (93, 83), (83, 93))
    pen.disc(ink, 88, 88, 7)
    pen.disc(ink, 40, 40, 35, rim=9)


def _mask(pen: Pen, ink: pygame.Color) -> None:
    pen.box(ink, 2, 30, 96, 40, corner=20)
    pen.disc(NIGHT, 29, 50, 11)
    pen.disc(NIGHT, 71, 50, 11)


def _crown(pen: Pen, ink: pygame.Color) -> None:
    pen.shape(ink, (8, 26), (31, 50), (50, 16), (69, 50), (92, 26), (82, 80), (18, 80))


_PICTURES: dict[str, Callable[[Pen, pygame.Color], None]] = {
    draw.__name__.lstrip("_"): draw
    for draw in (_hat, _glasses, _moustache, _bowtie, _lens, _mask, _crown)
}


@functools.cache
def picture(name: str, size: int, *, dark: bool = False) -> pygame.Surface:
    pen = Pen(size)
    _PICTURES[name](pen, NIGHT if dark else GOLD if name == "crown" else CREAM)
    return pen.done()
