"""The pen that pictures are drawn with, and the buttons' own pictures."""

import contextlib
from collections.abc import Iterator

from companion.devices.screen.window.typeface import font, legible, wrapped
from companion.devices.sdl import pygame
from companion.table.buttons import Button
from companion.table.pictures import CREAM, INK, LID, NIGHT, Pen, Point, symbol

_CAPITALS_MIDDLE = 0.49  # of the font's size, from the top of a line
_LINE_HEIGHT = 1.45  # a pen's text height, as a multiple of the font's size


class SurfacePen:
    """A `Pen` on a pygame surface. One unit is `scale` pixels, counted from `origin`."""

    def __init__(self, surface: pygame.Surface, scale: float, origin: Point = (0, 0)) -> None:
        self._surface = surface
        self._scale = scale
        self._origin = pygame.Vector2(origin)

    def disc(self, ink: str, x: float, y: float, radius: float, rim: float = 0) -> None:
        k = self._scale
        pygame.draw.circle(self._surface, ink, self._pixel(x, y), radius * k, round(rim * k))

    def box(self, ink: str, *rect: float, corner: float = 0, rim: float = 0) -> None:
        (x, y, width, height), k = rect, self._scale
        area = pygame.Rect(self._pixel(x, y), (width * k, height * k))
        pygame.draw.rect(self._surface, ink, area, round(rim * k), round(corner * k))

    def shape(self, ink: str, *points: Point) -> None:
        pygame.draw.polygon(self._surface, ink, [self._pixel(*point) for point in points])

    def text(
        self, ink: str, words: str, x: float, y: float, height: float, room: float = 1000
    ) -> None:
        """One line, made smaller if it is wider than `room`."""
        words, size = legible(words), height * self._scale / _LINE_HEIGHT
        size *= min(1, room * self._scale / max(font(size).size(words)[0], 1))
        face = font(size)
        written = face.render(words or " ", True, ink)
        # By its foot, since an accent on a capital adds to its height.
        foot = self._pixel(x, y) + pygame.Vector2(0, face.get_height() - size * _CAPITALS_MIDDLE)
        self._surface.blit(written, written.get_rect(midbottom=foot))

    def paragraph(self, ink: str, words: str, area: pygame.Rect) -> None:
        """Centred lines, as large as will fit."""
        for height in (55, 45, 39, 33, 29, 25, 20):
            lines, step = wrapped(words, height / _LINE_HEIGHT, area.width), height * 0.9
            if len(lines) * step <= area.height:
                break
        for n, line in enumerate(lines):
            y = area.centery + step * (n - (len(lines) - 1) / 2)
            self.text(ink, line, area.centerx, y, height, area.width)

    def token(self, button: Button, x: float, y: float, radius: float) -> None:
        self.disc(INK[button], x, y, radius)
        symbol(self.at(x, y, radius * 100 / 32), button, NIGHT)

    def at(self, x: float, y: float, size: float) -> "SurfacePen":
        left, top = self._pixel(x - size / 2, y - size / 2)
        return SurfacePen(self._surface, self._scale * size / 100, (left, top))

    def _pixel(self, x: float, y: float) -> pygame.Vector2:
        return self._origin + pygame.Vector2(x, y) * self._scale


@contextlib.contextmanager
def painting(
    surface: pygame.Surface, area: pygame.Rect, scale: float, ground: str
) -> Iterator[SurfacePen]:
    """Repaints an area, given in units. It is drawn larger and scaled down, for smooth edges."""
    pixels = pygame.Rect([round(measure * scale) for measure in area])
    oversize = 3 if scale < 1.5 else 2
    large = pygame.Surface((pixels.width * oversize, pixels.height * oversize), depth=32)
    large.fill(ground)
    yield SurfacePen(large, scale * oversize, (-pixels.x * oversize, -pixels.y * oversize))
    surface.blit(pygame.transform.smoothscale(large, pixels.size), pixels)


def mixed(ink: str, other: str, share: float) -> str:
    return pygame.Color(ink).lerp(other, share).hex


def arcade_button(pen: Pen, button: Button, *, lit: bool) -> None:
    ink = INK[button] if lit else mixed(INK[button], NIGHT, 0.6)
    for step in range(1, 13) if lit else ():
        pen.disc(mixed(LID, mixed(ink, CREAM, 0.4), (step / 14) ** 2), 50, 50, 50 - step)
    pen.disc(mixed(ink, NIGHT, 0.45), 50, 52, 38)
    pen.disc(mixed(ink, NIGHT, 0.15), 50, 50, 38)
    pen.disc(mixed(ink, NIGHT, 0.4), 50, 51.5, 31)
    pen.disc(mixed(ink, CREAM, 0.55 if lit else 0.15), 50, 48, 30.5)
    pen.disc(ink, 50, 49.2, 30)
    symbol(pen.at(50, 49, 92), button, NIGHT if lit else mixed(INK[button], NIGHT, 0.25))
