"""What the window shows of a chase: the dice, and the spaces of the move at hand."""

from typing import Self

from msgspec.structs import replace

from companion.games.mimose_sam.events import Move, Roll
from companion.games.thief import StartWithThief
from companion.table.buttons import Button
from companion.table.events import Ask, Event
from companion.table.pictures import (
    CREAM,
    NIGHT,
    STAGE_WIDTH,
    Display,
    Pen,
    Picture,
    Point,
    mask,
    row,
)

_PIPS: dict[int, list[Point]] = {1: [(50, 50)], 2: [(28, 72), (72, 28)]}
_PIPS[3] = _PIPS[2] + _PIPS[1]
_PIPS[4] = [*_PIPS[2], (28, 28), (72, 72)]
_PIPS[5] = _PIPS[4] + _PIPS[1]
_PIPS[6] = [*_PIPS[4], (28, 50), (72, 50)]


class ChaseDisplay(Display, frozen=True):
    """The latest roll and move."""

    thief: Button | None = None
    dice: tuple[int, ...] = ()
    move: Move | None = None

    @property
    def turn(self) -> Button | None:
        return self.move.player if self.move else None

    def follow(self, event: Event) -> Self:
        match event:
            case StartWithThief():
                return replace(self, thief=event.thief)
            case Ask(id="mimose.roll"):
                return replace(self, dice=(), move=None)
            case Roll():
                return replace(self, dice=event.dice, move=None)
            case Move():
                return replace(self, move=event)
        return self

    def badge(self, player: Button) -> Picture | None:
        return mask if player is self.thief else None

    def draw(self, pen: Pen) -> None:
        for face, x in zip(self.dice, row(len(self.dice), 130), strict=True):
            die(pen.at(x, 70, 110), face)
        if self.move and self.move.spaces:
            step = min(44, 800 / self.move.spaces)
            for x in row(self.move.spaces, step):
                pen.token(self.move.player, x, 168, step * 0.4)
        elif self.move:
            pen.token(self.move.player, STAGE_WIDTH / 2, 100, 65)
        elif not self.dice:
            super().draw(pen)


def die(pen: Pen, face: int) -> None:
    pen.box(CREAM, 2, 2, 96, 96, corner=18)
    for x, y in _PIPS.get(face, []):
        pen.disc(NIGHT, x, y, 9.5)
    if face not in _PIPS:
        pen.text(NIGHT, str(face), 50, 52, 80)
