"""The verbs that scenes are written in."""

from collections.abc import Mapping, Sequence

from companion.table.asking import CHOOSING, Asking, Care, Countdown, Prompt
from companion.table.buttons import COLOURS, GREEN, RED, WHITE, Button
from companion.table.coach import Addition, Coach
from companion.table.conversation import Conversation
from companion.table.dealing import Call, Dealing
from companion.table.effects import SECONDS, Effect
from companion.table.events import Ask, Lesson
from companion.table.line import Line
from companion.table.loop import SpeakerBack
from companion.table.story import Storyteller


class Table:
    """What a scene speaks, asks and deals through."""

    def __init__(self, conversation: Conversation) -> None:
        self.emit = conversation.loop.emit
        self.coach = Coach()
        self.teller = Storyteller(conversation.loop)
        self.pace = 2.0
        self.pace_is_chosen = False
        self.answer_seconds = 0.0
        self._conversation = conversation
        self._loop = conversation.loop
        self._asked_together: str | None = None  # the last ask, if more answers to it may follow

    def say(self, *lines: Line) -> None:
        """Speak any preface and the lines to the end. After a pause it is all said again."""
        whole = [*self._conversation.take_remarks(), *lines]
        self._conversation.talked += self._loop.voice.seconds(whole)
        self._conversation.speak(whole, skippable=False)

    def tell(self, *story: Line) -> None:
        """Speak a story, which white skips."""
        self.say()
        self._conversation.speak(story, skippable=True)
        self.teller.told.update(line.id for line in story)

    def preface(self, *lines: Line) -> None:
        """Put remarks before whatever is said next, so that a quick answer can cut them short."""
        self._conversation.remarks += lines

    def owe(self, *instructions: Line) -> None:
        """Put these in the next prompt. They are saved, and said again, until it is answered."""
        self._conversation.owed += instructions

    def sound(self, effect: Effect) -> None:
        """Play an effect to its end."""
        self.say()
        self._loop.play(effect)
        self._conversation.rest(SECONDS[effect])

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
        owed, menus = self._conversation.owed, self._conversation.menus
        short = short or (*question, *filter(None, [how]))
        prompt = Prompt(
            ask=ask,
            question=(*owed, *question),
            more=more,
            help=(*menus.where(), *owed, *short),
            more_help=more if short_more is None else short_more,
            hint=menus.hint(),
            patience=patience,
            care=Care.HEARD if owed and care is Care.QUICK else care,
            way_out=way_out,
            countdown=countdown or Countdown(0),
            music=music,
            tension=tension,
            follows_on=together and self._asked_together == ask.id,
        )
        has_words = question or self.coach.addition(ask, how).after
        answer = self._until_answered(
            prompt, how, again=(*owed, *(question if has_words else short))
        )
        self._conversation.owed, self._conversation.talked = [], 0.0
        self._asked_together = ask.id if answer in COLOURS or care is Care.SECRET else None
        return answer

    def go_on(
        self,
        ask_id: str,
        *question: Line,
        how: Line | None = None,
        short: Sequence[Line] = (),
        patience: float = CHOOSING,
    ) -> None:
        """Wait for white."""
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
        """Ask a question that must be heard out. True for green, and False for red."""
        lines = (*question, Line("box.yes_no"))
        ask = Ask(ask_id, (GREEN, RED))
        return self.ask(ask, *lines, care=Care.HEARD, countdown=countdown) is GREEN

    def deal(self, calls: Sequence[Call], *, count_in: Line, pace: float | None = None) -> bool:
        """Call every card on the beat. False if the speaker was lost and calls went unheard."""
        while calls:
            self.say()
            dealing = Dealing(self._loop, calls, count_in=count_in, pace=pace or self.pace)
            dealing.run()
            calls = calls[dealing.made :]
            if isinstance(dealing.interruption, SpeakerBack):
                return False
            if dealing.interruption:
                self._conversation.open_menu(dealing.interruption, calls[0] if calls else None)
        return True

    def _until_answered(self, prompt: Prompt, how: Line | None, again: Sequence[Line]) -> Button:
        """Ask the prompt. After each pause `again` is asked, with a rule that was not heard out."""
        conversation, coach, ask = self._conversation, self.coach, prompt.ask
        addition = coach.addition(ask, how, lambda lesson: self._has_room_for(lesson, prompt))
        said, heard = list[Line](), set[str]()
        while True:
            remarks, self._asked_together = conversation.take_remarks(), None
            if addition.rule:
                self.emit(Lesson(addition.rule.id))
            lines = (*remarks, *addition.before, *prompt.question, *addition.after)
            asking = Asking(self._loop, prompt._replace(question=lines))
            answer = asking.run()
            said += lines
            if isinstance(answer, SpeakerBack):
                self.preface(*remarks)
            else:
                heard |= asking.heard
            if coach.note_rule(addition, heard):
                addition = coach.addition(ask, how)
            if isinstance(answer, Button):
                coach.note_answer(ask, how, said, heard)
                return answer
            prompt = prompt._replace(question=again, follows_on=False)
            conversation.handle_interruption(answer, prompt)

    def _has_room_for(self, lesson: Addition, prompt: Prompt) -> bool:
        """Whether the prompt owes nothing, and would not make too long a talk with that lesson."""
        conversation = self._conversation
        if conversation.owed or prompt.follows_on:
            return False
        is_all_the_talk = not (conversation.remarks or conversation.talked)
        lines = (*lesson.before, *prompt.question, *lesson.after)
        return is_all_the_talk or conversation.has_room(*lines)
