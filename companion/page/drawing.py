"""Draws as SVG the pictures that the page shares with the window."""

import functools
import html

from companion.table.buttons import Button
from companion.table.pictures import INK, NIGHT, Picture, Point, symbol


class SvgPen:
    """A `Pen` that adds elements to a list. One unit is `scale`, counted from `origin`."""

    def __init__(self, elements: list[str], scale: float = 1, origin: Point = (0, 0)) -> None:
        self._elements = elements
        self._scale = scale
        self._origin = origin

    def disc(self, ink: str, x: float, y: float, radius: float, rim: float = 0) -> None:
        cx, cy = self._place(x, y)
        self._add("circle", ink, rim, cx=cx, cy=cy, r=(radius - rim / 2) * self._scale)

    def box(self, ink: str, *rect: float, corner: float = 0, rim: float = 0) -> None:
        (left, top, wide, high), k = rect, self._scale
        x, y = self._place(left + rim / 2, top + rim / 2)
        width, height = (wide - rim) * k, (high - rim) * k
        self._add("rect", ink, rim, x=x, y=y, width=width, height=height, rx=corner * k)

    def shape(self, ink: str, *points: Point) -> None:
        corners = " ".join("{:.1f},{:.1f}".format(*self._place(*point)) for point in points)
        self._elements.append(f'<polygon fill="{ink}" points="{corners}"/>')

    def text(self, ink: str, words: str, x: float, y: float, height: float) -> None:
        (left, top), size = self._place(x, y), height * self._scale
        self._elements.append(
            f'<text fill="{ink}" x="{left:.1f}" y="{top:.1f}" font-size="{size:.1f}"'
            f' text-anchor="middle" dominant-baseline="central">{html.escape(words)}</text>'
        )

    def token(self, button: Button, x: float, y: float, radius: float) -> None:
        self.disc(INK[button], x, y, radius)
        symbol(self.at(x, y, radius * 100 / 32), button, NIGHT)

    def at(self, x: float, y: float, size: float) -> "SvgPen":
        origin = self._place(x - size / 2, y - size / 2)
        return SvgPen(self._elements, self._scale * size / 100, origin)

    def _place(self, x: float, y: float) -> Point:
        return self._origin[0] + x * self._scale, self._origin[1] + y * self._scale

    def _add(self, element: str, ink: str, rim: float, **measures: float) -> None:
        paint = f'fill="{ink}"'
        if rim:
            paint = f'fill="none" stroke="{ink}" stroke-width="{rim * self._scale:.1f}"'
        sizes = " ".join(f'{name}="{value:.1f}"' for name, value in measures.items())
        self._elements.append(f"<{element} {paint} {sizes}/>")


def svg(picture: Picture) -> str:
    elements: list[str] = []
    picture(SvgPen(elements))
    return f'<svg viewBox="0 0 100 100" aria-hidden="true">{"".join(elements)}</svg>'


@functools.cache
def token(button: Button) -> str:
    return svg(lambda pen: pen.token(button, 50, 50, 49))
