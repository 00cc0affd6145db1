"""The verbs that scenes are written in."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from companion.table.asking import CHOOSING, Asking, Care, Countdown, Prompt
from companion.table.buttons import COLOURS, GREEN, MENU, RED, WHITE, Button
from companion.table.coach import Coach, Rule
from companion.table.dealing import Call, Dealing
from companion.table.effects import SECONDS, Effect, note
from companion.table.events import Ask, Lesson
from companion.table.line import Line
from companion.table.loop import Loop, Signal, SpeakerBack
from companion.table.presses import Hold, Press
from companion.table.story import Story

LONGEST_TALK = 12.0  # seconds


class Menus:
    """What the host plugs in. This one has no menus and nothing to add."""

    def open(self, signal: Press | Hold, paused: Ask | Call | None) -> None:
        """On returning, play goes on where it stood."""

    def where(self) -> Sequence[Line]:
        """Where play stands, to begin a prompt's help."""
        return ()

    def hint(self) -> Sequence[Line]:
        return ()


class Table:
    """What a scene speaks, asks and deals through."""

    def __init__(self, loop: Loop) -> None:
        self.loop = loop
        self.emit = loop.emit
        self.menus = Menus()
        self.coach = Coach()
        self.story = Story()
        self.pace = 2.0
        self.answer_seconds = 0.0
        self.told: set[str] = set()  # the stories and steps of this game that are behind it
        self.chapters: set[str] = set()  # the games that have opened one since switching on
        self.owed: list[Line] = []
        self.heard: set[str] = set()  # the lines of the last prompt that were not cut off
        self._preface: list[Line] = []
        self._gathering: str | None = None
        self._talked = 0.0  # seconds since the last answer, stories apart

    def say(self, *lines: Line) -> None:
        """Speak any preface and the lines to the end. After a pause it is all said again."""
        whole = self.with_preface(lines)
        self._talked += self.loop.voice.seconds(whole)
        self._speak(whole, skippable=False)

    def tell(self, *story: Line) -> None:
        """Speak a story, which white skips."""
        self.say()
        self._speak(story, skippable=True)
        self.told.update(line.id for line in story)

    def preface(self, *lines: Line) -> None:
        """Put remarks before whatever is said next, so that a quick answer can cut them short."""
        self._preface += lines

    def owe(self, *instructions: Line) -> None:
        """Put these in the next prompt. They are saved, and said again, until it is answered."""
        self.owed += instructions

    def sound(self, effect: Effect) -> None:
        self.say()
        self.loop.play(effect)
        self.rest(SECONDS[effect])

    def ask(
        self,
        ask: Ask,
        *question: Line,
        how: Line | None = None,
        more: Sequence[Line] = (),
        short: Sequence[Line] = (),
        short_more: Sequence[Line] | None = None,
        patience: float = CHOOSING,
        care: Care = Care.QUICK,
        way_out: Button | None = None,
        countdown: Countdown | None = None,
        music: bool = False,
        tension: int = 0,
        together: bool = False,
    ) -> Button:
        """Wait for one of the lit buttons. Raises TimeUp if the countdown runs out.

        `how` says what to press, and follows the question throughout a child's first game with it.
        `more` names the rarer choices, after a short wait. An unlit press, or `patience` seconds
        of silence, gives the help: where play stands, `short`, and later `short_more`.
        `way_out` works before a careful question has been heard out.
        `together` is for a question asked again after each colour, where every tap counts.
        """
        asked = [ask.player] if ask.player else self.coach.players
        short = short or (*question, *filter(None, [how]))
        ending = [how] if how and self.coach.is_first_game_with(how.id, asked) else []
        prompt = Prompt(
            ask=ask,
            question=(*self.owed, *question),
            more=more,
            help=(*self.menus.where(), *self.owed, *short),
            more_help=more if short_more is None else short_more,
            hint=self.menus.hint(),
            patience=patience,
            care=Care.HEARD if self.owed and care is Care.QUICK else care,
            way_out=way_out,
            countdown=countdown or Countdown(0),
            music=music,
            tension=tension,
            follows_on=together and self._gathering == ask.id,
        )
        again = (*self.owed, *(question if question or ending else short))
        answer, self.heard = self._until_answered(prompt, ending, again)
        if how and how.id in self.heard:
            self.coach.learn(how.id, asked)
        self.coach.prompts += 1
        self.owed = []
        self._gathering = ask.id if answer in COLOURS or care is Care.SECRET else None
        return answer

    def go_on(
        self,
        ask_id: str,
        *question: Line,
        how: Line | None = None,
        short: Sequence[Line] = (),
        patience: float = CHOOSING,
    ) -> None:
        self.ask(Ask(ask_id, (WHITE,)), *question, how=how, short=short, patience=patience)

    def choose(
        self,
        ask_id: str,
        choices: Mapping[Button, str],
        *question: Line,
        more: Sequence[Line] = (),
        short: Sequence[Line] = (),
    ) -> Button:
        """Ask, and tell the window which picture each button stands for."""
        ask = Ask(ask_id, tuple(choices), choices=dict(choices))
        return self.ask(ask, *question, more=more, short=short)

    def confirm(self, ask_id: str, *question: Line, countdown: Countdown | None = None) -> bool:
        lines = (*question, Line("box.yes_no"))
        ask = Ask(ask_id, (GREEN, RED))
        return self.ask(ask, *lines, care=Care.HEARD, countdown=countdown) is GREEN

    def deal(self, calls: Sequence[Call], *, count_in: Line, pace: float | None = None) -> bool:
        """Call every card on the beat. False if the speaker was lost and calls went unheard."""
        while calls:
            self.say()
            dealing = Dealing(self.loop, calls, count_in=count_in, pace=pace or self.pace)
            dealing.run()
            calls = calls[dealing.made :]
            if isinstance(dealing.interruption, SpeakerBack):
                return False
            if dealing.interruption:
                self._open_menu(dealing.interruption, calls[0] if calls else None)
        return True

    def rest(self, seconds: float) -> None:
        until = self.loop.now() + seconds
        if signal := self._sit_out(lambda: until):
            self._attend(signal)

    def has_room(self, *lines: Line) -> bool:
        """Whether the children could hear these too, and not go too long with nothing to do."""
        return self._talked + self.loop.voice.seconds((*self._preface, *lines)) <= LONGEST_TALK

    def forget(self) -> None:
        """For the host, as it leaves a scene: drop all that was waiting to be said."""
        self._preface, self.owed = [], []

    def with_preface(self, lines: Sequence[Line]) -> tuple[Line, ...]:
        whole, self._preface = (*self._preface, *lines), []
        return whole

    def _until_answered(
        self, prompt: Prompt, ending: Sequence[Line], again: Sequence[Line]
    ) -> tuple[Button, set[str]]:
        """After each pause, `again` is asked, with the lesson if that was not heard out."""
        lesson, heard = self._lesson_for(prompt, ending), set[str]()
        while True:
            remarks, self._gathering = self.with_preface(()), None
            if lesson:
                self.emit(Lesson(lesson.id))
            before, after = self.coach.wording(lesson) if lesson else ([], [])
            lines = (*remarks, *before, *prompt.question, *(after or ending))
            asking = Asking(self.loop, prompt._replace(question=lines))
            answer = asking.run()
            if isinstance(answer, SpeakerBack):
                self.preface(*remarks)
            else:
                heard |= asking.heard
            if lesson and heard.issuperset(line.id for line in (*before, *after)):
                self.coach.taught(lesson)
                lesson = None
            if isinstance(answer, Button):
                self._talked = 0.0
                return answer, heard
            self._attend(answer, prompt.ask)
            prompt = prompt._replace(question=again, follows_on=False)

    def _lesson_for(self, prompt: Prompt, ending: Sequence[Line]) -> Rule[Any] | None:
        """A rule waits for a prompt that owes nothing, and has room after its remarks."""
        rule = None if self.owed or prompt.follows_on else self.coach.lesson(prompt.ask)
        if rule and (self._preface or self._talked):
            before, after = self.coach.wording(rule)
            return rule if self.has_room(*before, *prompt.question, *(after or ending)) else None
        return rule

    def _speak(self, lines: Sequence[Line], *, skippable: bool) -> None:
        loop = self.loop
        while lines:
            loop.say(lines)
            loop.light([WHITE] if skippable else [])
            signal = self._sit_out(lambda: loop.silent_at, skippable=skippable)
            loop.light(())
            if signal is None:
                return
            self._attend(signal)
            lines = self.with_preface(lines)

    def _sit_out(self, until: Callable[[], float], *, skippable: bool = False) -> Signal | None:
        loop = self.loop
        while loop.now() < until():
            signal = loop.next(until())
            if not isinstance(signal, Press) or signal.button is MENU:
                if signal:
                    return signal
            elif skippable and signal.calm and signal.button is WHITE:
                loop.play(note(WHITE))
                loop.hush()
            else:
                loop.play(Effect.NOT_NOW)
        return None

    def _attend(self, signal: Signal, paused: Ask | None = None) -> None:
        self.loop.hush()
        if isinstance(signal, SpeakerBack):
            self.rest(SECONDS[Effect.CHIME])
            return
        if isinstance(signal, Press):
            self.loop.play(Effect.MENU)
        self._open_menu(signal, paused)

    def _open_menu(self, signal: Press | Hold, paused: Ask | Call | None) -> None:
        preface, owed = self._preface, self.owed
        self.forget()
        with self.loop.speaker_optional() if signal == Hold(MENU) else contextlib.nullcontext():
            self.menus.open(signal, paused)
        self.preface(*preface)
        self.owed = owed
