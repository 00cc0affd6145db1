"""Asks the questions before a game: which game, who plays, whether to teach it, and the mode."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from companion.family import SavedGame, Seats
from companion.games import GAMES
from companion.games.game import AnyGame, Lineup, on_colours
from companion.host.context import Context
from companion.host.seating import Joining
from companion.table.asking import MOST_CHOICES
from companion.table.buttons import GREEN, RED, WHITE, Button
from companion.table.events import Ask
from companion.table.interruptions import TakeBack
from companion.table.line import Line, naming


class Lobby:
    """Asks until it has a `Lineup`. `where` and `help` give the pause menu its lines meanwhile."""

    can_leave = False
    can_change_players = False

    def __init__(self, context: Context) -> None:
        self._can_start_over = False
        self._seated: tuple[Button, ...] = ()
        self._context, self._table = context, context.table

    def where(self) -> Sequence[Line]:
        return [Line("lobby.where")]

    def help(self, _paused: Ask | None, /) -> Sequence[Line]:
        return [Line("lobby.rule")]

    def take_back_offer(self) -> Line | None:
        return Line("pause.take_back") if self._can_start_over else None

    def wants_to_resume(self, save: SavedGame) -> bool:
        """Ask whether to go on with the saved game. A no must be confirmed, since it drops it."""
        table, choices = self._table, {RED: "new", GREEN: save.lineup.game, WHITE: "go-on"}
        question, short = Line("lobby.resume", game=save.lineup.game), Line("lobby.resume_short")
        while table.choose("lobby.resume", choices, question, short=[short]) is RED:
            if table.confirm("lobby.new", Line("lobby.new_sure")):
                return False
        return True

    def resume(self, save: SavedGame) -> SavedGame | Lineup:
        """The game to go on with after switching on, or its line-up if it must start afresh."""
        if (state := GAMES[save.lineup.game].resume(save.state, self._table)) is not None:
            return replace(save, state=state)
        same = Joining(self._context).same_children(save.lineup, save.seats)
        return same or self.change_players(save.lineup)

    def choose(self) -> Lineup:
        return self._until_chosen(lambda: self._choose(self._context.home.preferences.last_lineup))

    def choose_another(self, played: SavedGame) -> Lineup:
        """Ask the children who have just played for another game. A take-back asks who plays."""
        lineup = Joining(self._context).same_children(played.lineup, played.seats)
        self._seated = lineup.players if lineup else ()
        if self._seated:
            self._table.preface(naming("lobby.joined", self._seated))
        return self._until_chosen(lambda: self._choose(None))

    def again(self, lineup: Lineup, seats: Seats) -> Lineup:
        """The next game of that kind, for the children who had those seats."""
        same = Joining(self._context).same_children(lineup, seats)
        return GAMES[lineup.game].seats.again(same) if same else self.change_players(lineup)

    def change_players(self, lineup: Lineup) -> Lineup:
        return self._until_chosen(lambda: self._seat(GAMES[lineup.game], lineup.mode))

    def _until_chosen(self, questions: Callable[[], Lineup]) -> Lineup:
        while True:
            self._can_start_over = False
            try:
                return questions()
            except TakeBack:
                self._seated = ()
                self._context.conversation.forget()
                self._table.preface(Line("lobby.start_over"))

    def _choose(self, last: Lineup | None) -> Lineup:
        games = on_colours(list(GAMES.values()), "games")
        choices = {button: game.id for button, game in games.items()}
        offers = [Line(f"{game.script}.offer") for game in games.values()]
        first, more = offers[:MOST_CHOICES], offers[MOST_CHOICES:]
        if last:
            choices[WHITE] = "again"
            again = Line("lobby.again", game=last.game)
            question, more = [again], offers
        else:
            question = [Line("lobby.game"), *first]
        if not self._context.home.preferences.last_lineup:
            more = [*more, Line("lobby.grown_ups")]
        pressed = self._table.choose("lobby.game", choices, *question, more=more)
        if last and pressed is WHITE:
            return self.again(last, self._context.home.preferences.last_seats)
        return self._like_last_time(games[pressed]) or self._seat(games[pressed], None)

    def _like_last_time(self, game: AnyGame) -> Lineup | None:
        """Offer to play this game with the players and mode that it had last time."""
        if not (earlier := self._context.home.preferences.earlier_lineups.get(game.id)):
            return None
        lineup, seats = earlier
        self._can_start_over = True
        offer = Line("lobby.again", game=game.id)
        if not self._seated:
            self._seated = Joining(self._context).gather((), on_white=offer)
            return None if self._seated else self.again(lineup, seats)
        here = {self._context.seats[player] for player in self._seated}
        if here != {seats.get(player) for player in lineup.players}:
            return None
        choices, more = {RED: "new", WHITE: "again"}, [Line("lobby.other_way")]
        is_same = self._table.choose("lobby.same", choices, offer, more=more) is WHITE
        return self.again(lineup, seats) if is_same else None

    def _seat(self, game: AnyGame, mode: str | None) -> Lineup:
        self._can_start_over = True
        chosen, players = self._enough_players(game)
        lineup = Lineup(chosen.id, chosen.modes[0], players)
        veterans = self._context.home.records.veterans(lineup, self._context.seats)
        if chosen.seats.first_case and not veterans:
            lineup = replace(lineup, teach=self._wants_teaching())
            if lineup.teach:
                return chosen.seats.first_case(lineup)
        mode = mode if mode and chosen is game else self._mode(chosen, alone=len(players) == 1)
        return chosen.seats.choose(replace(lineup, mode=mode), self._table)

    def _wants_teaching(self) -> bool:
        choices = {RED: "known", GREEN: "teach", WHITE: "teach"}
        wanted = self._table.choose("lobby.teach", choices, Line("lobby.teach")) is not RED
        if wanted and self._context.home.preferences.tips is False:
            self._context.prefer(tips=None)  # asking to be taught undoes an earlier "tips off"
        return wanted

    def _enough_players(self, game: AnyGame) -> tuple[AnyGame, tuple[Button, ...]]:
        joining = Joining(self._context)
        players = self._seated or joining.gather(())
        while len(players) < game.fewest_players:
            other = next(each for each in GAMES.values() if each.fewest_players <= len(players))
            if self._table.confirm("lobby.alone", Line("lobby.alone", game=other.id)):
                return other, players
            players = joining.gather(players)
        return game, players

    def _mode(self, game: AnyGame, *, alone: bool) -> str:
        if len(game.modes) == 1:
            return game.modes[0]
        modes = {**on_colours(game.modes, f"modes of {game.id}"), WHITE: game.modes[0]}
        choices = {button: f"{game.id}/{mode}" for button, mode in modes.items()} | {WHITE: "go-on"}
        usual = Line(f"{game.script}.modes"), *game.rarer_modes
        question, *rarer = (alone and game.modes_alone) or usual
        more = [*rarer, Line("lobby.usual")]
        return modes[self._table.choose("lobby.mode", choices, question, more=more)]
