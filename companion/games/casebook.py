"""A game's story: its chapters, their questions and surprises, and its side cases."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from companion.games.facts import Frozen, chance
from companion.table.asking import Care
from companion.table.buttons import COLOURS, GREEN, RED, WHITE, Button, in_order
from companion.table.effects import Effect
from companion.table.events import Ask, Surprise
from companion.table.line import Line
from companion.table.story import Story
from companion.table.table import Table

ENVELOPE = Line("story.envelope")
_SKIP = Line("box.go_on")
_CHAPTERS_AN_ENVELOPE = 3
_CHAPTERS_A_QUESTION = 3
_CHAPTERS_A_SEASON = 12
_SOLUTION = ".solution_"
_MOMENTS = ("early", "ahead", "behind")
_SIDE_CASTS = 3


class Surprises(Frozen, frozen=True):
    """Those that may come in one game. It is saved with the game."""

    earned: tuple[str, ...] = ()
    new: str | None = None  # from an envelope that has yet to be opened

    def without(self, name: str) -> "Surprises":
        earned = tuple(each for each in self.earned if each != name)
        return Surprises(earned, None if self.new == name else self.new)

    def due(self, seed: int, round_number: int) -> str | None:
        """One in a game at most, so that it stays a surprise. A new one is sure to come."""
        if self.new:
            return self.new if round_number == 2 else None
        if not self.earned:
            return None
        draw = chance(seed, "surprise", 0)
        comes_in = draw.choice((2, 3, None))
        return draw.choice(self.earned) if round_number == comes_in else None

    def offer(self, table: Table, seed: int, round_number: int, script: str) -> bool:
        """Spring the one that is due. False if the table turns it down."""
        name = self.due(seed, round_number)
        if not name or not table.teller.story.place:
            return False
        table.emit(Surprise(name))
        table.sound(Effect.ENVELOPE)
        table.tell(ENVELOPE if self.new else Line("story.surprise"))
        question = Line(f"{script}.surprise_{name}"), Line("story.want"), Line("box.yes_no")
        # White goes on with the plain game, as it does wherever a question is not wanted.
        ask = Ask("surprise", (GREEN, RED, WHITE))
        return table.ask(ask, *question, care=Care.HEARD) is GREEN


def tell_opening(table: Table, *own: Line) -> None:
    """Tell the story's opening, or else the game's `own`. It is told once."""
    teller = table.teller
    _tell_with_question(table, teller.untold(teller.story.owed))
    if opening := teller.begin_opening(own):
        if teller.story.place:
            table.sound(teller.story.place)
        table.tell(*opening)


def tell_ending(table: Table, own: Line, *, caught: bool, without: str | None = None) -> None:
    """Tell the story's ending, or else the game's `own`. `without` is a child's own part."""
    _tell_with_question(table, table.teller.ending(own, caught=caught, without=without))


def _tell_with_question(table: Table, lines: Sequence[Line]) -> None:
    """Tell the lines, and let the children guess a solution before it is told.

    So a question that was cut off comes back for as long as its solution is owed.
    """
    before = list(takewhile(lambda line: _SOLUTION not in line.id, lines))
    table.tell(*before)
    if rest := lines[len(before) :]:
        solution, *after = rest
        _ask_until_guessed(table, *solution.id.split(_SOLUTION))
        # A new Line has every part, even a child's own: she cannot know these words.
        table.tell(Line(solution.id), *after)


def _ask_until_guessed(table: Table, script: str, chapter: str) -> None:
    """Ask a chapter's question, whose id ends in the right colour. White skips it."""

    def by_colour(part: str) -> dict[Button, Line]:
        lines = {colour: Line(f"{script}.{part}_{chapter}_{colour}") for colour in COLOURS}
        return {colour: line for colour, line in lines.items() if table.teller.untold([line])}

    questions, reasons = by_colour("guess"), by_colour("wrong")
    ask = Ask("story.guess", (*in_order(questions | reasons), WHITE))
    with_clue = Line(f"{script}.clue_{chapter}"), *questions.values()
    lines = Line(f"{script}.mystery"), *with_clue
    while (pressed := table.ask(ask, *lines, more=[_SKIP], short=with_clue)) in reasons:
        lines = reasons[pressed], Line(f"{script}.another_go"), *questions.values()
    if pressed is not WHITE:
        table.say(Line(f"{script}.well_guessed"))


class Casebook(NamedTuple):
    """One game's book. Its script may leave out any recap or moment, and `wind_down`."""

    script: str  # its table of lines
    place: Effect  # heard as a chapter opens
    envelopes: tuple[str, ...]  # the surprises, in the order that they are earned
    chapters: int = 12
    sides: tuple[int, int, int] = (11, 5, 7)  # how many crimes, culprits and hooks take turns
    # Which of "early", "ahead" and "behind" the cast could say in this state, the best first.
    moments: Callable[[Any], Sequence[str]] = lambda _state: ()

    def earned(self, chapter: int) -> tuple[str, ...]:
        return self.envelopes[: chapter // _CHAPTERS_AN_ENVELOPE]

    def surprises(self, chapter: int, unopened: int = 0) -> Surprises:
        """`unopened` envelopes are left from chapters that ended before their second round."""
        earned, opened = self.earned(chapter), self.opened(chapter - 1, unopened).earned
        return Surprises(earned, next(iter(earned[len(opened) :]), None))

    def opened(self, finished: int, unopened: int) -> Surprises:
        """For a side case, which brings no envelope."""
        earned = self.earned(finished)
        return Surprises(earned[: max(len(earned) - unopened, 0)])

    def chapter(self, number: int, *, missed: bool = False) -> Story:
        """`missed` is for a table where somebody did not hear the chapter before."""
        title, opening, caught, escaped, hook, recap = self._lines(
            ("title", "opening", "caught", "escaped", "hook", "gist" if missed else "last"), number
        )
        moments = dict(zip(_MOMENTS, self._lines(_MOMENTS, number), strict=True))
        endings = self._with_solution(caught, number), self._with_solution(escaped, number)
        story = Story(None, self.place, [title, opening], *endings, [hook])
        return story._replace(recap=[recap], moments=moments)

    def side_case(self, number: int) -> Story:
        crime, culprit, more = (n and (number - 1) % n + 1 for n in self.sides)
        parts = "culprit", "culprit_caught", "culprit_escaped"
        who, caught, escaped = self._lines(parts, culprit)
        opening, hook = [*self._lines(["crime"], crime), who], self._lines(["more"], more)
        story = Story(None, self.place, opening, [caught], [escaped], hook if more else [])
        lines = self._lines([f"side_{name}" for name in _MOMENTS], (culprit - 1) % _SIDE_CASTS + 1)
        return story._replace(moments=dict(zip(_MOMENTS, lines, strict=True)))

    def describe(self, finished: int, sides: int) -> str:
        extra = f", and {sides} side cases" if sides else ""
        earned = ", ".join(self.earned(finished)) or "none yet"
        told = min(finished, self.chapters)
        return f"{told} of {self.chapters} chapters{extra}; surprises: {earned}"

    def _with_solution(self, ending: Line, number: int) -> list[Line]:
        """A season's last ending gives the mystery away, so there the solution comes first."""
        if number % _CHAPTERS_A_QUESTION:
            return [ending]
        [solution] = self._lines(["solution"], number)
        return [ending, solution] if number % _CHAPTERS_A_SEASON else [solution, ending]

    def _lines(self, parts: Sequence[str], number: int) -> list[Line]:
        return [Line(f"{self.script}.{part}_{number}") for part in parts]
