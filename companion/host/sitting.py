"""What happens between the games of one sitting: the tally, the pace, the rematch."""

from collections import Counter

from companion.family import SavedGame
from companion.games import GAMES
from companion.games.game import Outcome
from companion.host.context import Context
from companion.host.limits import Allowance
from companion.table.buttons import RED, WHITE, YELLOW, Button
from companion.table.interruptions import ChangePlayers
from companion.table.line import Line

_PACES = (1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0)
_MOST_NAMED = 7
_ENOUGH_GAMES = 3


class Sitting:
    """Games played one after another by the same line-up."""

    latest: SavedGame  # once a game has been played

    def __init__(self, context: Context, allowance: Allowance) -> None:
        self._context = context
        self._allowance = allowance
        self._games = 0
        self._wins: Counter[str | None] = Counter()  # by the child's id
        self._latest_winners: tuple[Button, ...] = ()  # a take-back may still change them

    def wants_rematch(self, save: SavedGame, outcome: Outcome) -> bool:
        table, lineup, self.latest = self._context.table, save.lineup, save
        escaped = len(lineup.players) == 1 and outcome.caught is False
        self._latest_winners = () if escaped else outcome.winners
        if outcome.advice:
            self._offer_pace(outcome.advice)
        # Wins are counted only for a lone winner, so that nobody hears that they are behind.
        for player in self._latest_winners if self._games and len(lineup.players) == 1 else ():
            wins = self._wins[save.seats.get(player)] + 1
            tally = Line("after.wins", player=player, wins=wins if wins <= _MOST_NAMED else "many")
            if self._context.conversation.has_room(tally, Line("lobby.rematch")):
                table.preface(tally)
        enough, book = len(self._allowance.finished) >= _ENOUGH_GAMES, GAMES[lineup.game].casebook
        if enough and book and table.teller.story.place:
            table.tell(*filter(self._context.narrator.has, [Line(f"{book.script}.wind_down")]))
        pressed = table.choose(
            "lobby.rematch",
            {RED: "new", YELLOW: "players", WHITE: "again"},
            Line("lobby.rematch"),
            more=[Line("lobby.change")],
            short=[Line("lobby.rematch_short")],
        )
        if pressed is YELLOW:
            raise ChangePlayers
        return pressed is WHITE

    def count_the_game(self) -> None:
        self._games += 1
        self._wins.update(map(self.latest.seats.get, self._latest_winners))

    def _offer_pace(self, advice: str) -> None:
        table, now = self._context.table, self._context.home.settings.pace
        if advice == "faster":
            pace = max((pace for pace in _PACES if pace < now), default=None)
        else:
            pace = min((pace for pace in _PACES if pace > now), default=None)
        if pace and table.confirm("lobby.pace", Line(f"after.{advice}")):
            self._context.choose("pace", pace)
            table.preface(Line(f"settings.pace_{advice}"))
