"""The pen that pictures are drawn with, and the buttons' own pictures."""

import functools

from companion.devices.sdl import pygame
from companion.table.buttons import Button
from companion.table.pictures import INK, NIGHT, Picture, Point, symbol

COLOUR = {button: pygame.Color(ink) for button, ink in INK.items()}
_OVERSIZE = 2  # drawn larger and scaled down, for smooth edges
_Ink = str | pygame.Color


class SurfacePen:
    """A `Pen` on a pygame surface. One unit is `scale` pixels, counted from `origin`."""

    def __init__(self, surface: pygame.Surface, scale: float, origin: Point = (0, 0)) -> None:
        self._surface = surface
        self._scale = scale
        self._origin = pygame.Vector2(origin)

    def disc(self, ink: _Ink, x: float, y: float, radius: float, rim: float = 0) -> None:
        k = self._scale
        pygame.draw.circle(self._surface, ink, self._pixel(x, y), radius * k, round(rim * k))

    def box(self, ink: _Ink, *rect: float, corner: float = 0, rim: float = 0) -> None:
        (x, y, width, height), k = rect, self._scale
        area = pygame.Rect(self._pixel(x, y), (width * k, height * k))
        pygame.draw.rect(self._surface, ink, area, round(rim * k), round(corner * k))

    def shape(self, ink: _Ink, *points: Point) -> None:
        pygame.draw.polygon(self._surface, ink, [self._pixel(*point) for point in points])

    def text(self, ink: _Ink, words: str, x: float, y: float, height: float) -> None:
        written = pygame.Font(size=round(height * self._scale)).render(words, True, ink)
        self._surface.blit(written, written.get_rect(center=self._pixel(x, y)))

    def token(self, button: Button, x: float, y: float, radius: float) -> None:
        self.disc(COLOUR[button], x, y, radius)
        symbol(self.at(x, y, radius * 100 / 32), button, NIGHT)

    def at(self, x: float, y: float, size: float) -> "SurfacePen":
        left, top = self._pixel(x - size / 2, y - size / 2)
        return SurfacePen(self._surface, self._scale * size / 100, (left, top))

    def _pixel(self, x: float, y: float) -> pygame.Vector2:
        return self._origin + pygame.Vector2(x, y) * self._scale


def blank(width: int, height: int, scale: float = 1) -> tuple[pygame.Surface, SurfacePen]:
    surface = pygame.Surface((width * _OVERSIZE, height * _OVERSIZE), pygame.SRCALPHA)
    surface.fill((*pygame.Color(NIGHT)[:3], 0))
    return surface, SurfacePen(surface, scale * _OVERSIZE)


def smoothed(surface: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale_by(surface, 1 / _OVERSIZE)


def drawn(picture: Picture, size: int) -> pygame.Surface:
    surface, pen = blank(size, size, size / 100)
    picture(pen)
    return smoothed(surface)


@functools.cache
def token(button: Button, size: int) -> pygame.Surface:
    return drawn(lambda pen: pen.token(button, 50, 50, 49), size)


@functools.cache
def arcade_button(button: Button, size: int, *, lit: bool) -> pygame.Surface:
    (surface, pen), colour = blank(size, size, size / 100), COLOUR[button]
    for step in range(1, 25) if lit else ():
        pen.disc(
            pygame.Color(colour.r, colour.g, colour.b, step * step // 4), 50, 50, 50 - step * 0.5
        )
    pen.disc(colour.lerp(NIGHT, 0.3 if lit else 0.8), 50, 50, 38)
    pen.disc(colour if lit else colour.lerp(NIGHT, 0.68), 50, 50, 32)
    symbol(pen, button, NIGHT if lit else colour.lerp(NIGHT, 0.3).hex)
    return smoothed(surface)
