"""Our own pictures of the accessories, and of the choices in the lobby."""

import math

from companion.table.buttons import FIVE
from companion.table.pictures import CREAM, DUSK, GOLD, NIGHT, Pen, Picture, arc


def _hat(pen: Pen, ink: str) -> None:
    pen.box(ink, 27, 20, 46, 44, corner=6)
    pen.box(ink, 8, 68, 84, 11, corner=5)


def _glasses(pen: Pen, ink: str) -> None:
    pen.disc(ink, 25, 50, 21, rim=6)
    pen.disc(ink, 75, 50, 21, rim=6)
    pen.box(ink, 43, 44, 14, 6)


def _moustache(pen: Pen, ink: str) -> None:
    for side in (-1, 1):
        for step in range(60):
            along = step / 59
            y = 46 + 12 * math.sin(along * 3.9) * along**0.5
            pen.disc(ink, 50 + side * (11 + 35 * along), y, 13 - 11 * along)


def _bowtie(pen: Pen, ink: str) -> None:
    pen.shape(ink, (6, 26), (38, 44), (38, 56), (6, 74))
    pen.shape(ink, (94, 26), (62, 44), (62, 56), (94, 74))
    pen.box(ink, 41, 40, 18, 20, corner=5)


ACCESSORIES = {"hat": _hat, "glasses": _glasses, "moustache": _moustache, "bowtie": _bowtie}


def _scoundrel(pen: Pen) -> None:
    _hat(pen.at(50, 22, 66), CREAM)
    _glasses(pen.at(50, 58, 56), CREAM)
    _moustache(pen.at(50, 84, 62), CREAM)


def _booklet(pen: Pen) -> None:
    pen.box(CREAM, 20, 2, 60, 96, corner=6)
    for strip, draw in enumerate(ACCESSORIES.values()):
        draw(pen.at(50, 14 + 24 * strip, 25), NIGHT)
        pen.box(DUSK, 20, 1.5 + 24 * strip, 60, 1 if strip else 0)


def _buttons(pen: Pen) -> None:
    pen.box(CREAM, 28, 4, 44, 60, corner=6)
    _hat(pen.at(50, 34, 36), NIGHT)
    for place, button in enumerate(FIVE):
        pen.token(button, 10 + 20 * place, 84, 9)


def _headphones(pen: Pen) -> None:
    arc(pen, CREAM, (50, 54), 42, 8, (180, 360))
    for x in (4, 72):
        pen.box(CREAM, x, 52, 24, 38, corner=10)


def _stairs(pen: Pen) -> None:
    for step in range(3):
        pen.box(CREAM, 5 + 30 * step, 76 - 20 * step, 30, 20 + 20 * step)
    pen.disc(GOLD, 80, 18, 14)


CHOICES: dict[str, Picture] = {
    "": _scoundrel,
    "booklet": _booklet,
    "buttons": _buttons,
    "by-ear": _headphones,
    "career": _stairs,
}
