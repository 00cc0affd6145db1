"""How many games and minutes have gone by since the box was switched on."""

from companion.host.context import Context
from companion.table.line import Line


class Allowance:
    """The limits are read each time, since the page may change them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._began_at = context.table.loop.now()
        self.finished: set[str] = set()  # by id, since a result may be taken back
        self._warned_in: str | None = None

    @property
    def out_of_time(self) -> bool:
        minutes = self._context.home.settings.limits.minutes
        return 0 < minutes * 60 <= self._context.table.loop.now() - self._began_at

    @property
    def used_up(self) -> bool:
        games = self._context.home.settings.limits.games
        return self.out_of_time or 0 < games <= len(self.finished)

    def warn_if_last(self, game_id: str) -> None:
        """Once in a game, between two of its scenes."""
        is_last = 0 < self._context.home.settings.limits.games <= len(self.finished | {game_id})
        if (is_last or self.out_of_time) and self._warned_in != game_id:
            self._context.table.say(Line("limits.last_game"))
            self._warned_in = game_id
