"""The facts of a case, as they are saved."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta

from companion.games.casebook import Surprises
from companion.games.game import Frozen, require
from companion.games.mia_london import career
from companion.games.staircase import Standing
from companion.table.buttons import COLOURS, FIVE, Button, in_order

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
    SURPRISE = auto()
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
    sorted_to: Literal[5, 7, 9] | None = None  # so many cards, if it is fetched only for its deal

    @property
    def cards(self) -> int:
        """How many real cards its deal has."""
        return self.sorted_to or FULL_DEAL


class Group(Frozen, frozen=True):
    """The players who share their deals. That is all of them, but in a career of unequal ranks."""

    players: Annotated[tuple[Button, ...], Meta(min_length=1)]
    clues: Annotated[tuple[Clue, ...], Meta(min_length=4, max_length=4)]
    rung: Annotated[int, Meta(ge=0, le=career.TOP)] | None = None

    @property
    def faces(self) -> tuple[Button, ...]:
        return faces_at(self.rung)


class Case(Frozen, frozen=True):
    """One game of Mia London."""

    seed: int
    mode: Mode
    groups: Annotated[tuple[Group, ...], Meta(min_length=1)]
    rematch: bool = False
    first_case: bool = False
    games_since_first: int | None = None  # of the newest player, if she began with a first case
    target: Standing | None = None  # when playing together, the right answers needed
    team_career: bool = False  # from format version 1: the players move on their average
    phase: Phase = Phase.STORY
    step: Annotated[int, Meta(ge=0, le=3)] = 0  # the accessory at hand
    turn: Annotated[int, Meta(ge=0)] = 0  # the group at hand
    surprises: Surprises = Surprises()
    surprise: str | None = None  # in force for this accessory

    def __post_init__(self) -> None:
        require(set(self.players) <= set(COLOURS), "players are colours")
        require(self.turn < len(self.groups), "the group at hand exists")
        require(self.phase is not Phase.ANSWER or bool(self.to_answer), "someone is to answer")
        for group in self.groups:
            for clue in group.clues:
                require(
                    not self.by_ear or clue.boxed in group.faces, "the box has hidden its cards"
                )
                require(len(clue.names) in (0, len(FIVE)), "all five cards are named, or none")

    @property
    def players(self) -> tuple[Button, ...]:
        return in_order(player for group in self.groups for player in group.players)

    @property
    def accessory(self) -> str:
        return ACCESSORIES[self.step]

    @property
    def group(self) -> Group:
        return self.groups[self.turn]

    @property
    def clue(self) -> Clue:
        return self.group.clues[self.step]

    @property
    def by_ear(self) -> bool:
        return self.mode in (Mode.BY_EAR, Mode.CAREER)

    @property
    def checks_each_deck(self) -> bool:
        """Whether this is a first case with real cards, whose hidden cards are shown at once."""
        return self.first_case and not self.by_ear

    @property
    def is_second_game(self) -> bool:
        return self.games_since_first == 0 and not self.first_case

    @property
    def alone(self) -> bool:
        return len(self.players) == 1

    @property
    def deals_apart(self) -> bool:
        return len(self.groups) > 1

    @property
    def to_answer(self) -> list[Button]:
        """Those yet to key an answer, in turn. The first to answer rotates."""
        players = self.group.players
        first = self.step % len(players)
        return [p for p in players[first:] + players[:first] if p not in self.clue.answers]


def faces_at(rung: int | None) -> tuple[Button, ...]:
    cards = FULL_DEAL if rung is None else career.LADDER[rung].cards
    return FIVE[: (cards + 1) // 2]
