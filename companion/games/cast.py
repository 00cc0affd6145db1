"""A portrait for each character's voice, for the window. The stories share them."""

from companion.table.pictures import CREAM, DUSK, GOLD, NIGHT, Pen, Picture, arc

_PINK, _GREEN, _BROWN, _CHEEK = "#f78fb3", "#3fcf73", "#b0794a", "#fbd0c4"


def _face(pen: Pen, *, eyes: str = NIGHT) -> None:
    pen.disc(CREAM, 50, 62, 32)
    if eyes != NIGHT:
        pen.box(NIGHT, 19, 48, 62, 18, corner=9)
    for x in (38, 62):
        pen.disc(eyes, x, 57, 4)
    for x in (30, 70):
        pen.disc(_CHEEK, x, 72, 5)
    arc(pen, NIGHT, (50, 74), 10, 10, (0, 180))


def _detective(pen: Pen) -> None:
    pen.box("#d9663d", 12, 36, 76, 50, corner=18)
    _face(pen)
    pen.box(_BROWN, 24, 16, 52, 28, corner=14)
    pen.box(_BROWN, 12, 36, 76, 8, corner=4)
    pen.disc(GOLD, 62, 57, 11, rim=3)


def _masked(pen: Pen) -> None:
    _face(pen, eyes=CREAM)
    pen.disc(GOLD, 50, 14, 6)
    arc(pen, DUSK, (50, 44), 27, 27, (180, 360))
    pen.box(DUSK, 19, 36, 62, 9, corner=4)


def _gent(pen: Pen) -> None:
    _face(pen)
    pen.box(DUSK, 30, 2, 40, 34, corner=4)
    pen.box(DUSK, 14, 33, 72, 8, corner=4)
    pen.shape(_BROWN, (22, 66), (44, 65), (50, 68), (56, 65), (78, 66), (62, 75), (38, 75))


def _lady(pen: Pen) -> None:
    _face(pen)
    pen.box(_PINK, 30, 16, 40, 24, corner=12)
    pen.box(_PINK, 2, 33, 96, 9, corner=4)
    pen.disc(GOLD, 70, 24, 9)


def _imp(pen: Pen) -> None:
    small = pen.at(50, 60, 80)
    _face(small)
    small.shape(_GREEN, (20, 44), (62, -10), (80, 44))


DETECTIVE, MASKED = "mia", "thief"
PORTRAITS: dict[str, Picture] = {
    DETECTIVE: _detective,
    MASKED: _masked,
    **dict.fromkeys(("custard", "cabbage"), _gent),
    **dict.fromkeys(("doodle", "lollipop"), _lady),
    **dict.fromkeys(("pickle", "turnip"), _imp),
}
