"""What the host needs to know about a game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Generic, Literal, NamedTuple, TypeVar

import msgspec

from companion.table.buttons import COLOURS, Button, in_order
from companion.table.line import Line
from companion.table.table import Table

State = TypeVar("State")


class Frozen(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Data that is saved. New fields need defaults."""


class Lineup(Frozen, frozen=True):
    game: str
    mode: str
    players: tuple[Button, ...]
    thief: Button | None = None
    head: Button | None = None  # the youngest detective, who leads first unless made the thief

    def __post_init__(self) -> None:
        require(self.players == in_order(set(self.players) & set(COLOURS)), "players are colours")
        require(len(self.players) > 0, "somebody plays")
        require({self.thief, self.head} <= {None, *self.players}, "thief and head are players")


class Options(NamedTuple):
    """What a new game is told. It keeps what it uses, so that a resumed game stays the same."""

    seed: int
    rematch: bool = False
    die: tuple[int, ...] = (1, 1, 2, 2, 3, 3)
    card_names: Mapping[str, tuple[str, ...]] = {}
    rung: int = 0


class Outcome(NamedTuple):
    winners: tuple[Button, ...]
    scores: dict[Button, int] | None = None
    advice: Literal["faster", "slower"] | None = None  # a pace worth offering
    rung: int | None = None  # where these players' career now stands


class Game(NamedTuple, Generic[State]):
    id: str
    script: str  # its table in the line files, which has `offer` and `modes` for the lobby
    modes: tuple[str, ...]  # the default first; offered on red, yellow, green and blue
    fewest_players: int
    has_thief: bool
    state: type[State]
    start: Callable[[Lineup, Options], State]
    play: Callable[[State, Table], State]  # one scene
    outcome: Callable[[State], Outcome | None]  # None until the game is over
    where: Callable[[State], Line]  # where play stands
    rule: Callable[[State], Sequence[Line]]  # the rule at hand
    # What take-back says on returning to this state; None if its scene decides nothing.
    decision: Callable[[State], Line | None]
    # True once a secret is out: there is no going back from a sealed state to one that is not.
    sealed: Callable[[State], bool]
    # (state to go on from, latest state), after a take-back or a restart.
    pick_up: Callable[[State, State], State] = lambda state, _latest: state


def chance(seed: int, purpose: str, turn: object) -> Random:
    """The same question always gets the same answer, so no pause or power cut changes a roll."""
    return Random(f"{seed}:{purpose}:{turn}")


def require(holds: bool, fact: str) -> None:
    """Refuse impossible data, so that a damaged save is caught on opening and not in a scene."""
    if not holds:
        raise ValueError(f"it must hold that {fact}")
