"""What the window shows of a chase: the dice, and the spaces of the move at hand."""

from typing import Self

from msgspec.structs import replace

from companion.games.mimose_sam.chase import RIPE_TO_WIN
from companion.games.mimose_sam.events import AskInChase, ChaseStart, Clue, Move, Roll, Share
from companion.games.mimose_sam.pictures import apple, die
from companion.table.buttons import COLOURS, Button
from companion.table.events import Ask, Event
from companion.table.pictures import (
    DUSK,
    NIGHT,
    Display,
    Pen,
    Picture,
    centred,
    cross,
    mask,
    row,
    tick,
)


class ChaseDisplay(Display, frozen=True):
    """The latest roll, who has each die, and the move. Against the box, its fruit and answer."""

    thief: Button | None = None
    lone: bool = False
    dice: tuple[int, ...] = ()
    share: Share = Share((), ())
    move: Move | None = None
    ripe: int | None = None
    answer: bool | None = None

    @property
    def turn(self) -> Button | None:
        return self.move.player if self.move else None

    def follow(self, event: Event) -> Self:
        match event:
            case ChaseStart():
                lone = len(set(event.players) - {event.thief}) == 1
                return replace(self, thief=event.thief, lone=lone, ripe=event.level and 0)
            case Ask(id="mimose.roll"):
                return replace(self, dice=(), share=Share((), ()), move=None)
            case Roll():
                return replace(self, dice=event.dice, share=Share((), ()), move=None, answer=None)
            case Share():
                return replace(self, share=event)
            case Move():
                dice = self.dice if event.spaces else ()
                return replace(self, move=event, dice=dice)
            case AskInChase(id="mimose.carry", ripe=ripe):
                return replace(self, dice=(), move=None, ripe=ripe)
            case AskInChase(ripe=int(ripe)):
                return replace(self, ripe=ripe)
            case Ask(id="mimose.home"):
                return replace(self, ripe=RIPE_TO_WIN)
            case Clue():
                return replace(self, answer=event.answer)
        return self

    def badge(self, player: Button) -> Picture | None:
        return mask if player is self.thief else None

    def draw(self, pen: Pen) -> None:
        if self.thief and self.ripe is not None:
            _loot(pen, self.thief, self.ripe)
        if self.answer is not None:
            mask(pen.at(820, 90, 76))
            (tick if self.answer else cross)(pen.at(900, 90, 70))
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
            centred(pen).token(self.move.player, 50, 50, 48)
        elif not self.dice:
            apple(centred(pen))


def _loot(pen: Pen, seat: Button, ripe: int) -> None:
    """The box's button, and its ripe fruit out of four."""
    pen.token(seat, 80, 56, 28)
    mask(pen.at(160, 56, 76))
    for fruit in range(RIPE_TO_WIN):
        x = 54 + 46 * fruit
        apple(pen.at(x, 122, 42)) if fruit < ripe else pen.disc(DUSK, x, 126, 15, rim=3)
