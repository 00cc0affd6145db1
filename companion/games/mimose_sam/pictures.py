"""Our own pictures of a die, and of the choices in the lobby."""

from companion.table.buttons import COLOURS
from companion.table.pictures import CREAM, DUSK, NIGHT, Pen, Picture, Point, mask

_PIPS: dict[int, list[Point]] = {1: [(50, 50)], 2: [(28, 72), (72, 28)]}
_PIPS[3] = _PIPS[2] + _PIPS[1]
_PIPS[4] = [*_PIPS[2], (28, 28), (72, 72)]
_PIPS[5] = _PIPS[4] + _PIPS[1]
_PIPS[6] = [*_PIPS[4], (28, 50), (72, 50)]
_WOOD = "#d9a566"


def die(pen: Pen, face: int, ink: str = CREAM) -> None:
    pen.box(ink, 2, 2, 96, 96, corner=18)
    for x, y in _PIPS.get(face, []):
        pen.disc(NIGHT, x, y, 9.5)
    if face not in _PIPS:
        pen.text(NIGHT, str(face), 50, 52, 80)


def apple(pen: Pen) -> None:
    for x in (36, 64):
        pen.disc("#e5484d", x, 60, 31)
    pen.box(_WOOD, 47, 10, 6, 26, corner=3)
    pen.shape("#3fcf73", (53, 22), (64, 6), (84, 6), (72, 22))


def _this_box(pen: Pen) -> None:
    pen.box(DUSK, 4, 46, 92, 50, corner=10)
    for place, button in enumerate(COLOURS):
        pen.token(button, 20 + 20 * place, 72, 8)


def _box_dice(pen: Pen) -> None:
    _this_box(pen)
    die(pen.at(50, 22, 40), 3)


def _box_thief(pen: Pen) -> None:
    _this_box(pen)
    mask(pen.at(50, 22, 70))


def _real_dice(pen: Pen) -> None:
    for face, (x, y) in enumerate(((50, 25), (25, 74), (75, 74)), start=1):
        die(pen.at(x, y, 46), face, _WOOD)


CHOICES: dict[str, Picture] = {
    "": apple,
    "box": _box_thief,
    "box-dice": _box_dice,
    "real-dice": _real_dice,
}
