"""Decides what is taught, to whom and when. No other module does.

The coach counts how often each player has heard each line to its end. At ENOUGH the line is known.

- A rule joins a prompt. It is the first in the course that belongs to that prompt, is due, fits,
  and is not known by someone who is asked. Everyone with the rule's role hears it. It is known
  after one hearing. A rule with `learned_by` comes back, shorter, until the player has used it
  in play or has heard it ENOUGH times.
- A reminder of what to press ends a prompt throughout a player's first game with it.
- A step has a prompt of its own. It is asked in a first case, which is the teaching game, or if
  nobody at the table knows it. A newcomer among players who know the game gets the course's
  essentials as steps.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from companion.table.buttons import Button
from companion.table.course import Course, Rule, Step
from companion.table.events import Ask
from companion.table.line import Line, naming

ENOUGH = 3
_PROMPTS_BEFORE_A_REPEAT = 8  # about a round, so that a player gets a chance to use the rule

Heard = dict[Button, dict[str, int]]  # for each player, how often she has heard each line


class Addition(NamedTuple):
    """What the coach adds to one prompt."""

    rule: Rule[Any] | None
    before: Sequence[Line]  # said before the prompt's own question
    after: Sequence[Line]  # said after it


class Coach:
    """The teaching of one game."""

    def __init__(
        self,
        course: Course[Any] = Course(),  # noqa: B008
        players: Collection[Button] = (),
        *,
        before: Heard | None = None,
        heard: Heard | None = None,
        steps_done: Iterable[str] = (),
        newcomers: Collection[Button] = (),
        first_case: bool = False,
        tips: bool | None = None,
    ) -> None:
        self.heard = merged(heard or {})  # in this game
        self.steps_done = set(steps_done)  # in this game, each by its `_step_key`
        self.tips = tips  # chosen in the menu: every lesson, or none
        self._course = course
        self._players = players
        self._before = before or {}  # what was heard in earlier games
        self._newcomers = newcomers
        self._first_case = first_case
        self._state: Any = None
        self._prompts = 0  # answered so far
        self._rests_until: dict[str, int] = {}
        self._heard_to_the_end: dict[str, bool] = {}  # by line id, for its latest prompt
        self._addressed: tuple[Button, ...] = ()  # the newcomers whom the last step was for

    def follow(self, state: object) -> None:
        """Take note of the game's state before each scene."""
        self._state = state
        for rule in self._course.rules:
            if rule.learned_by and rule.learned_by(state):
                self.learn(rule.id, [p for p in self._role(rule) if self._times(p, rule.id)])

    def addition(
        self, ask: Ask, how: Line | None, fits: Callable[[Addition], bool] = lambda _: False
    ) -> Addition:
        """What to add to this prompt: a rule, and `how`, the line that says what to press.

        A rule is added only if `fits` finds time for it. `how` is added while it is still needed.
        """
        is_needed = how and self.is_first_game_with(how.id, self._asked(ask))
        reminder = Addition(None, [], [how] if how and is_needed else [])
        if not (rule := next(self._unknown_rules(ask), None)):
            return reminder
        familiar = any(self._times(player, rule.id) for player in self._players)
        first = rule.short if familiar and (rule.short or rule.how) else rule.id
        before = [self._line(first)] if first else []
        lesson = Addition(rule, before, [self._line(rule.how)] if rule.how else reminder.after)
        return lesson if fits(lesson) else reminder

    def note_rule(self, addition: Addition, heard: Collection[str]) -> bool:
        """Count the addition's rule if all its lines are among those `heard`. True if they are."""
        rule = addition.rule
        lines = [*addition.before, *(addition.after if rule and rule.how else ())]
        if not rule or any(line.id not in heard for line in lines):
            return False
        self._rests_until[rule.id] = self._prompts + _PROMPTS_BEFORE_A_REPEAT
        for player in self._role(rule):
            times = self._times(player, rule.id) + 1 if rule.learned_by else ENOUGH
            self.heard.setdefault(player, {})[rule.id] = min(times, ENOUGH)
        return True

    def note_answer(
        self, ask: Ask, how: Line | None, said: Iterable[Line], heard: Collection[str]
    ) -> None:
        """Take note of an answered prompt: its lines, and which of them were heard to the end."""
        self._prompts += 1
        self._heard_to_the_end |= {line.id: line.id in heard for line in said}
        if how and how.id in heard:
            self.learn(how.id, self._asked(ask))

    def help(self, ask_id: str) -> list[Line]:
        """The rules that belong to that prompt now, known or not."""
        return [self._line(rule.id) for rule in self._rules_at(ask_id)]

    def next_step(self) -> Step[Any] | None:
        """The step that must come before the next scene, if any."""
        due = (
            step
            for step in self._course.steps
            if (self._first_case or self.is_new(step.id)) and step.due(self._state)
        )
        steps = (*due, *self._essentials())
        return next((step for step in steps if self._step_key(step) not in self.steps_done), None)

    def step_question(self, step: Step[Any]) -> list[Line]:
        line = self._line(step.id, **step.slots)
        if not step.players:
            return [line, Line("setup.next")]
        greeting = [naming("lobby.newcomer", step.players)] * (step.players != self._addressed)
        self._addressed = step.players
        return [*greeting, line, Line("box.go_on")]

    def note_step(self, step: Step[Any]) -> None:
        """Count the step as done, and as known if it was heard to its end."""
        self.steps_done.add(self._step_key(step))
        if not self._heard_to_the_end.get(step.id):
            return
        # Whoever else has that line as a rule has heard it too.
        roles = (self._role(rule) for rule in self._course.rules if rule.id == step.id)
        players = [*step.players, *next(roles, ())] if step.players else None
        for line_id in (step.id, *step.also):
            self.learn(line_id, players)

    def set_up_steps(self, steps: Sequence[Step[Any]]) -> Sequence[Step[Any]]:
        """Those to walk the table through: the new ones, or all if the first is new."""
        new = [step for step in steps if self.is_new(step.id)]
        return steps if new[:1] == list(steps[:1]) else new

    def note_set_up(self, steps: Sequence[Step[Any]], skipped: Collection[Step[Any]] = ()) -> None:
        """Count all the steps as known or none, since a step left new would be asked again."""
        if all(step in skipped or self._heard_to_the_end.get(step.id) for step in steps):
            for step in steps:
                self.learn(step.id)

    def is_new(self, line_id: str, players: Collection[Button] = ()) -> bool:
        """Whether it is to be taught because none of them, or of the whole table, knows it."""
        times = (self._times(player, line_id) for player in players or self._players)
        return self.tips is not False and max(times, default=0) < ENOUGH

    def is_first_game_with(self, line_id: str, players: Collection[Button] = ()) -> bool:
        """Whether any of them had yet to learn it when this game began."""
        before = (self._before.get(p, {}).get(line_id, 0) for p in players or self._players)
        return min(before, default=0) < ENOUGH if self.tips is None else self.tips

    def learn(self, line_id: str, players: Collection[Button] | None = None) -> None:
        for player in self._players if players is None else players:
            self.heard.setdefault(player, {})[line_id] = ENOUGH

    def _rules_at(self, ask_id: str) -> list[Rule[Any]]:
        return [rule for rule in self._course.rules if ask_id in rule.at and rule.due(self._state)]

    def _unknown_rules(self, ask: Ask) -> Iterator[Rule[Any]]:
        for rule in self._rules_at(ask.id):
            role, rested = self._role(rule), self._prompts >= self._rests_until.get(rule.id, 0)
            asked = [ask.player] if ask.player and ask.player in role else role
            if rested and any(self.is_new(rule.id, [player]) for player in asked):
                yield rule

    def _essentials(self) -> list[Step[Any]]:
        needed: dict[str, tuple[Button, ...]] = {}
        for player in self._newcomers:
            for line_id in self._course.essentials(self._state, player):
                if self.is_new(line_id, [player]):
                    needed[line_id] = (*needed.get(line_id, ()), player)
        return [Step(line_id, ask="newcomer", players=who) for line_id, who in needed.items()]

    def _step_key(self, step: Step[Any]) -> str:
        """The step's key in `steps_done`. A step that repeats has one for each time it is due."""
        detail = step.each(self._state) if step.each else ",".join(step.players)
        return f"{step.id}:{detail}" if step.each or step.players else step.id

    def _line(self, line_id: str, **slots: Any) -> Line:  # noqa: ANN401
        return Line(line_id, **{**self._course.slots(self._state), **slots})

    def _asked(self, ask: Ask) -> Collection[Button]:
        return [ask.player] if ask.player else self._players

    def _role(self, rule: Rule[Any]) -> Collection[Button]:
        return rule.role(self._state) if rule.role else self._players

    def _times(self, player: Button, line_id: str) -> int:
        before = {} if self.tips else self._before.get(player, {})
        return max(before.get(line_id, 0), self.heard.get(player, {}).get(line_id, 0))


def known_from_the_rulebook(course: Course[Any]) -> dict[str, int]:
    """The lessons of a player who says that she knows the game."""
    rules = (rule.id for rule in course.rules if rule.in_rulebook)
    return dict.fromkeys((*course.set_up, *rules), ENOUGH)


def merged(*counts: Heard) -> Heard:
    """A new copy, with the highest of each count."""
    whole: Heard = {}
    for player, lines in (item for each in counts for item in each.items()):
        known = whole.setdefault(player, {})
        known.update({line: max(times, known.get(line, 0)) for line, times in lines.items()})
    return whole
