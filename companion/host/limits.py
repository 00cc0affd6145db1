"""How many games and minutes of play have gone by since the box was switched on."""

import contextlib
from collections.abc import Iterator

from companion.family import LastGame
from companion.host.context import Context
from companion.table.line import Line


class Allowance:
    """Counts play against the limits, which are read each time since the page may change them.

    With a code set, a game that was announced as the last stays the last after a power cut.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._now = context.loop.now
        self._last_game_at_start = context.home.preferences.last_game
        self.finished: set[str] = set()  # by id, since a result may be taken back
        self._began_at = self._now()
        self._warned_in: str | None = None

    def start_again(self) -> None:
        """For a box that has been woken with the code."""
        self._last_game_at_start, self._began_at = None, self._now()
        self.finished.clear()

    @contextlib.contextmanager
    def paused(self) -> Iterator[None]:
        """The time spent inside does not count."""
        paused_at = self._now()
        try:
            yield
        finally:
            self._began_at += self._now() - paused_at

    @property
    def out_of_time(self) -> bool:
        minutes = self._context.home.settings.limits.minutes
        return bool(self._last_game_from_before) or 0 < minutes * 60 <= self._now() - self._began_at

    @property
    def used_up(self) -> bool:
        games = self._context.home.settings.limits.games
        return self.out_of_time or 0 < games <= len(self.finished)

    @property
    def last_game_is_counted(self) -> bool:
        """Whether the power was cut between the last game's result and the goodnight."""
        last = self._last_game_from_before
        return bool(last and last.id == self._context.home.records.last_game)

    def warn_if_last(self, game_id: str) -> None:
        """Say so if that game is the last. It is said once, between two of its scenes."""
        limits = self._context.home.settings.limits
        is_last = 0 < limits.games <= len(self.finished | {game_id})
        if (is_last or self.out_of_time) and self._warned_in != game_id:
            if limits.code:
                self._context.prefer(last_game=LastGame(game_id, limits.games, limits.minutes))
            self._context.table.say(Line("limits.last_game"))
            self._warned_in = game_id

    @property
    def _last_game_from_before(self) -> LastGame | None:
        """The one announced before switching on, unless a grown-up has changed the limits since."""
        last, limits = self._last_game_at_start, self._context.home.settings.limits
        holds = (
            last and limits.code and (last.games, last.minutes) == (limits.games, limits.minutes)
        )
        return last if holds else None
