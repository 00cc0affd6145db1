"""The verbs that scenes are written in."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from companion.table.asking import CHOOSING, Asking, Care, Countdown, Prompt
from companion.table.buttons import COLOURS, GREEN, MENU, RED, WHITE, Button
from companion.table.dealing import Call, Dealing
from companion.table.effects import SECONDS, Effect, note
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.loop import Loop, Signal, SpeakerBack
from companion.table.presses import Fault, Hold, Press
from companion.table.story import Story
from companion.table.teaching import Teaching

LONGEST_TALK = 11.5  # seconds of lessons before there is something to press


class Style(NamedTuple):
    """How this family likes to be hosted. The pause menu may change it at any time."""

    pace: float = 2.0
    answer_seconds: float = 0
    teaching: bool = True  # this mode has never been finished, or tips are switched on


class Table:
    """What a scene speaks, asks and deals through."""

    def __init__(self, loop: Loop) -> None:
        self.style = Style()
        self.teaching = Teaching()
        self.story = Story()
        self.told: set[str] = set()  # the lines of this game's stories, once heard or skipped
        self.next_call: Call | None = None  # while a deal is paused
        # The host's menus. When they return, play goes on where it stood.
        self.on_menu: Callable[[], None] = lambda: None
        self.on_menu_held: Callable[[], None] = lambda: None
        self.on_unknown_held: Callable[[], None] = lambda: None
        # What the host adds to a prompt's help: where play stands, and a hint about the menu.
        self.where: Callable[[], Sequence[Line]] = list
        self.hint: Callable[[], Sequence[Line]] = list
        self.emit = loop.emit
        self.stay_awake = loop.stay_awake
        self._loop = loop
        self._preface: list[Line] = []
        self._lessons: list[Line] = []  # those of the preface that may be given in steps
        self._talked = 0.0  # since the last answer, stories apart
        self._gathering: str | None = None

    def say(self, *lines: Line) -> None:
        """Speak any preface and the lines to the end. After a pause it is all said again."""
        began = self._loop.now()
        self._speak(self._with_preface(lines), skippable=False)
        self._talked += self._loop.now() - began

    def tell(self, *story: Line) -> None:
        """Speak a story, which white skips."""
        self.say()
        self._speak(story, skippable=True)
        self.told.update(line.id for line in story)

    def tell_opening(self, *own: Line) -> None:
        """The game's own opening, unless the host has another. It is told once."""
        story = self.story
        self.tell(*(line for line in story.owed if line.id not in self.told))
        opening = own if story.opening is None else story.opening
        if self.told.issuperset(line.id for line in opening):
            return
        if story.chapter:
            self.emit(story.chapter)
            if story.place:
                self.sound(story.place)
            opening = (*filter(self._loop.voice.is_owners, own), *opening)
        self.tell(*opening)

    def tell_ending(self, own: Line, *, caught: bool) -> None:
        ending = (self.story.caught if caught else self.story.escaped) or ()
        self.tell(*ending, *([own] if not ending or self._loop.voice.is_owners(own) else []))

    def preface(self, *lines: Line) -> None:
        """Put lines before whatever is said next, so that a quick answer can cut them short."""
        self._preface += lines

    def drop_preface(self) -> None:
        self._preface, self._lessons = [], []

    def explain(self, *lines: Line) -> None:
        """As `preface`, but if that makes too long a prompt, they are given in steps."""
        self._preface += lines
        self._lessons += lines

    def teach(self, role: str, players: Collection[Button], *lines: Line) -> None:
        """Explain the lines, once in a game, if the role is new to any of these players."""
        self.explain(*self.teaching.lessons(role, players, *lines))

    def step(self, *lines: Line) -> None:
        """Say these on their own, and wait for white."""
        if not self.teaching.in_steps:
            self.preface(*lines)
        elif lines:
            self.go_on("lesson", *lines, Line("box.hear_more"))

    def fresh_tips(self, *tips: Line) -> list[Line]:
        """Those that this game has not heard, until the mode is known to the box."""
        return self.teaching.untold(tips) if self.style.teaching else []

    def tip(self, *tips: Line) -> None:
        self.preface(*self.fresh_tips(*tips))

    def sound(self, effect: Effect) -> None:
        self.say()
        self._loop.play(effect)
        self.rest(SECONDS[effect])

    def rest(self, seconds: float) -> None:
        until = self._loop.now() + seconds
        if signal := self._sit_out(lambda: until):
            self._attend(signal)

    def ask(
        self,
        ask: Ask,
        *question: Line,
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

        `more` names the rarer choices, after a short wait. An unlit press, or `patience` seconds
        of silence, gives the help: where play stands, `short`, and later `short_more`.
        `way_out` works before a careful question has been heard out.
        `together` is for a question asked again after each colour, where every tap counts.
        """
        self._give_lessons_before(question)
        lessons, lines = self._lessons, self._with_preface(question)
        prompt = Prompt(
            ask=ask,
            question=lines,
            more=more,
            help=(*self.where(), *(short or question)),
            more_help=more if short_more is None else short_more,
            hint=self.hint(),
            patience=patience,
            care=care,
            way_out=way_out,
            countdown=countdown or Countdown(0),
            music=music,
            tension=tension,
            follows_on=together and self._gathering == ask.id,
        )
        while True:
            self._gathering = None
            asking = Asking(self._loop, prompt)
            answer = asking.run()
            self._talked = 0
            if isinstance(answer, Button):
                self._gathering = ask.id if answer in COLOURS else None
                return answer
            self._attend(answer)
            if not isinstance(answer, SpeakerBack):
                lessons = [] if asking.was_heard else lessons
                lines = (*lessons, *(question or short))
            prompt = prompt._replace(question=self._with_preface(lines), follows_on=False)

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
            dealing = Dealing(self._loop, calls, count_in=count_in, pace=pace or self.style.pace)
            dealing.run()
            calls, self._talked = calls[dealing.made :], 0
            if isinstance(dealing.interruption, SpeakerBack):
                return False
            if dealing.interruption:
                self.next_call = calls[0] if calls else None
                try:
                    self._open_menu(dealing.interruption)
                finally:
                    self.next_call = None
        return True

    def listen(self, *lines: Line, seconds: float) -> Press | None:
        """The next press of any contact at all, menu included, for testing the wiring."""
        loop = self._loop
        loop.say(self._with_preface(lines))
        began_at = loop.now()
        while loop.now() < (until := loop.silent_at + seconds):
            signal = loop.next(until)
            if isinstance(signal, Press) and signal.calm and signal.t >= began_at:
                loop.hush()
                loop.play(note(signal.button or WHITE))
                return signal
        return None

    def out_of_order(self) -> list[Fault]:
        return self._loop.presses.out_of_order(self._loop.now())

    def _give_lessons_before(self, question: Sequence[Line]) -> None:
        """Take steps off the front of the preface until the rest fits beside the question."""

        def fits(*lines: Line) -> bool:
            return self._talked + self._loop.voice.seconds(lines) <= LONGEST_TALK

        while self._lessons and self.teaching.in_steps and not fits(*self._preface, *question):
            lessons, waiting = self._lessons, self._with_preface(())
            last = max(waiting.index(lesson) for lesson in lessons) + 1
            counts = (n for n in range(last, 1, -1) if fits(*waiting[:n], Line("box.hear_more")))
            count = next(counts, 1)
            self.step(*waiting[:count])
            self.preface(*waiting[count:])
            self._lessons = [lesson for lesson in lessons if lesson in self._preface]

    def _with_preface(self, lines: Sequence[Line]) -> tuple[Line, ...]:
        whole = (*self._preface, *lines)
        self.drop_preface()
        return whole

    def _speak(self, lines: Sequence[Line], *, skippable: bool) -> None:
        loop = self._loop
        while lines:
            loop.say(lines)
            loop.light([WHITE] if skippable else [])
            signal = self._sit_out(lambda: loop.silent_at, skippable=skippable)
            loop.light(())
            if signal is None:
                return
            self._attend(signal)
            lines = self._with_preface(lines)

    def _sit_out(self, until: Callable[[], float], *, skippable: bool = False) -> Signal | None:
        loop = self._loop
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

    def _attend(self, signal: Signal) -> None:
        self._loop.hush()
        if isinstance(signal, SpeakerBack):
            self.rest(SECONDS[Effect.CHIME])
            return
        if isinstance(signal, Press):
            self._loop.play(Effect.MENU)
        self._open_menu(signal)

    def _open_menu(self, signal: Signal) -> None:
        waiting = self._with_preface(())
        if not isinstance(signal, Hold):
            self.on_menu()
        elif signal.button is MENU:
            self.on_menu_held()
        else:
            self.on_unknown_held()
        self.preface(*waiting)
