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
RIPE_TO_WIN = 4
# The box's roll as the thief, at each level: how many dice, and a bonus.
_SPEEDS = ((1, 1), (2, 0), (2, 1), (3, 0), (3, 1), (3, 2))
TOP_LEVEL = len(_SPEEDS)
EXTRA_SPACES: dict[str | None, int] = {"rain": -1, "skates": 2}
_Count = Annotated[int, Meta(ge=0, le=SUSPECTS)]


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
    SORT = auto()
    ANSWER = auto()
    COUNT = auto()
    POINT = auto()
    FINALE = auto()
    OVER = auto()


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
    # The rest is for the box as the thief. It then sits at the colour `thief`.
    level: Annotated[int, Meta(ge=1, le=TOP_LEVEL)] | None = None
    standing: Standing | None = None  # None if the level was given for this game alone
    ripe: Annotated[int, Meta(ge=0, le=RIPE_TO_WIN)] = 0
    found: Fruit | None = None  # the latest fruit of this move
    picked: int = 0  # the fruits of this move
    fruits: int = 0  # and of the whole game, ripe or rotten
    questions: int = 0
    having: _Count = 0  # the count at hand
    lacking: _Count = 0

    def __post_init__(self) -> None:
        seats = (self.thief, *self.detectives)
        require(len(seats) == len(set(seats) & set(COLOURS)) > 1, "each player has a colour")
        places = range(len(self.pawns))
        require(all(n in places for n in (self.moved, *self.takers)), "only pawns in play move")
        require(len(self.takers) <= DICE - (self.phase is Phase.SHARE), "there are three dice")
        over = self.phase in (Phase.FINALE, Phase.OVER)
        require(over == (self.ending is not None), "only a finished game has an ending")
        counted = self.phase in (Phase.ANSWER, Phase.POINT)
        require(not counted or self.having + self.lacking > 0, "somebody is suspected")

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
    def players(self) -> tuple[Button, ...]:
        return self.detectives if self.level else (self.thief, *self.detectives)

    @property
    def side(self) -> tuple[Button, ...]:
        """The players who move the pawns in this turn."""
        return (self.thief,) if self.thiefs_turn and not self.level else self.detectives

    @property
    def roller(self) -> Button:
        return self.thief if self.thiefs_turn else self.detectives[0]

    @property
    def pawns(self) -> tuple[Pawn, ...]:
        """Those that move this turn, in order."""
        if self.thiefs_turn:
            return (Pawn(self.thief),)
        if self.lone_detective:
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
        return tuple(sorted((rolling.choice(self.die) for _ in range(count)), reverse=True))

    @property
    def spaces(self) -> int | None:
        """How far the mover may go; None when the players roll real dice."""
        if self.level and self.thiefs_turn:
            rolled = sum(self.dice) + _SPEEDS[self.level - 1][1]
        elif self.mode is Mode.REAL_DICE:
            return None
        elif self.thiefs_turn:
            rolled = sum(self.dice)
        else:
            shares = zip(self.dice, self.takers, strict=False)
            rolled = sum(die for die, taker in shares if taker == self.moved)
        return max(rolled + EXTRA_SPACES.get(self.surprise, 0), 1)
