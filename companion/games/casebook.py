"""A game's story: twelve chapters, then endless cases, and the surprises that they earn."""

from typing import NamedTuple

from companion.games.facts import Frozen, chance
from companion.table.asking import Care
from companion.table.buttons import GREEN, RED, WHITE
from companion.table.effects import Effect
from companion.table.events import Ask, Chapter, Surprise
from companion.table.line import Line
from companion.table.story import Story
from companion.table.table import Table

CHAPTERS = 12
ENVELOPE = Line("story.envelope")
_CHAPTERS_AN_ENVELOPE = 3
# No two share a factor, so every pairing comes before any comes again.
CRIMES, CULPRITS, HOOKS = 11, 5, 7


class Surprises(Frozen, frozen=True):
    """Those that may come in one game. It is saved with the game."""

    earned: tuple[str, ...] = ()
    new: str | None = None  # from an envelope that has yet to be opened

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
        if not name or not table.story.chapter:
            return False
        table.emit(Surprise(name))
        table.sound(Effect.ENVELOPE)
        table.tell(ENVELOPE if self.new else Line("story.surprise"))
        question = Line(f"{script}.surprise_{name}"), Line("story.want"), Line("box.yes_no")
        # White goes on with the plain game, as it does wherever a question is not wanted.
        ask = Ask("surprise", (GREEN, RED, WHITE))
        return table.ask(ask, *question, care=Care.HEARD) is GREEN


def tell_opening(table: Table, *own: Line) -> None:
    """The game's own opening, unless the host has another. It is told once."""
    story = table.story
    table.tell(*(line for line in story.owed if line.id not in table.told))
    opening = own if story.opening is None else story.opening
    if table.told.issuperset(line.id for line in opening):
        return
    if story.chapter:
        table.emit(story.chapter)
        if story.place:
            table.sound(story.place)
        opening = (*filter(table.loop.voice.is_owners, own), *opening)
    table.tell(*opening)


def tell_ending(table: Table, own: Line, *, caught: bool) -> None:
    ending = (table.story.caught if caught else table.story.escaped) or ()
    table.tell(*ending, *([own] if not ending or table.loop.voice.is_owners(own) else []))


class Casebook(NamedTuple):
    """One game's book."""

    script: str  # its table of lines
    place: Effect  # heard as a chapter opens
    envelopes: tuple[str, ...]  # the surprises, in the order that they are earned

    def earned(self, chapter: int) -> tuple[str, ...]:
        return self.envelopes[: chapter // _CHAPTERS_AN_ENVELOPE]

    def surprises(self, chapter: int, unopened: int = 0) -> Surprises:
        """`unopened` envelopes are left from chapters that ended before their second round."""
        earned, opened = self.earned(chapter), max(len(self.earned(chapter - 1)) - unopened, 0)
        return Surprises(earned, next(iter(earned[opened:]), None))

    def story(self, chapter: Chapter) -> Story:
        number, book = chapter.number, self.script
        if number <= CHAPTERS:
            opening = [Line(f"{book}.title_{number}"), Line(f"{book}.opening_{number}")]
            caught, escaped = Line(f"{book}.caught_{number}"), Line(f"{book}.escaped_{number}")
            hook = Line(f"{book}.hook_{number}")
        else:
            crime, culprit, more = (
                (number - CHAPTERS - 1) % n + 1 for n in (CRIMES, CULPRITS, HOOKS)
            )
            opening = [Line(f"{book}.crime_{crime}"), Line(f"{book}.culprit_{culprit}")]
            caught = Line(f"{book}.culprit_caught_{culprit}")
            escaped = Line(f"{book}.culprit_escaped_{culprit}")
            hook = Line(f"{book}.more_{more}")
        return Story(chapter, self.place, opening, [caught], [escaped], [hook])

    def describe(self, finished: int) -> str:
        extra = f", and {finished - CHAPTERS} more cases" if finished > CHAPTERS else ""
        earned = ", ".join(self.earned(finished)) or "none yet"
        return f"{min(finished, CHAPTERS)} of {CHAPTERS} chapters{extra}; surprises: {earned}"
