"""From switching on to switching off."""

import contextlib
import logging
from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from companion.family import GAME, SavedGame, Seats, load_game, new_game
from companion.games import GAMES
from companion.games.game import Lineup, Options, Outcome
from companion.host.context import Context
from companion.host.limits import Allowance
from companion.host.lobby import Lobby
from companion.host.match import Match
from companion.host.page_visit import PageVisit
from companion.host.pause import PauseMenus
from companion.host.sitting import Sitting
from companion.table.coach import known_from_the_rulebook
from companion.table.conversation import Menus
from companion.table.effects import SECONDS, Effect
from companion.table.events import Goodnight
from companion.table.interruptions import (
    ChangeMode,
    ChangePlayers,
    Idle,
    Interruption,
    Leave,
    LimitReached,
    OpenPage,
    Quit,
    SwitchOff,
)
from companion.table.line import Line
from companion.table.page_port import Page

_DISK_POLL = 0.1
_UPDATE_POLL = 10.0

log = logging.getLogger(__name__)


class Host:
    """`power_off` returns False if the machine refused. By default the program just ends."""

    def __init__(
        self,
        context: Context,
        *,
        seed: int,
        power_off: Callable[[], bool] = lambda: True,
        is_updating: Callable[[], bool] = lambda: False,
        page: Page | None = None,
    ) -> None:
        self._context = context
        self._table = context.table
        self._conversation = context.conversation
        self._seed = seed
        self._has_lobby = True
        self._latest_game: str | None = None  # its id, once one has been hosted since switching on
        self._power_off = power_off
        self._is_updating = is_updating
        self._allowance = Allowance(context)
        self._page = page
        self._menus = PauseMenus(context, self._allowance, has_page=page is not None)

    def run(self, only: Lineup | SavedGame | None = None) -> bool:
        """Host the lobby for as long as the box is on, or `only` one game. False after a bug."""
        self._has_lobby = only is None
        with contextlib.suppress(Quit):
            while True:
                try:
                    return self._host(only)
                except (SwitchOff, Idle) as reason:
                    if self._switch_off(reason):
                        break
                except LimitReached:
                    self._say_goodnight()
                    break
                except OpenPage:
                    self._visit_page()
                    if only and not (only := load_game(self._context.home.store)):
                        break
        return True

    def _host(self, only: Lineup | SavedGame | None) -> bool:
        table = self._table
        self._conversation.menus = self._menus
        self._conversation.rest(SECONDS[Effect.CHIME])  # the speaker chimes as it comes to life
        if not only:
            self._wake_up()
            table.preface(Line("box.hello"))
        while True:
            try:
                if only:
                    self._play(only, afterwards=lambda *_: False)
                else:
                    self._visit_lobby()
            except Leave:
                self._context.home.store.clear(GAME)
                self._back_in_lobby(Line("pause.left"))
                if not only and self._allowance.out_of_time:
                    raise LimitReached from None
            except Interruption:
                raise
            except Exception:
                log.exception("a bug stopped the game; the save is kept")
                self._back_in_lobby(Line("box.sorry"))
                if only:
                    return False
                table.go_on("sorry", Line("box.go_on"))  # only a press can run into it again
            if only:
                return True

    def _wake_up(self) -> None:
        if self._context.home.preferences.asleep:
            self._context.announce_problems()
            self._menus.stay_asleep()
            self._context.prefer(asleep=False)
            self._allowance.start_again()

    def _visit_lobby(self) -> None:
        context = self._context
        lobby = self._menus.activity = Lobby(self._context)
        save = load_game(context.home.store)
        context.announce_problems()
        resume: SavedGame | Lineup | None = save if save and lobby.wants_to_resume(save) else None
        if not resume and self._allowance.last_game_is_counted:
            raise LimitReached
        if save and resume and save.id != self._latest_game:
            resume = lobby.resume(save)
        game = resume or lobby.choose()
        while True:
            sitting, rematch = Sitting(context, self._allowance), False
            while self._play(game, sitting.wants_rematch, rematch=rematch):
                sitting.count_the_game()
                lobby = self._menus.activity = Lobby(context)
                game, rematch = lobby.again(sitting.latest.lineup, sitting.latest.seats), True
            lobby = self._menus.activity = Lobby(context)
            game = lobby.choose_another(sitting.latest)

    def _play(
        self,
        game: Lineup | SavedGame,
        afterwards: Callable[[SavedGame, Outcome], bool],
        *,
        rematch: bool = False,
    ) -> bool:
        """Host one game. True if `afterwards` wants another."""
        begun: SavedGame | None = None  # the same game, before its players or mode were changed
        seats = self._context.seats
        while True:
            save = game if isinstance(game, SavedGame) else self._new(game, seats, begun, rematch)
            self._latest_game = save.id
            allowance = self._allowance if self._has_lobby else None
            match = self._menus.activity = Match(self._context, save, allowance)
            if save is game:
                self._table.preface(*match.where())
            try:
                return match.play(afterwards)
            except ChangeMode as change:
                game, seats, begun = replace(save.lineup, mode=change.mode), save.seats, match.save
            except ChangePlayers:
                lobby = self._menus.activity = Lobby(self._context)
                self._conversation.forget()
                game, seats = lobby.change_players(save.lineup), self._context.seats
                same_game = game.game == save.lineup.game
                rematch = same_game and (rematch or match.over)
                begun = match.save if same_game and not match.over else None

    def _new(
        self, lineup: Lineup, seats: Seats, begun: SavedGame | None, rematch: bool
    ) -> SavedGame:
        home, game = self._context.home, GAMES[lineup.game]
        if replaced := load_game(home.store):  # a power cut may have kept its result uncounted
            home.record_result(replaced)
        if home.records.veterans(lineup, seats):
            lineup = replace(lineup, teach=None)
        options = Options(
            self._seed,
            rematch,
            home.settings_of(game),
            home.records.progress_of(game, seats),
            first_case=bool(lineup.teach),
        )
        chapter, side = None, 0
        if game.casebook and self._has_lobby and home.settings.story:
            is_first = game.id not in self._table.teller.games_with_a_chapter or bool(
                begun and begun.chapter
            )
            progress = home.records.casebook(game.id)
            chapter, side, surprises = progress.next_case(game.casebook, is_first=is_first)
            options = options._replace(surprises=surprises)
        self._seed = Random(self._seed).getrandbits(48)
        others = home.preferences.lineups_apart_from(game.id)
        self._context.prefer(last_lineup=lineup, last_seats=seats, earlier_lineups=others)
        known = known_from_the_rulebook(game.course) if lineup.teach is False else {}
        heard = dict.fromkeys(lineup.players, known)
        told = begun.told if begun else ()
        save = new_game(lineup, seats, options)
        return replace(save, chapter=chapter, side=side, told=told, heard=heard)

    def _visit_page(self) -> None:
        assert self._page
        self._conversation.forget()
        with self._allowance.paused():
            PageVisit(self._context, self._page).run()
        self._menus.activity = Lobby(self._context)

    def _back_in_lobby(self, line: Line) -> None:
        self._menus.activity = Lobby(self._context)
        self._conversation.forget()
        self._table.say(line)

    def _say_goodnight(self) -> None:
        """Nothing leads back to play from here, even if the box cannot switch off."""
        context, table = self._context, self._table
        self._conversation.menus = Menus()
        self._conversation.forget()
        context.prefer(asleep=bool(context.home.settings.limits.code), last_game=None)
        with contextlib.suppress(Idle):
            self._wait_for_the_disk()
            table.emit(Goodnight())
            table.say(Line("box.goodnight"))
        self._conversation.loop.stay_awake()
        while self._is_updating():
            self._conversation.rest(_UPDATE_POLL)
        while not self._power_off():
            table.go_on("unplug", Line("box.unplug"))

    def _wait_for_the_disk(self) -> None:
        store = self._context.home.store
        while store.busy:
            self._conversation.rest(_DISK_POLL)  # through the loop, which feeds the watchdog
        store.flush()

    def _switch_off(self, reason: Interruption) -> bool:
        table, activity = self._table, self._menus.activity
        self._conversation.menus = Menus()
        self._conversation.forget()
        if self._is_updating():
            table.say(Line("box.updating"))
            return False
        if isinstance(reason, Idle):
            table.preface(Line("box.idle"))
        store = self._context.home.store
        self._wait_for_the_disk()
        if isinstance(activity, Match) and not activity.over and store.is_kept(GAME):
            table.preface(Line("box.saved"))
        if not self._context.speaker.lost:
            with contextlib.suppress(Idle):
                table.say(Line("box.goodbye"))
        if self._power_off():
            return True
        self._conversation.forget()
        self._conversation.loop.stay_awake()  # or it would try again, aloud, every half hour
        table.go_on("unplug", Line("box.unplug"), Line("box.go_on"))
        return False
