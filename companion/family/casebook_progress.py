"""How far the family is in one game's casebook."""

from typing import Self

from msgspec.structs import replace

from companion.family.saves import SavedGame
from companion.games.casebook import ENVELOPE, Casebook, Surprises
from companion.games.game import Frozen, Outcome


class CasebookProgress(Frozen, frozen=True):
    """The finished cases, and the envelopes and endings that the children have yet to hear."""

    chapters: int = 0
    sides: int = 0  # side cases
    unopened: int = 0  # envelopes
    untold: tuple[str, ...] = ()  # the lines that end the latest chapter and were not heard
    listeners: tuple[str, ...] = ()  # the children who played the latest chapter

    @property
    def next_chapter(self) -> int:
        return max(self.chapters, 0) + 1

    def next_case(self, book: Casebook, *, is_first: bool) -> tuple[int | None, int, Surprises]:
        """The next case's chapter, side case and surprises.

        Only the first case since switching on has a chapter.
        """
        chapter, side = self.next_chapter, max(self.sides, 0) + 1
        if not is_first:
            return None, side, book.opened(chapter - 1, self.unopened)
        if chapter > book.chapters:  # the count stays, so that a later season begins at its start
            return book.chapters + side, side, book.surprises(chapter, self.unopened)
        return chapter, 0, book.surprises(chapter, self.unopened)

    def with_case_finished(self, book: Casebook, save: SavedGame, outcome: Outcome) -> Self:
        number, unopened = self.next_chapter, self.unopened - (ENVELOPE.id in save.told)
        if save.side:
            return replace(self, sides=self.sides + 1, unopened=max(unopened, 0))
        if save.chapter != number:
            return self
        story = book.chapter(number)
        caught = bool(outcome.winners) if outcome.caught is None else outcome.caught
        ending = (*((story.caught if caught else story.escaped) or ()), *story.hook)
        unopened += len(book.earned(number)) - len(book.earned(number - 1))
        return replace(
            self,
            chapters=number,
            unopened=max(unopened, 0),
            untold=tuple(line.id for line in ending),
            listeners=save.children,
        )

    def with_lines_told(self, told: tuple[str, ...]) -> Self:
        return replace(self, untold=tuple(line for line in self.untold if line not in told))
