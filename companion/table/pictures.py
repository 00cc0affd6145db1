"""How a game draws in the window without touching it: the window hands it a pen."""

import math
from collections.abc import Callable
from typing import Protocol, Self

import msgspec

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, Button
from companion.table.events import Event

NIGHT, PANEL, DUSK, CREAM, GOLD = "#171b2e", "#262c48", "#8d94b8", "#fbf4e2", "#ffc93c"
LID, BASE = "#46528f", "#f2b63c"  # the case
INK = {
    RED: "#f4474f",
    YELLOW: "#ffd43b",
    GREEN: "#3fcf73",
    BLUE: "#4c9aff",
    WHITE: "#f5f6fa",
    MENU: "#a79bd6",
}
STAGE_WIDTH, STAGE_HEIGHT = 960, 200
Point = tuple[float, float]


class Pen(Protocol):
    """Draws in the units of whatever is being drawn. With a `rim`, a shape is only outlined."""

    def disc(self, ink: str, x: float, y: float, radius: float, rim: float = 0) -> None: ...

    def box(self, ink: str, *rect: float, corner: float = 0, rim: float = 0) -> None: ...

    def shape(self, ink: str, *points: Point) -> None: ...

    def text(self, ink: str, words: str, x: float, y: float, height: float) -> None: ...

    def token(self, button: Button, x: float, y: float, radius: float) -> None:
        """A button's colour and shape."""

    def at(self, x: float, y: float, size: float) -> "Pen":
        """A pen for a picture of this size, centred here."""


Picture = Callable[[Pen], None]  # on a grid of 100 by 100


class Display(msgspec.Struct, frozen=True):
    """What the window shows of a game, worked out from its events, which hold no secrets."""

    def follow(self, event: Event) -> Self:
        return self

    def draw(self, pen: Pen) -> None:
        """The stage."""
        for step, x in enumerate(row(11, 72)):
            if abs(step - 5) > 1:
                _footprint(pen.at(x, 122 - 44 * (step % 2), 60))
        lens(centred(pen), GOLD)

    def badge(self, player: Button) -> Picture | None:
        """A picture beside that player's name."""
        return None

    @property
    def turn(self) -> Button | None:
        """Whose turn it is while no prompt names a player."""
        return None


def row(count: int, step: float) -> list[float]:
    """The x of each thing in a row across the middle."""
    return [STAGE_WIDTH / 2 + step * (n - (count - 1) / 2) for n in range(count)]


def centred(pen: Pen) -> Pen:
    """Draws a disc in the middle of the stage, and gives a pen for a picture on it."""
    pen.disc(PANEL, STAGE_WIDTH / 2, STAGE_HEIGHT / 2, 96)
    return pen.at(STAGE_WIDTH / 2, STAGE_HEIGHT / 2, 136)


def arc(pen: Pen, ink: str, centre: Point, radius: float, rim: float, turn: Point) -> None:
    """Part of a ring, between two angles in degrees, clockwise from three o'clock."""
    (x, y), (first, last) = centre, turn
    angles = [math.radians(first + (last - first) * n / 24) for n in range(25)]
    outer, inner = (
        [(x + r * math.cos(a), y + r * math.sin(a)) for a in angles] for r in (radius, radius - rim)
    )
    pen.shape(ink, *outer, *reversed(inner))


def symbol(pen: Pen, button: Button, ink: str) -> None:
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


def lens(pen: Pen, ink: str = CREAM) -> None:
    pen.shape(ink, (58, 66), (66, 58), (93, 83), (83, 93))
    pen.disc(ink, 88, 88, 7)
    pen.disc(ink, 40, 40, 35, rim=9)


def _footprint(pen: Pen) -> None:
    pen.box(LID, 2, 33, 28, 34, corner=12)
    pen.box(LID, 36, 28, 62, 44, corner=22)


def mask(pen: Pen) -> None:
    pen.box(CREAM, 30, 33, 40, 24)
    for side in (-1, 1):
        pen.disc(CREAM, 50 + 22 * side, 51, 22)
        pen.shape(CREAM, (50 + 22 * side, 29), (50 + 50 * side, 25), (50 + 43 * side, 56))
        pen.disc(NIGHT, 50 + 22 * side, 51, 10)


def crown(pen: Pen) -> None:
    pen.shape(GOLD, (8, 26), (31, 50), (50, 16), (69, 50), (92, 26), (82, 80), (18, 80))


def person(pen: Pen) -> None:
    pen.disc(CREAM, 50, 26, 20)
    pen.box(CREAM, 18, 52, 64, 44, corner=20)


def tick(pen: Pen) -> None:
    pen.shape(INK[GREEN], (6, 54), (18, 42), (38, 62), (82, 16), (94, 28), (38, 86))


def cross(pen: Pen) -> None:
    pen.shape(INK[RED], (12, 24), (24, 12), (88, 76), (76, 88))
    pen.shape(INK[RED], (88, 24), (76, 12), (12, 76), (24, 88))
