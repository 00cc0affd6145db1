"""A game's story: its chapters, its side cases, and the surprises that they earn."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from companion.games.facts import Frozen, chance
from companion.table.asking import Care
from companion.table.buttons import GREEN, RED, WHITE
from companion.table.effects import Effect
from companion.table.events import Ask, Surprise
from companion.table.line import Line
from companion.table.story import Story
from companion.table.table import Table

ENVELOPE = Line("story.envelope")
_CHAPTERS_AN_ENVELOPE = 3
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
    table.tell(*teller.untold(teller.story.owed))
    if opening := teller.begin_opening(own):
        if teller.story.place:
            table.sound(teller.story.place)
        table.tell(*opening)


def tell_ending(table: Table, own: Line, *, caught: bool, without: str | None = None) -> None:
    """Tell the story's ending, or else the game's `own`. `without` is a child's own part."""
    table.tell(*table.teller.ending(own, caught=caught, without=without))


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
        story = Story(None, self.place, [title, opening], [caught], [escaped], [hook])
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

    def _lines(self, parts: Sequence[str], number: int) -> list[Line]:
        return [Line(f"{self.script}.{part}_{number}") for part in parts]
