"""What happens between the games of one sitting: the tally, the pace, the rematch."""

from collections import Counter

from msgspec.structs import replace

from companion.family import SavedGame
from companion.games import GAMES
from companion.games.game import Lineup, Outcome
from companion.host.context import Context
from companion.host.limits import Allowance
from companion.settings.schema import Settings
from companion.table.asking import Care
from companion.table.buttons import GREEN, RED, WHITE, YELLOW, Button
from companion.table.events import Ask
from companion.table.interruptions import ChangePlayers
from companion.table.line import Line

_PACES = (1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0)
_MOST_NAMED = 7
_ENOUGH_GAMES = 3
_LOSSES_AN_OFFER = 2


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
        self._offer_pace(outcome)
        # Wins are counted only for a lone winner, so that nobody hears that they are behind.
        for player in self._latest_winners if self._games and len(lineup.players) == 1 else ():
            wins = self._wins[save.seats.get(player)] + 1
            tally = Line("after.wins", player=player, wins=wins if wins <= _MOST_NAMED else "many")
            if self._context.conversation.has_room(tally, Line("lobby.rematch")):
                table.preface(tally)
        enough, book = len(self._allowance.finished) >= _ENOUGH_GAMES, GAMES[lineup.game].casebook
        if enough and book and table.teller.story.place:
            table.tell(*filter(self._context.narrator.has, [Line(f"{book.script}.wind_down")]))
        if team := self._offer_team(save, outcome):
            self.latest = replace(save, lineup=team)
            return True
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

    def _offer_pace(self, outcome: Outcome) -> None:
        table, advice = self._context.table, outcome.advice
        now = table.pace if table.pace_is_chosen else outcome.pace or table.pace
        if not advice or (advice == "ready" and now <= Settings().pace):
            return
        if advice == "slower":
            pace = min((pace for pace in _PACES if pace > now), default=None)
        else:
            pace = max((pace for pace in _PACES if pace < now), default=None)
        if pace and table.confirm("lobby.pace", Line(f"after.{advice}")):
            self._context.choose("pace", pace)
            table.preface(Line("settings.pace_slower" if pace > now else "settings.pace_faster"))

    def _offer_team(self, save: SavedGame, outcome: Outcome) -> Lineup | None:
        """The next line-up, if a child has lost twice running and the table wants to be a team."""
        losses = self._context.home.records.losses
        losers = (save.seats.get(player) for player in outcome.losers(save.lineup.players))
        runs = (losses.get(child, 0) for child in losers if child)
        team = GAMES[save.lineup.game].seats.together(save.lineup)
        if not team or not any(run and run % _LOSSES_AN_OFFER == 0 for run in runs):
            return None
        ask = Ask("after.together", (GREEN, RED, WHITE))
        question = Line("after.together"), Line("box.yes_no")
        return team if self._context.table.ask(ask, *question, care=Care.HEARD) is GREEN else None
