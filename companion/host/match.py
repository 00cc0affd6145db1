"""One game: running its scenes, saving between them, and taking decisions back."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from companion.family import GAME, MOST_TAKE_BACKS, SavedGame
from companion.games import GAMES
from companion.games.game import Outcome
from companion.host.context import Context
from companion.host.limits import Allowance
from companion.table.asking import DOING
from companion.table.buttons import BLUE, WHITE
from companion.table.coach import Coach, merged
from companion.table.course import Step
from companion.table.events import Ask, Chapter, Result
from companion.table.interruptions import ChangeMode, LimitReached, TakeBack
from companion.table.line import Line
from companion.table.story import Story


class Match:
    """Plays one saved game to its result. The pause menu also asks it for help and take-backs."""

    can_leave = True

    def __init__(self, context: Context, save: SavedGame, allowance: Allowance | None) -> None:
        self.save = save
        self._allowance = allowance
        self._context = context
        self._game = GAMES[save.lineup.game]
        self._moment_at: object = None

    @property
    def can_change_players(self) -> bool:
        return not self._game.begun(self.save.state)

    @property
    def over(self) -> bool:
        return self._game.outcome(self.save.state) is not None

    def where(self) -> Sequence[Line]:
        lines = () if self.over else self._game.where(self.save.state)
        return [lines] if isinstance(lines, Line) else lines

    def help(self, paused: Ask | None) -> Sequence[Line]:
        """The rules of the prompt that was paused, and then whatever else the game offers."""
        rules = self._context.table.coach.help(paused.id if paused else "")
        lines = [*rules, *self._game.rule(self.save.state)]
        return list({line.id: line for line in lines}.values()) or [Line("lobby.rule")]

    def take_back_offer(self) -> Line | None:
        if not self.save.history:
            return None
        return self._game.take_back_offer(self.save.history[-1]) or Line("pause.take_back")

    def play(self, afterwards: Callable[[SavedGame, Outcome], bool]) -> bool:
        """Play to the result, then run `afterwards`, which a take-back can still return from."""
        table, home, save = self._context.table, self._context.home, self.save
        # A forgotten child's colour takes its present name, unless that child plays another.
        now = {c: child for c, child in self._context.seats.items() if child not in save.children}
        home.set_spoken_names(now | save.seats)
        table.coach = self._coach()
        table.teller.story, table.teller.told = self._story(), set(save.told)
        table.owe(*(Line(line, **slots) for line, slots in save.owed))
        self._continue_from(self.save.state, self.save.history)
        while True:
            try:
                return afterwards(self.save, self._finish(self._play_scenes()))
            except TakeBack:
                self._take_back()

    def _coach(self) -> Coach:
        save, records = self.save, self._context.home.records.before(self.save)
        veterans = records.veterans(save.lineup, save.seats)
        return Coach(
            self._game.course,
            save.lineup.players,
            before=records.lessons(save.seats),
            heard=save.heard,
            steps_done=save.told,
            newcomers=[
                player for player in save.lineup.players if veterans and player not in veterans
            ],
            first_case=bool(save.lineup.teach),
            tips=self._context.home.preferences.tips,
        )

    def _story(self) -> Story:
        home, save, casebook = self._context.home, self.save, self._game.casebook
        if not home.settings.story:
            return Story(opening=())
        records = home.records.before(save)
        if casebook and save.side:
            story = casebook.side_case(save.side)
        elif casebook and save.chapter:
            story = casebook.chapter(save.chapter, missed=records.somebody_missed(save))
        else:
            return Story()
        return story._replace(
            chapter=Chapter(self._game.id, save.chapter) if save.chapter else None,
            owed=[*map(Line, records.casebook(self._game.id).untold)],
        )

    def _tell_story_moment(self) -> None:
        table, casebook = self._context.table, self._game.casebook
        names = casebook.moments(self.save.state) if casebook else ()
        lines = (line for name in names if (line := table.teller.story.moments.get(name)))
        untold = table.teller.untold(lines)
        if untold and not self._context.conversation.owed and self._moment_at != self.save.state:
            self._moment_at = self.save.state
            table.tell(untold[0])

    def _play_scenes(self) -> Outcome:
        game, table = self._game, self._context.table
        while (outcome := game.outcome(self.save.state)) is None:
            self._save_and_count()
            self._context.announce_problems()
            if self._allowance:
                self._allowance.warn_if_last(self.save.id)
            state = self.save.state
            table.coach.follow(state)
            if step := table.coach.next_step():
                self._ask_step(step)
            else:
                self._tell_story_moment()
                self._advance_to(game.play(state, table))
            self._copy_table_into_save()
        return outcome

    def _ask_step(self, step: Step[Any]) -> None:
        table = self._context.table
        ask = Ask(step.ask, (BLUE, WHITE) if step.way_round else (WHITE,))
        more = [Line(step.way_round[0])] if step.way_round else []
        pressed = table.ask(ask, *table.coach.step_question(step), more=more, patience=DOING)
        if pressed is BLUE and step.way_round:
            raise ChangeMode(step.way_round[1])
        table.coach.note_step(step)

    def _advance_to(self, after: object) -> None:
        game, before, history = self._game, self.save.state, self.save.history
        if game.sealed(after) and not game.sealed(before):
            history = ()
        elif game.decision(before):
            history = (*history, before)[-MOST_TAKE_BACKS:]
        self.save = replace(self.save, state=after, history=history)

    def _copy_table_into_save(self) -> None:
        """Put into the save what the table has been told, has learned and still owes."""
        table = self._context.table
        self.save = replace(
            self.save,
            told=tuple(sorted(table.teller.told | table.coach.steps_done)),
            heard=merged(table.coach.heard),
            owed=tuple((line.id, line.slots) for line in self._context.conversation.owed),
        )

    def _save_and_count(self) -> None:
        """Save the game. The records follow its result, whether it is decided or taken back."""
        self._context.home.store.save(GAME, self.save)
        self._context.home.record_result(self.save)

    def _finish(self, outcome: Outcome) -> Outcome:
        home, table = self._context.home, self._context.table
        bests = home.records.before(self.save).new_bests(self.save, outcome)
        home.record_result(self.save)
        home.store.clear(GAME)
        if bests:
            news = Line("after.bests") if bests[1:] else Line("after.best", player=bests[0])
            advice = outcome.advice
            then = [f"after.{advice}", "box.yes_no"] if advice else ["lobby.rematch"]
            if self._context.conversation.has_room(news, *map(Line, then)):
                table.say(news)
        table.tell(*table.teller.story.hook)
        self._copy_table_into_save()
        home.record_result(self.save)
        table.emit(Result(outcome.winners, outcome.scores))
        if self._allowance:
            self._allowance.finished.add(self.save.id)
            if self._allowance.used_up:
                raise LimitReached
        return outcome

    def _take_back(self) -> None:
        *history, earlier = self.save.history
        table = self._context.table
        self._context.conversation.forget()
        table.preface(self._game.decision(earlier) or Line("pause.taken_back"))
        self._copy_table_into_save()
        self._continue_from(earlier, tuple(history))

    def _continue_from(self, state: object, history: tuple[object, ...]) -> None:
        state = self._game.pick_up(state, self.save.state)
        self.save = replace(self.save, state=state, history=history)
        self._context.table.emit(self._game.seats.start_event(self.save.lineup, state))
