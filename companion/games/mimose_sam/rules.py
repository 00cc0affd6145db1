"""The facts of a chase, and what follows from them."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from companion.games.game import Frozen, Lineup, Options, Outcome, chance, require
from companion.table.buttons import COLOURS, Button, in_order, next_clockwise

DICE = 3


class Mode(StrEnum):
    BOX_DICE = "box-dice"
    REAL_DICE = "real-dice"


class Phase(StrEnum):
    STORY = auto()
    SETUP = auto()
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
    FINALE = auto()
    OVER = auto()


class Ending(StrEnum):
    CAUGHT = auto()
    FOOLED = auto()
    FEAST = auto()


class Pawn(NamedTuple):
    player: Button
    number: int = 1


class Chase(Frozen, frozen=True):
    seed: int
    mode: Mode
    die: Annotated[tuple[int, ...], Meta(min_length=1)]
    thief: Button
    detectives: tuple[Button, ...]  # clockwise from the Head Detective
    rematch: bool = False
    phase: Phase = Phase.STORY
    turn: Annotated[int, Meta(ge=0)] = 0  # even for the thief, odd for the detectives
    takers: tuple[int, ...] = ()  # for each die given out, largest first, its place in `pawns`
    moved: int = 0  # how many pawns have finished this turn
    interrupted: bool = False  # the move at hand goes on after a question
    ending: Ending | None = None

    def __post_init__(self) -> None:
        seats = (self.thief, *self.detectives)
        require(len(seats) == len(set(seats) & set(COLOURS)) > 1, "each player has a colour")
        places = range(len(self.pawns))
        require(all(n in places for n in (self.moved, *self.takers)), "only pawns in play move")
        require(len(self.takers) <= DICE - (self.phase is Phase.SHARE), "there are three dice")
        over = self.phase in (Phase.FINALE, Phase.OVER)
        require(over == (self.ending is not None), "only a finished game has an ending")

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
        return tuple(sorted((rolling.choice(self.die) for _ in range(DICE)), reverse=True))

    @property
    def spaces(self) -> int | None:
        """How far the mover may go; None when the players roll real dice."""
        if self.mode is Mode.REAL_DICE:
            return None
        if self.thiefs_turn:
            return sum(self.dice)
        shares = zip(self.dice, self.takers, strict=False)
        return sum(die for die, taker in shares if taker == self.moved)


def start_chase(lineup: Lineup, options: Options) -> Chase:
    thief = lineup.thief or lineup.players[0]
    detectives = [player for player in lineup.players if player is not thief]
    head = lineup.head if lineup.head in detectives else next_clockwise(thief, detectives)
    first = detectives.index(head)
    from_head = (*detectives[first:], *detectives[:first])
    return Chase(options.seed, Mode(lineup.mode), options.die, thief, from_head, options.rematch)


def legal_takers(pawns: int, takers: Sequence[int]) -> list[int]:
    """The pawns that may take the next die and still leave one for every pawn."""
    without = [pawn for pawn in range(pawns) if pawn not in takers]
    return without if len(without) == DICE - len(takers) else list(range(pawns))


def forced_takers(pawns: int, takers: Sequence[int], dice: Sequence[int]) -> list[int]:
    """Who takes each remaining die when no choice could change a move; otherwise nobody."""
    left = dice[len(takers) :]
    without = [pawn for pawn in range(pawns) if pawn not in takers]
    return without if len(without) == len(left) and len(set(left)) == 1 else []


def begin_turn(chase: Chase) -> Chase:
    return replace(chase, phase=Phase.ROLL if chase.mode is Mode.BOX_DICE else Phase.STEP_UP)


def end_move(chase: Chase) -> Chase:
    chase = replace(chase, interrupted=False)
    if chase.moved + 1 < len(chase.pawns):
        return replace(chase, phase=Phase.STEP_UP, moved=chase.moved + 1)
    head, *others = chase.detectives
    detectives = chase.detectives if chase.thiefs_turn else (*others, head)
    return begin_turn(
        replace(chase, turn=chase.turn + 1, detectives=detectives, takers=(), moved=0)
    )


def outcome(chase: Chase) -> Outcome | None:
    if chase.phase is not Phase.OVER:
        return None
    winners = chase.detectives if chase.ending is Ending.CAUGHT else (chase.thief,)
    return Outcome(in_order(winners))


def sealed(chase: Chase) -> bool:
    """The thief's token has been shown."""
    return chase.phase is Phase.VERDICT or chase.ending in (Ending.CAUGHT, Ending.FOOLED)
