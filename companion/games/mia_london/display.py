"""What the window shows of a case: the accessory at hand, and each card on its pile."""

from typing import Self

from msgspec.structs import replace

from companion.games.mia_london.case import PILES
from companion.games.mia_london.events import AskAbout, Card
from companion.games.mia_london.pictures import ACCESSORIES
from companion.table.events import Ask, Event, Score
from companion.table.pictures import CREAM, DUSK, NIGHT, PANEL, Display, Pen, centred, lens, row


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
            ACCESSORIES[self.accessory](centred(pen), CREAM)
        else:
            lens(centred(pen))


def _deal(pen: Pen, card: Card) -> None:
    for pile, x in enumerate(row(1 if card.face else PILES[card.accessory], 140), start=1):
        if card.face or pile == card.pile:
            pen.box(CREAM, x - 58, 13, 116, 150, corner=14)
            ACCESSORIES[card.accessory](pen.at(x, 54, 72), NIGHT)
            if card.face:
                pen.token(card.face, x, 124, 31)
            else:
                pen.text(NIGHT, str(pile), x, 124, 80)
        else:
            pen.box(PANEL, x - 58, 13, 116, 150, corner=14, rim=4)
    for x in row(card.number, 22):
        pen.disc(DUSK, x, 184, 6)
