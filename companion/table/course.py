"""What a game teaches, as data. coach.py decides when each part is taught."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from companion.table.buttons import Button

State = TypeVar("State")


class Rule(NamedTuple, Generic[State]):
    """One thing to learn, which is said as part of a prompt. Its `id` is that of its line."""

    id: str
    at: Collection[str]  # the ids of the prompts that it may join
    role: Callable[[State], Collection[Button]] | None = None  # who needs it, if not everyone
    due: Callable[[State], object] = lambda _state: True
    short: str | None = None  # the line for a repeat, and for a newcomer among those who know it
    learned_by: Callable[[State], bool] | None = None  # true of the state that its act leads to
    in_rulebook: bool = True  # so a family that knows the game is spared it
    how: str | None = None  # what to do about it now: it ends the prompt, and alone is the repeat


class Step(NamedTuple, Generic[State]):
    """One thing to do with the hands, in a prompt of its own. Its `id` is that of its line."""

    id: str
    due: Callable[[State], object] = lambda _state: True
    ask: str = "setup"
    also: Sequence[str] = ()  # rules and set-up steps that doing it teaches too
    way_round: tuple[str, str] | None = None  # a line that offers a mode on blue, and that mode
    each: Callable[[State], object] | None = None  # it is asked again whenever this changes
    slots: Mapping[str, Any] = {}  # beside those of the course
    players: tuple[Button, ...] = ()  # the newcomers whom it is for, if not the whole table


class Course(NamedTuple, Generic[State]):
    """All that a game teaches."""

    rules: Sequence[Rule[State]] = ()
    steps: Sequence[Step[State]] = ()  # each is asked once, of a table that has never done it
    set_up: Sequence[str] = ()  # the lines that a family that knows the game is spared
    slots: Callable[[State], Mapping[str, Any]] = lambda _state: {}  # for all of those lines
    # The lines that a newcomer at that colour needs now, if the others know the game.
    essentials: Callable[[State, Button], Sequence[str]] = lambda _state, _player: ()
