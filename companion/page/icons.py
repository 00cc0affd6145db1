"""The page's own small pictures. They take the colour of the text around them."""

from companion.table.pictures import Pen, Picture

_INK = "currentColor"


def _children(pen: Pen) -> None:
    for child in (pen.at(30, 50, 80), pen.at(78, 60, 58)):
        child.disc(_INK, 50, 26, 20)
        child.box(_INK, 18, 52, 64, 44, corner=20)


def _box(pen: Pen) -> None:
    pen.box(_INK, 2, 18, 96, 66, corner=16, rim=9)
    for x in (28, 50, 72):
        pen.disc(_INK, x, 51, 8.5)


def _book(pen: Pen) -> None:
    pen.shape(_INK, (4, 14), (30, 16), (46, 26), (46, 88), (30, 79), (4, 77))
    pen.shape(_INK, (96, 14), (70, 16), (54, 26), (54, 88), (70, 79), (96, 77))


def _heart(pen: Pen) -> None:
    for x in (30, 70):
        pen.disc(_INK, x, 38, 25)
    pen.shape(_INK, (12, 55.5), (50, 30), (88, 55.5), (50, 92))


def _tray(pen: Pen) -> None:
    pen.shape(_INK, (41, 8), (59, 8), (59, 38), (78, 38), (50, 68), (22, 38), (41, 38))
    pen.box(_INK, 8, 78, 84, 13, corner=6)


def _play(pen: Pen) -> None:
    pen.shape(_INK, (24, 12), (90, 50), (24, 88))


ICONS: dict[str, Picture] = {
    "children": _children,
    "box": _box,
    "casebook": _book,
    "health": _heart,
    "backup": _tray,
    "play": _play,
}
