"""What is told around one game, in place of the game's own opening and ending."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from companion.table.effects import Effect
from companion.table.events import Chapter
from companion.table.line import Line
from companion.table.loop import Loop


class Story(NamedTuple):
    """Each part that is None leaves the game its own."""

    chapter: Chapter | None = None
    place: Effect | None = None
    opening: Sequence[Line] | None = None
    caught: Sequence[Line] | None = None
    escaped: Sequence[Line] | None = None
    hook: Sequence[Line] = ()
    owed: Sequence[Line] = ()  # the end of the chapter before, if it was cut off
    recap: Sequence[Line] = ()
    moments: Mapping[str, Line] = {}  # what the cast may say during the game, each once


class Storyteller:
    """Chooses the lines of the story at hand that are still to be told."""

    def __init__(self, loop: Loop) -> None:
        self.story = Story()
        self.told: set[str] = set()  # the ids of the lines that this game has told
        self.games_with_a_chapter: set[str] = set()  # those that opened one since switching on
        self._loop = loop

    def untold(self, lines: Iterable[Line]) -> list[Line]:
        """Those of the lines that the script has, and that this game has not told."""
        return [line for line in lines if line.id not in self.told and self._loop.voice.has(line)]

    def begin_opening(self, own: Sequence[Line]) -> list[Line]:
        """Report the chapter and give the opening's lines, or nothing if they have been told."""
        story, voice = self.story, self._loop.voice
        opening = own if story.opening is None else story.opening
        if self.told.issuperset(line.id for line in opening):
            return []
        if story.chapter and story.chapter.game not in self.games_with_a_chapter:
            self.games_with_a_chapter.add(story.chapter.game)
            self._loop.emit(story.chapter)
        owners = filter(voice.is_owners, own) if story.place else ()
        return [*filter(voice.has, story.recap), *owners, *opening]

    def ending(self, own: Line, *, caught: bool, without: str | None) -> list[Line]:
        """The story's ending, and the game's `own` if there is none or the owner reworded it."""
        lines = (self.story.caught if caught else self.story.escaped) or ()
        ending = [Line(line.id, without=without) for line in lines]
        return [*ending, own] if not ending or self._loop.voice.is_owners(own) else ending
