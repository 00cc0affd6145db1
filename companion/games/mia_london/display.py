"""What the window shows of a case: the accessory at hand, and each card on its pile."""

from typing import Self

from msgspec.structs import replace

from companion.games.mia_london.case import PILES
from companion.games.mia_london.events import AskAbout, Card
from companion.games.mia_london.pictures import ACCESSORIES
from companion.table.events import Ask, Event, Score
from companion.table.pictures import CREAM, DUSK, LID, NIGHT, Display, Pen, row


class CaseDisplay(Display, frozen=True):
    """The latest card in a deal, and otherwise the accessory that is asked about."""

    accessory: str | None = None
    card: Card | None = None

    def follow(self, event: Event) -> Self:
        match event:
            case Card():
                return replace(self, card=event, accessory=event.accessory)
            case AskAbout():
                return replace(self, card=None, accessory=event.accessory)
            case Ask() | Score():
                return replace(self, card=None, accessory=None)
        return self

    def draw(self, pen: Pen) -> None:
        if self.card:
            _deal(pen, self.card)
        elif self.accessory:
            _accessories(pen, self.accessory)
        else:
            super().draw(pen)


def _accessories(pen: Pen, at_hand: str) -> None:
    """All four in the booklet's order, with one of them lit."""
    for (name, draw), x in zip(ACCESSORIES.items(), row(len(ACCESSORIES), 190), strict=True):
        if name == at_hand:
            pen.disc(CREAM, x, 100, 88)
            draw(pen.at(x, 100, 136), NIGHT)
        else:
            draw(pen.at(x, 100, 96), LID)


def _deal(pen: Pen, card: Card) -> None:
    for pile, x in enumerate(row(1 if card.face else PILES[card.accessory], 140), start=1):
        if card.face or pile == card.pile:
            pen.box(CREAM, x - 58, 13, 116, 150, corner=14)
            ACCESSORIES[card.accessory](pen.at(x, 54, 72), NIGHT)
            if card.face:
                pen.disc(NIGHT, x, 122, 35)  # or the white one would not show
                pen.token(card.face, x, 122, 31)
            else:
                pen.text(NIGHT, str(pile), x, 124, 80)
        else:
            pen.box(LID, x - 58, 13, 116, 150, corner=14, rim=4)
    for x in row(card.number, 22):
        pen.disc(DUSK, x, 184, 6)
