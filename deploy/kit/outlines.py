"""Flat shapes, for the solids and for paper alike."""

from typing import cast

from manifold3d import CrossSection

from companion.table.buttons import Button
from companion.table.pictures import Pen, Picture, Point, symbol


def circle(diameter: float, at: Point = (0, 0)) -> CrossSection:
    return CrossSection.circle(diameter / 2, 64 if diameter > 12 else 16).translate(at)


def rounded(width: float, depth: float, corner: float) -> CrossSection:
    x, y = width / 2 - corner, depth / 2 - corner
    corners = [circle(2 * corner, (i * x, j * y)) for i in (-1, 1) for j in (-1, 1)]
    return CrossSection.batch_hull(corners)


class _Tracer:
    """Collects what is drawn as one flat shape. It has only the `Pen` methods that the kit uses."""

    def __init__(self) -> None:
        self.drawn = CrossSection()

    def disc(self, ink: str, x: float, y: float, radius: float, rim: float = 0) -> None:
        self.drawn += circle(2 * radius, (x, y)) - circle(2 * (radius - rim) if rim else 0, (x, y))

    def box(self, ink: str, x: float, y: float, wide: float, high: float, corner: float) -> None:
        self.drawn += rounded(wide, high, corner).translate((x + wide / 2, y + high / 2))

    def shape(self, ink: str, *points: Point) -> None:
        self.drawn += CrossSection.non_zero([list(points)])


def traced(picture: Picture, at: Point, size: float) -> CrossSection:
    """Trace one of the window's pictures as a flat shape, in a square of this size."""
    tracer = _Tracer()
    picture(cast(Pen, tracer))
    upright = tracer.drawn.translate((-50, -50)).mirror((0, 1))  # a pen's y runs down
    return upright.scale(size / 100).translate(at)


def shape(button: Button, at: Point, size: float = 14) -> CrossSection:
    """The shape that the window and the page give this button, about `size` across."""
    return traced(lambda pen: symbol(pen, button, ""), at, size * 100 / 36)
