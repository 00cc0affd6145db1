"""One game: running its scenes, saving between them, and taking decisions back."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from companion.games import GAMES
from companion.games.game import Lineup, Outcome
from companion.host.context import Context
from companion.host.saves import GAME, MOST_TAKE_BACKS, SavedGame
from companion.table.events import Chapter, Result
from companion.table.interruptions import TakeBack
from companion.table.line import Line
from companion.table.story import Story
from companion.table.teaching import Teaching


class Match:
    """The host's side of one game."""

    can_leave = True

    def __init__(self, context: Context, save: SavedGame) -> None:
        self.save = save
        self._context = context
        self._game = GAMES[save.lineup.game]

    @property
    def can_change_players(self) -> bool:
        return not self._game.begun(self.save.state)

    @property
    def over(self) -> bool:
        return self._game.outcome(self.save.state) is not None

    def where(self) -> Sequence[Line]:
        return [] if self.over else [self._game.where(self.save.state)]

    def rule(self) -> Sequence[Line]:
        return self._game.rule(self.save.state)

    def take_back_offer(self) -> Line | None:
        if not self.save.history:
            return None
        return self._game.take_back_offer(self.save.history[-1]) or Line("pause.take_back")

    def play(self, afterwards: Callable[[Lineup, Outcome], bool]) -> bool:
        """Play to the result, then run `afterwards`, which a take-back can still return from."""
        known = self._context.home.records.without(self.save).roles
        self._context.table.teaching = Teaching(
            known, taught=set(self.save.taught), in_steps=self.save.in_steps
        )
        self._context.table.story = self._story()
        self._context.table.told = set(self.save.told)
        self._pick_up(self.save.state, self.save.history)
        while True:
            try:
                return afterwards(self.save.lineup, self._finish(self._play_scenes()))
            except TakeBack:
                self._take_back()

    def _story(self) -> Story:
        casebook, number = self._game.casebook, self.save.chapter
        if not self._context.home.settings.story:
            return Story(opening=())
        if not casebook or not number:
            return Story()
        owed = self._context.home.records.without(self.save).untold.get(self._game.id, ())
        return casebook.story(Chapter(self._game.id, number))._replace(owed=[*map(Line, owed)])

    def _play_scenes(self) -> Outcome:
        game, table = self._game, self._context.table
        while (outcome := game.outcome(self.save.state)) is None:
            self._keep()
            self._context.announce_problems()
            before, history = self.save.state, self.save.history
            after = game.play(before, table)
            if game.sealed(after) and not game.sealed(before):
                history = ()
            elif game.decision(before):
                history = (*history, before)[-MOST_TAKE_BACKS:]
            self.save = replace(
                self.save,
                state=after,
                history=history,
                told=tuple(sorted(table.told)),
                tips_told=tuple(sorted(table.teaching.told)),
                taught=tuple(sorted(table.teaching.taught)),
                in_steps=table.teaching.in_steps,
            )
        return outcome

    def _keep(self) -> None:
        """Save the game. The records follow its result, whether it is decided or taken back."""
        home = self._context.home
        home.store.save(GAME, self.save)
        home.record(home.records.following(self.save))

    def _finish(self, outcome: Outcome) -> Outcome:
        home, table, lineup = self._context.home, self._context.table, self.save.lineup
        bests = home.records.without(self.save).new_bests(lineup, outcome)
        home.record(home.records.following(self.save))
        home.store.clear(GAME)
        self._context.teach(known=True)
        table.say(*(Line("after.best", player=player) for player in bests))
        table.tell(*table.story.hook)
        self.save = replace(self.save, told=tuple(sorted(table.told)))
        home.record(home.records.following(self.save))
        table.emit(Result(outcome.winners, outcome.scores))
        return outcome

    def _take_back(self) -> None:
        *history, earlier = self.save.history
        table = self._context.table
        table.drop_preface()
        table.preface(Line("pause.taken_back"), *filter(None, [self._game.decision(earlier)]))
        self._pick_up(earlier, tuple(history))

    def _pick_up(self, state: object, history: tuple[object, ...]) -> None:
        lineup = self.save.lineup
        state = self._game.pick_up(state, self.save.state)
        self.save = replace(self.save, state=state, history=history)
        # A lesson that a take-back or a power cut broke into is given again.
        self._context.table.teaching.told = set(self.save.tips_told)
        self._context.teach(known=self._context.home.records.without(self.save).knows(lineup))
        self._context.table.emit(self._game.seats.start_event(lineup, state))
