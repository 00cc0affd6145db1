"""What the window shows of a chase: the dice, and the spaces of the move at hand."""

from typing import Self

from msgspec.structs import replace

from companion.games.mimose_sam.events import Move, Roll, Share
from companion.games.mimose_sam.pictures import die
from companion.games.thief import StartWithThief
from companion.table.buttons import COLOURS, Button
from companion.table.events import Ask, Event
from companion.table.pictures import (
    NIGHT,
    STAGE_WIDTH,
    Display,
    Pen,
    Picture,
    mask,
    row,
)


class ChaseDisplay(Display, frozen=True):
    """The latest roll, who has each die, and the move."""

    thief: Button | None = None
    lone: bool = False
    dice: tuple[int, ...] = ()
    share: Share = Share((), ())
    move: Move | None = None

    @property
    def turn(self) -> Button | None:
        return self.move.player if self.move else None

    def follow(self, event: Event) -> Self:
        match event:
            case StartWithThief():
                return type(self)(event.thief, len(set(event.players) - {event.thief}) == 1)
            case Ask(id="mimose.roll"):
                return type(self)(self.thief, self.lone)
            case Roll():
                return type(self)(self.thief, self.lone, event.dice)
            case Share():
                return replace(self, share=event)
            case Move():
                return replace(self, move=event)
        return self

    def badge(self, player: Button) -> Picture | None:
        return mask if player is self.thief else None

    def draw(self, pen: Pen) -> None:
        places = row(len(self.dice), 150)
        for face, x in zip(self.dice, places, strict=True):
            die(pen.at(x, 70, 110), face)
        for player, pawn, x in zip(self.share.players, self.share.pawns, places, strict=False):
            pen.disc(NIGHT, x + 50, 112, 29)
            # A lone detective's pawns go by the buttons that give them their dice.
            pen.token(COLOURS[pawn - 1] if self.lone else player, x + 50, 112, 25)
        if self.move and self.move.spaces:
            step = min(44, 800 / self.move.spaces)
            for x in row(self.move.spaces, step):
                pen.token(self.move.player, x, 168, step * 0.4)
        elif self.move:
            pen.token(self.move.player, STAGE_WIDTH / 2, 100, 65)
        elif not self.dice:
            super().draw(pen)
