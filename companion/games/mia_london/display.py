"""What the window shows of a case: the accessory at hand, and each card on its pile."""

import math
from typing import Self

from msgspec.structs import replace

from companion.games.mia_london.case import PILES
from companion.games.mia_london.events import AskAbout, Card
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
            _ACCESSORIES[self.accessory](centred(pen), CREAM)
        else:
            lens(centred(pen))


def _deal(pen: Pen, card: Card) -> None:
    for pile, x in enumerate(row(1 if card.face else PILES[card.accessory], 140), start=1):
        if card.face or pile == card.pile:
            pen.box(CREAM, x - 58, 13, 116, 150, corner=14)
            _ACCESSORIES[card.accessory](pen.at(x, 54, 72), NIGHT)
            if card.face:
                pen.token(card.face, x, 124, 31)
            else:
                pen.text(NIGHT, str(pile), x, 124, 80)
        else:
            pen.box(PANEL, x - 58, 13, 116, 150, corner=14, rim=4)
    for x in row(card.number, 22):
        pen.disc(DUSK, x, 184, 6)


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


_ACCESSORIES = {"hat": _hat, "glasses": _glasses, "moustache": _moustache, "bowtie": _bowtie}
