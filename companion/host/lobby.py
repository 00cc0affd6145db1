"""Choosing a game, its players and its mode, all by colour."""

from collections.abc import Sequence
from typing import Any

from companion.games import GAMES
from companion.games.game import Game, Lineup, on_colours
from companion.host.saves import SavedGame
from companion.table.buttons import COLOURS, GREEN, RED, WHITE, Button, in_order
from companion.table.events import Ask
from companion.table.interruptions import TakeBack
from companion.table.line import Line, naming
from companion.table.table import Table


class Lobby:
    """The questions before a game."""

    can_leave = False

    def __init__(self, table: Table) -> None:
        self.can_take_back = False
        self._table = table

    def where(self) -> Sequence[Line]:
        return [Line("lobby.where")]

    def rule(self) -> Sequence[Line]:
        return [Line("lobby.rule")]

    def wants_to_resume(self, save: SavedGame) -> bool:
        """A new game takes the place of the saved one, so a no is asked about again."""
        table, ask = self._table, Ask("lobby.resume", (RED, GREEN, WHITE))
        question, short = Line("lobby.resume", game=save.lineup.game), Line("lobby.resume_short")
        while table.ask(ask, question, short=[short]) is RED:
            if table.confirm("lobby.new", Line("lobby.new_sure")):
                return False
        return True

    def choose(self, last: Lineup | None) -> Lineup:
        while True:
            self.can_take_back = False
            try:
                return self._choose(last)
            except TakeBack:
                self._table.drop_preface()
                self._table.preface(Line("lobby.start_over"))

    def _choose(self, last: Lineup | None) -> Lineup:
        games = on_colours(list(GAMES.values()), "games")
        offers = [Line(f"{game.script}.offer") for game in games.values()]
        if last:
            offers.insert(0, Line("lobby.again", game=last.game))
        ask = Ask("lobby.game", (*games, WHITE) if last else tuple(games))
        pressed = self._table.ask(ask, Line("lobby.game"), *offers, short=offers)
        if last and pressed is WHITE:
            self._table.preface(naming("lobby.joined", last.players))
            return last
        self.can_take_back = True
        game, players = self._enough_players(games[pressed])
        return game.seats.choose(Lineup(game.id, self._mode(game), players), self._table)

    def _enough_players(self, game: Game[Any]) -> tuple[Game[Any], tuple[Button, ...]]:
        players = self._gather(())
        while len(players) < game.fewest_players:
            other = next(each for each in GAMES.values() if each.fewest_players <= len(players))
            if self._table.confirm("lobby.alone", Line("lobby.alone", game=other.id)):
                return other, players
            players = self._gather(players)
        return game, players

    def _gather(self, players: tuple[Button, ...]) -> tuple[Button, ...]:
        while free := tuple(colour for colour in COLOURS if colour not in players):
            if players:
                ask = Ask("lobby.players", (*free, WHITE))
                question = short = [naming("lobby.joined", players), Line("lobby.more")]
            else:
                ask = Ask("lobby.players", free)
                question, short = [Line("lobby.players")], [Line("lobby.players_short")]
            pressed = self._table.ask(ask, *question, short=short, together=True)
            if pressed is WHITE:
                return players
            players = in_order([*players, pressed])
        self._table.preface(naming("lobby.joined", players))
        return players

    def _mode(self, game: Game[Any]) -> str:
        if len(game.modes) == 1:
            return game.modes[0]
        modes = {**on_colours(game.modes, f"modes of {game.id}"), WHITE: game.modes[0]}
        return modes[self._table.ask(Ask("lobby.mode", tuple(modes)), Line(f"{game.script}.modes"))]
