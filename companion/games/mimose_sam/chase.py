"""The facts of a chase, as they are saved."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta

from companion.games.casebook import Surprises
from companion.games.game import Frozen, chance, require
from companion.games.staircase import Standing
from companion.table.buttons import COLOURS, Button

DICE = 3
SUSPECTS = 16
FRUITS = 12
RIPE_TO_WIN = 4
# The box's roll as the thief, at each level: how many dice, and a bonus.
_SPEEDS = ((1, 1), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2))
TOP_LEVEL = len(_SPEEDS)
EXTRA_SPACES: dict[str | None, int] = {"rain": -1, "skates": 2}


class Mode(StrEnum):
    """The ways to play."""

    BOX_DICE = "box-dice"
    REAL_DICE = "real-dice"


class Phase(StrEnum):
    """Which scene comes next."""

    STORY = auto()
    SETUP = auto()
    SURPRISE = auto()
    ROLL = auto()
    ROLLED = auto()
    SHARE = auto()
    STEP_UP = auto()
    MOVE = auto()
    CLUE = auto()
    FRUITS = auto()
    ACCUSE = auto()
    NAME = auto()
    VERDICT = auto()
    SNEAK = auto()
    HOME = auto()
    SPLIT = auto()
    ANSWER = auto()
    COUNT = auto()
    POINT = auto()
    FINALE = auto()
    OVER = auto()
    # Only in a first case:
    CARRY = auto()
    TASTE = auto()
    HOP = auto()
    ARRIVE = auto()
    SEARCH = auto()
    ONE_LEFT = auto()


class Goal(StrEnum):
    """Where a detective is sent in a first case."""

    HOUSE = auto()
    GLASS = auto()
    CENTRE = auto()


class Ending(StrEnum):
    """How a chase ended."""

    CAUGHT = auto()
    FOOLED = auto()
    FEAST = auto()


class Fruit(StrEnum):
    """What the box finds."""

    RIPE = auto()
    ROTTEN = auto()


class Pawn(NamedTuple):
    """A player's pawn; a lone detective has two."""

    player: Button
    number: int = 1


class Chase(Frozen, frozen=True):
    """One game of Mimose & Sam."""

    seed: int
    mode: Mode
    die: Annotated[tuple[int, ...], Meta(min_length=1)]
    thief: Button
    detectives: tuple[Button, ...]  # clockwise from the Head Detective
    rematch: bool = False
    first_case: bool = False
    phase: Phase = Phase.STORY
    turn: Annotated[int, Meta(ge=0)] = 0  # even for the thief, odd for the detectives
    takers: tuple[int, ...] = ()  # for each die given out, largest first, its place in `pawns`
    moved: int = 0  # how many pawns have finished this turn
    interrupted: bool = False  # the move at hand goes on after a question
    ending: Ending | None = None
    surprises: Surprises = Surprises()
    surprise: str | None = None  # in force for this round
    surprise_delay: int = 0  # the rounds that the witness has waited for an empty magnifying glass
    # The rest is for the box as the thief. It then sits at the colour `thief`.
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] | None = None
    standing: Standing | None = None  # None if the level was given for this game alone
    ripe: Annotated[int, Meta(ge=0, le=RIPE_TO_WIN)] = 0
    found: Fruit | None = None  # the latest fruit of this move
    picked: int = 0  # the fruits of this move
    fruits: int = 0  # and of the whole game, ripe or rotten
    questions: int = 0
    suspects: Annotated[int, Meta(ge=0, le=SUSPECTS)] = 0  # the faces left, once they are counted
    carrier: Button | None = None  # a fourth child in a first case, who has the thief's figure

    def __post_init__(self) -> None:
        seats = (self.thief, *self.detectives)
        require(len(seats) == len(set(seats) & set(COLOURS)) > 1, "each player has a colour")
        places = range(len(self.pawns))
        require(all(n in places for n in (self.moved, *self.takers)), "only pawns in play move")
        require(len(self.takers) <= DICE - (self.phase is Phase.SHARE), "there are three dice")
        over = self.phase in (Phase.FINALE, Phase.OVER)
        require(over == (self.ending is not None), "only a finished game has an ending")
        require(self.phase is not Phase.POINT or self.suspects > 0, "somebody is suspected")
        require(not self.first_case or bool(self.level), "a first case is against the box")

    @property
    def boxs_turn(self) -> bool:
        return bool(self.level) and self.thiefs_turn

    @property
    def tension(self) -> int:
        """From 0 to 2, as either side nears its goal."""
        return min(max(self.ripe - 1, self.questions - 1, 0), 2)

    @property
    def thiefs_turn(self) -> bool:
        return self.turn % 2 == 0

    @property
    def round(self) -> int:
        return self.turn // 2 + 1

    @property
    def lone_detective(self) -> bool:
        return len(self.detectives) == 1

    @property
    def roller(self) -> Button:
        return self.thief if self.thiefs_turn else self.detectives[0]

    @property
    def pawns(self) -> tuple[Pawn, ...]:
        """Those that move this turn, in order."""
        if self.thiefs_turn:
            return (Pawn(self.thief),)
        if self.lone_detective and not self.first_case:
            return (Pawn(self.roller, 1), Pawn(self.roller, 2))
        return tuple(Pawn(detective) for detective in self.detectives)

    @property
    def mover(self) -> Pawn:
        return self.pawns[self.moved]

    @property
    def dice(self) -> tuple[int, ...]:
        """This turn's roll, largest first."""
        rolling = chance(self.seed, "roll", self.turn)
        count = _SPEEDS[self.level - 1][0] if self.level and self.thiefs_turn else DICE
        dice = sorted((rolling.choice(self.die) for _ in range(count)), reverse=True)
        return tuple(dice[:2] if self.first_case else dice)

    @property
    def spaces(self) -> int | None:
        """How far the mover may go; None when the players roll real dice."""
        if self.level and self.thiefs_turn:
            rolled = sum(self.dice) + _SPEEDS[self.level - 1][1]
        elif self.mode is Mode.REAL_DICE:
            return None
        elif self.thiefs_turn or self.first_case:  # in which nobody shares out dice
            rolled = sum(self.dice)
        else:
            shares = zip(self.dice, self.takers, strict=False)
            rolled = sum(die for die, taker in shares if taker == self.moved)
        return max(rolled + EXTRA_SPACES.get(self.surprise, 0), 1)

    @property
    def goal(self) -> Goal:
        """From the second round of a first case, each child has houses and glasses in turn."""
        if self.suspects == 1:
            return Goal.CENTRE
        takes_a_glass = self.round % 2 == 0 if self.lone_detective else self.moved == 0
        return Goal.GLASS if self.round > 1 and takes_a_glass else Goal.HOUSE
