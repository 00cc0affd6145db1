"""What the host needs to know about a game. docs/add-a-game.md is the tutorial."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

import msgspec

from companion.games import thief
from companion.games.casebook import Casebook, Surprises
from companion.games.facts import Frozen, chance, require
from companion.games.lineup import Flag, Lineup, Seating
from companion.table.buttons import COLOURS, Button
from companion.table.course import Course, Rule, Step
from companion.table.line import Line
from companion.table.pictures import Display, Picture
from companion.table.table import Table

__all__ = [
    "AnyGame",
    "Course",
    "Flag",
    "Frozen",
    "Game",
    "GameSettings",
    "Lineup",
    "Options",
    "Outcome",
    "Progress",
    "Rule",
    "Seating",
    "Step",
    "chance",
    "on_colours",
    "require",
]

State = TypeVar("State")
T = TypeVar("T")
# A change of pace that is worth offering. "ready" goes no faster than the rulebook.
Advice = Literal["slower", "ready", "faster"]
Migration = Callable[[dict[str, Any]], dict[str, Any]]


class GameSettings(msgspec.Struct, frozen=True):
    """A game's own table in the settings file. Fields are annotated as in settings/schema.py."""

    def own_words(self) -> Iterable[str]:
        """The owner's words that the game may speak, to be synthesised ahead."""
        return ()


class Progress(Frozen, frozen=True):
    """What a game remembers from one evening to the next. Every field needs a default.

    Whatever is kept under a colour or a `team_of` key belongs to the children who sat there, and
    comes back under the colours that they have in a later game.
    """

    def after(self, state: Any) -> Self:  # noqa: ANN401
        """With a game whose result is decided."""
        return self

    def describe(self) -> list[str]:
        """For `companion records`."""
        return []

    def ranks(self) -> dict[Button, int]:
        """For the parents' page. The game's `rank` slot has their names, from 0."""
        return {}

    def faults(self) -> list[str]:
        """Any impossible numbers. The game must still play with them."""
        return []


Settings = TypeVar("Settings", bound=GameSettings)
Kept = TypeVar("Kept", bound=Progress)


class Options(NamedTuple, Generic[Settings, Kept]):
    """What a new game is told. It keeps what it uses, so that a resumed game stays the same."""

    seed: int
    rematch: bool = False
    settings: Settings = None  # type: ignore[assignment]  # the host always gives both
    progress: Kept = None  # type: ignore[assignment]
    surprises: Surprises = Surprises()
    first_case: bool = False  # the players have asked to be taught


class Outcome(NamedTuple):
    """How a game ended."""

    winners: tuple[Button, ...]
    scores: dict[Button, int] | None = None
    advice: Advice | None = None
    caught: bool | None = None  # which ending a chapter has, if not "caught when somebody wins"
    pace: float | None = None  # the seconds a card that it used, unless somebody had chosen a pace
    learned: bool = True  # False for a first case that was too short to count, and is offered again

    def losers(self, players: Iterable[Button]) -> list[Button]:
        """Those who were beaten by another player."""
        return [player for player in players if self.winners and player not in self.winners]


class Game(NamedTuple, Generic[State, Settings, Kept]):
    """One game's description. The fields with defaults are for what a game may add."""

    id: str
    script: str  # its table of lines, which has `offer` and `modes` for the lobby
    modes: tuple[str, ...]  # the default first; offered on red, yellow, green and blue
    fewest_players: int
    state: type[State]
    start: Callable[[Lineup, Options[Settings, Kept]], State]
    play: Callable[[State, Table], State]  # one scene
    outcome: Callable[[State], Outcome | None]  # None until the game is over
    where: Callable[[State], Line | Sequence[Line]] = lambda _state: ()  # where play stands
    rule: Callable[[State], Sequence[Line]] = lambda _state: ()  # help that is no rule of `course`
    # What take-back says on returning to this state; None if its scene decides nothing.
    decision: Callable[[State], Line | None] = lambda _state: None
    # True once a secret is out: there is no going back from a sealed state to one that is not.
    sealed: Callable[[State], bool] = lambda _state: False
    # (state to go on from, latest state), after a take-back or a restart.
    pick_up: Callable[[State, State], State] = lambda state, _latest: state
    # The result while only its telling is left, so that leaving then does not lose it.
    decided: Callable[[State], Outcome | None] = lambda _state: None
    # False until the first card or roll: until then, the players may be changed.
    begun: Callable[[State], bool] = lambda _state: True
    # The pause menu's offer of a take-back to this state, if it has words of its own.
    take_back_offer: Callable[[State], Line | None] = lambda _state: None
    rarer_modes: Sequence[Line] = ()  # said a moment after `modes`, which names three at most
    pictures: Mapping[str, Picture] = {}  # for the lobby: "" for the game, and one for each mode
    has_thief: bool = False  # short for `seating=thief.seating(script)`
    seating: Seating = Seating()
    settings: tuple[str, type[Settings]] | None = None  # its table's name and type
    progress: type[Kept] = Progress  # type: ignore[assignment]
    course: Course[State] = Course()
    casebook: Casebook | None = None
    display: Display = Display()
    # By the version of the saved file that each one upgrades from.
    state_migrations: Mapping[int, Migration] = {}
    progress_migrations: Mapping[int, Migration] = {}
    old_roles: Mapping[str, Sequence[str]] = {}  # of format version 2, with the lines they taught
    modes_alone: Sequence[Line] = ()  # for one player, in place of `modes` and `rarer_modes`
    # Asks what it must when the lobby resumes it after switching on. None starts the game afresh.
    resume: Callable[[State, Table], State | None] = lambda state, _table: state

    @property
    def seats(self) -> Seating:
        return thief.seating(self.script) if self.has_thief else self.seating


AnyGame = Game[Any, Any, Any]


def on_colours(choices: Sequence[T], what: str) -> dict[Button, T]:
    """Red, yellow, green and blue each stand for one choice, and there are no more buttons."""
    if len(choices) > len(COLOURS):
        raise ValueError(f"the lobby can offer {len(COLOURS)} {what}, not {len(choices)}")
    return dict(zip(COLOURS, choices, strict=False))
