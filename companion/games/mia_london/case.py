"""The facts of a case, as they are saved."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta

from companion.games.game import Frozen, require
from companion.games.mia_london import career
from companion.table.buttons import COLOURS, FIVE, Button

ACCESSORIES = ("hat", "glasses", "moustache", "bowtie")  # top to bottom in the booklet
PILES = dict(zip(ACCESSORIES, (4, 3, 2, 1), strict=True))
FULL_DEAL = 9


class Mode(StrEnum):
    """The ways to play."""

    BOOKLET = "booklet"
    BUTTONS = "buttons"
    BY_EAR = "by-ear"
    CAREER = "career"


class Phase(StrEnum):
    """Which scene comes next."""

    STORY = auto()
    SETUP = auto()
    READY = auto()
    DEAL = auto()
    LOCK = auto()
    ANSWER = auto()
    OPEN = auto()
    CLAIM = auto()
    KEY_IN = auto()
    UNMASK = auto()
    FINALE = auto()
    OVER = auto()


class Clue(Frozen, frozen=True):
    """All that is known about one accessory."""

    deals: int = 0  # how often its deal has been started
    boxed: Button | None = None
    answers: dict[Button, Button | None] = {}  # None for an answer that came too late
    right: tuple[Button, ...] = ()
    names: tuple[str, ...] = ()  # the owner's names for its five cards


class Case(Frozen, frozen=True):
    """One game of Mia London."""

    seed: int
    mode: Mode
    players: Annotated[tuple[Button, ...], Meta(min_length=1)]
    clues: Annotated[tuple[Clue, ...], Meta(min_length=4, max_length=4)]
    rematch: bool = False
    rung: Annotated[int, Meta(ge=0, le=career.TOP)] | None = None
    phase: Phase = Phase.STORY
    step: Annotated[int, Meta(ge=0, le=3)] = 0  # the accessory at hand

    def __post_init__(self) -> None:
        require(set(self.players) <= set(COLOURS), "players are colours")
        require(self.phase is not Phase.ANSWER or bool(self.to_answer), "someone is to answer")
        for clue in self.clues:
            require(not self.by_ear or clue.boxed in self.faces, "the box has hidden its cards")
            require(len(clue.names) in (0, len(FIVE)), "all five cards are named, or none")

    @property
    def accessory(self) -> str:
        return ACCESSORIES[self.step]

    @property
    def clue(self) -> Clue:
        return self.clues[self.step]

    @property
    def by_ear(self) -> bool:
        return self.mode in (Mode.BY_EAR, Mode.CAREER)

    @property
    def alone(self) -> bool:
        return len(self.players) == 1

    @property
    def cards(self) -> int:
        return cards_at(self.rung)

    @property
    def faces(self) -> tuple[Button, ...]:
        return faces_at(self.rung)

    @property
    def to_answer(self) -> list[Button]:
        """Those yet to key an answer, in turn. The first to answer rotates."""
        first = self.step % len(self.players)
        turns = self.players[first:] + self.players[:first]
        return [player for player in turns if player not in self.clue.answers]


def faces_at(rung: int | None) -> tuple[Button, ...]:
    return FIVE[: (cards_at(rung) + 1) // 2]


def cards_at(rung: int | None) -> int:
    return FULL_DEAL if rung is None else career.LADDER[rung].cards
