"""Choosing a game, its players and its mode, all by colour."""

from collections.abc import Sequence
from typing import Any

from companion.games import GAMES
from companion.games.game import Game, Lineup
from companion.host.saves import SavedGame
from companion.table.buttons import COLOURS, GREEN, RED, WHITE, Button, in_order
from companion.table.events import Ask
from companion.table.interruptions import TakeBack
from companion.table.line import Line, naming
from companion.table.table import Table


class Lobby:
    can_leave = False

    def __init__(self, table: Table) -> None:
        self.can_take_back = False
        self._table = table

    def where(self) -> Sequence[Line]:
        return [Line("lobby.where")]

    def rule(self) -> Sequence[Line]:
        return [Line("lobby.rule")]

    def wants_to_resume(self, save: SavedGame) -> bool:
        pressed = self._table.ask(
            Ask("lobby.resume", (RED, GREEN, WHITE)),
            Line("lobby.resume", game=save.lineup.game),
            short=[Line("lobby.resume_short")],
        )
        return pressed is not RED

    def choose(self, last: Lineup | None) -> Lineup:
        while True:
            self.can_take_back = False
            try:
                return self._choose(last)
            except TakeBack:
                self._table.drop_preface()
                self._table.preface(Line("lobby.start_over"))

    def _choose(self, last: Lineup | None) -> Lineup:
        games = dict(zip(COLOURS, GAMES.values(), strict=False))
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
        mode = self._mode(game)
        if not game.has_thief:
            return Lineup(game.id, mode, players)
        thief = self._pick("lobby.thief", players, Line(f"{game.script}.pick_thief"))
        others = tuple(player for player in players if player is not thief)
        head = self._pick("lobby.head", others, Line(f"{game.script}.pick_head"))
        return Lineup(game.id, mode, players, thief, head)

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
        modes = {**dict(zip(COLOURS, game.modes, strict=False)), WHITE: game.modes[0]}
        return modes[self._table.ask(Ask("lobby.mode", tuple(modes)), Line(f"{game.script}.modes"))]

    def _pick(self, ask_id: str, among: tuple[Button, ...], question: Line) -> Button:
        return among[0] if len(among) == 1 else self._table.ask(Ask(ask_id, among), question)
