"""The verbs that scenes are written in."""

from collections.abc import Callable, Mapping, Sequence

from companion.table.asking import CHOOSING, Asking, Care, Countdown, Prompt
from companion.table.buttons import COLOURS, GREEN, MENU, RED, WHITE, Button
from companion.table.coach import Coach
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
        self.owed: list[Line] = []
        self._preface: list[Line] = []
        self._gathering: str | None = None

    def say(self, *lines: Line) -> None:
        """Speak any preface and the lines to the end. After a pause it is all said again."""
        self._speak(self.with_preface(lines), skippable=False)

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
        coach, asked = self.coach, [ask.player] if ask.player else None
        seconds = self.loop.voice.seconds
        follows_on = together and self._gathering == ask.id
        short = short or (*question, *filter(None, [how]))
        if how and coach.is_first_game_with(how.id, asked or ()):
            question = (*question, how)
        lesson = None if self.owed or follows_on else coach.lesson(ask)
        lines = (*self.owed, *question)
        if lesson and self._preface and seconds([*self._preface, lesson[1], *lines]) > LONGEST_TALK:
            lesson = None  # it waits for a prompt with fewer remarks
        while True:
            if lesson:
                self.emit(Lesson(lesson[0].id))
            prompt = Prompt(
                ask=ask,
                question=self.with_preface((lesson[1], *lines) if lesson else lines),
                more=more,
                help=(*self.menus.where(), *self.owed, *short),
                more_help=more if short_more is None else short_more,
                hint=self.menus.hint(),
                patience=patience,
                care=Care.HEARD if self.owed and care is Care.QUICK else care,
                way_out=way_out,
                countdown=(countdown := countdown or Countdown(0)),
                music=music,
                tension=tension,
                follows_on=follows_on,
            )
            self._gathering, follows_on = None, False
            asking = Asking(self.loop, prompt)
            answer = asking.run()
            if isinstance(answer, SpeakerBack):
                self.preface(*prompt.question[: len(prompt.question) - len(lines) - bool(lesson)])
            elif lesson and asking.unheard <= seconds(lines):
                coach.taught(lesson[0])
                lesson = None
            if isinstance(answer, Button):
                break
            self._attend(answer, ask)
            lines = (*self.owed, *(question or short))
        if how and not asking.unheard:
            coach.learn(how.id, asked)
        coach.answered()
        self.owed = []
        self._gathering = ask.id if answer in COLOURS else None
        return answer

    def go_on(
        self, ask_id: str, *question: Line, short: Sequence[Line] = (), patience: float = CHOOSING
    ) -> None:
        self.ask(Ask(ask_id, (WHITE,)), *question, short=short, patience=patience)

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

    def forget(self) -> None:
        """For the host, as it leaves a scene: drop all that was waiting to be said."""
        self._preface, self.owed = [], []

    def with_preface(self, lines: Sequence[Line]) -> tuple[Line, ...]:
        whole, self._preface = (*self._preface, *lines), []
        return whole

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
        self.menus.open(signal, paused)
        self.preface(*preface)
        self.owed = owed
