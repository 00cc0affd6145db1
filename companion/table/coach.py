"""Teaching while the game is played. A game declares a `Course`, and one `Coach` gives it.

The coach counts how often each colour has heard each line to its end, and a line is known at
ENOUGH. It adds at most one rule to a prompt: the first in the declared order that belongs to that
prompt, is due, and is not known by someone who is asked. Everyone with the rule's role hears it,
so it is not said again for the next child. A rule that no act can show to be learned is known
after one hearing. Any other comes back, shorter, until its act is done or it is known by hearing.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from companion.table.buttons import Button
from companion.table.events import Ask
from companion.table.line import Line

ENOUGH = 3
_PROMPTS_BEFORE_A_REPEAT = 8  # about a round, so that a rule is not used up before its moment

State = TypeVar("State")
Heard = dict[Button, dict[str, int]]  # for each colour, how often it has heard each line


class Rule(NamedTuple, Generic[State]):
    """One thing to learn. Its `id` is that of its line."""

    id: str
    at: Collection[str]  # the ids of the prompts that it may join
    role: Callable[[State], Collection[Button]] | None = None  # who needs it, if not everyone
    due: Callable[[State], object] = lambda _state: True
    short: str | None = None  # the line for a repeat, and for a newcomer among those who know it
    learned_by: Callable[[State], bool] | None = None  # true of the state that its act leads to
    in_rulebook: bool = True  # so a family that knows the game is spared it
    how: str | None = None  # what to do about it now: it ends the prompt, and alone is the repeat


class Step(NamedTuple, Generic[State]):
    """One thing to do with the hands, in a prompt of its own, before a scene."""

    id: str
    due: Callable[[State], object]
    ask: str = "setup"
    also: Sequence[str] = ()  # rules and set-up steps that doing it teaches too
    way_round: tuple[str, str] | None = None  # a line that offers a mode on blue, and that mode
    each: Callable[[State], object] | None = None  # it is asked again whenever this changes

    def occasion(self, state: State) -> str:
        return f"{self.id}:{self.each(state)}" if self.each else self.id


class Course(NamedTuple, Generic[State]):
    """All that a game teaches."""

    rules: Sequence[Rule[State]] = ()
    steps: Sequence[Step[State]] = ()  # each is asked once, of a table that has never done it
    set_up: Sequence[str] = ()  # the lines that a family that knows the game is spared
    slots: Callable[[State], Mapping[str, Any]] = lambda _state: {}  # for all of those lines
    # The lines that a newcomer at that colour needs now, if the others know the game.
    essentials: Callable[[State, Button], Sequence[str]] = lambda _state, _player: ()

    def known_from_the_rulebook(self) -> dict[str, int]:
        rules = (rule.id for rule in self.rules if rule.in_rulebook)
        return dict.fromkeys((*self.set_up, *rules), ENOUGH)


class Coach:
    """The teaching of one game."""

    def __init__(
        self,
        course: Course[Any] = Course(),  # noqa: B008
        players: Collection[Button] = (),
        *,
        before: Heard | None = None,
        heard: Heard | None = None,
        tips: bool | None = None,
    ) -> None:
        self.heard = merged(heard or {})  # in this game
        self.tips = tips  # chosen in the menu: every lesson, or none
        self.players = players
        self.prompts = 0  # answered so far
        self._course = course
        self._before = before or {}
        self._state: Any = None
        self._rests_until: dict[str, int] = {}

    def follow(self, state: object) -> None:
        self._state = state
        for rule in self._course.rules:
            if rule.learned_by and rule.learned_by(state):
                self.learn(rule.id, [p for p in self._role(rule) if self._times(p, rule.id)])

    def line(self, line_id: str) -> Line:
        return Line(line_id, **self._course.slots(self._state))

    def rules_at(self, ask_id: str) -> list[Rule[Any]]:
        return [rule for rule in self._course.rules if ask_id in rule.at and rule.due(self._state)]

    def essentials(self, newcomers: Collection[Button]) -> dict[str, list[Button]]:
        """Each line that some of them need now and do not know, with those who need it."""
        needed: dict[str, list[Button]] = {}
        for player in newcomers:
            for line_id in self._course.essentials(self._state, player):
                if self.is_new(line_id, [player]):
                    needed.setdefault(line_id, []).append(player)
        return needed

    def briefed(self, line_id: str, newcomers: Collection[Button]) -> None:
        """They have heard that line to its end, and so has everyone else whose rule it is."""
        roles = (self._role(rule) for rule in self._course.rules if rule.id == line_id)
        self.learn(line_id, [*newcomers, *next(roles, ())])

    def lesson(self, ask: Ask) -> Rule[Any] | None:
        for rule in self.rules_at(ask.id):
            role, rested = self._role(rule), self.prompts >= self._rests_until.get(rule.id, 0)
            asked = [ask.player] if ask.player and ask.player in role else role
            if rested and any(self.is_new(rule.id, [player]) for player in asked):
                return rule
        return None

    def wording(self, rule: Rule[Any]) -> tuple[list[Line], list[Line]]:
        """What is said before the question, and what after it."""
        familiar = any(self._times(player, rule.id) for player in self.players)
        first = rule.short if familiar and (rule.short or rule.how) else rule.id
        return [self.line(first)] if first else [], [self.line(rule.how)] if rule.how else []

    def taught(self, rule: Rule[Any]) -> None:
        self._rests_until[rule.id] = self.prompts + _PROMPTS_BEFORE_A_REPEAT
        for player in self._role(rule):
            times = self._times(player, rule.id) + 1 if rule.learned_by else ENOUGH
            self.heard.setdefault(player, {})[rule.id] = min(times, ENOUGH)

    def is_new(self, line_id: str, players: Collection[Button] = ()) -> bool:
        """Whether it is to be taught because none of them, or of the whole table, knows it."""
        times = (self._times(player, line_id) for player in players or self.players)
        return self.tips is not False and max(times, default=0) < ENOUGH

    def is_first_game_with(self, line_id: str, players: Collection[Button] = ()) -> bool:
        """Whether any of them had yet to learn it when this game began."""
        before = (self._before.get(p, {}).get(line_id, 0) for p in players or self.players)
        return min(before, default=0) < ENOUGH if self.tips is None else self.tips

    def learn(self, line_id: str, players: Collection[Button] | None = None) -> None:
        for player in self.players if players is None else players:
            self.heard.setdefault(player, {})[line_id] = ENOUGH

    def _role(self, rule: Rule[Any]) -> Collection[Button]:
        return rule.role(self._state) if rule.role else self.players

    def _times(self, player: Button, line_id: str) -> int:
        before = {} if self.tips else self._before.get(player, {})
        return max(before.get(line_id, 0), self.heard.get(player, {}).get(line_id, 0))


def merged(*counts: Heard) -> Heard:
    """A new copy, with the highest of each count."""
    whole: Heard = {}
    for player, lines in (item for each in counts for item in each.items()):
        known = whole.setdefault(player, {})
        known.update({line: max(times, known.get(line, 0)) for line, times in lines.items()})
    return whole
