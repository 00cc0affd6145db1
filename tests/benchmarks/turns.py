"""A family that notes, for each press, all that the box said since the press before."""

import re
from pathlib import Path
from typing import NamedTuple

from companion.table.buttons import Button
from companion.table.events import Ask, Say
from companion.voice.library import Library
from tests.family import Family

LIBRARY = Library(Path("/nowhere"))
NAMED = Path(__file__).with_name("named.toml")  # the settings of two named children
_STORIES = re.compile(
    r".*_casebook\..*|.*\.(story|box_is|on_the_trail|(box_)?(caught|escaped|feast|fooled))"
)


class Speech(NamedTuple):
    """A `say` event with the ids of its lines. A call in a deal has none."""

    say: Say
    lines: list[str]

    @property
    def is_story(self):
        return bool(self.lines) and all(map(_STORIES.fullmatch, self.lines))


class Turn(NamedTuple):
    """A prompt that was heard to its end at `t`, after `presses` earlier presses."""

    ask: Ask
    lines: list[str]
    t: float
    presses: int
    pressed: Button


class NotingFamily(Family):
    """It hears every word, and presses a second later. No prompt is passed for it."""

    def __init__(self, flags="", **options):
        self.speeches, self.turns = {}, []  # the speeches by their place in `events`
        self._lines, self._unanswered, self._unread = [], [], []
        super().__init__(flags, steps=True, **options)
        assert not self.seen(Say), "the box spoke before its lines could be noted"
        loop = self.context.loop
        say = loop.say

        def noting(lines):
            self._lines = [line.id for line in lines]
            say(lines)

        loop.say = noting

    def lines_heard(self):
        """The ids of all that has been said since the last call, up to the next prompt."""
        _ = self.ask
        lines, self._unread = self._unread, []
        return lines

    def _see(self, event):
        if isinstance(event, Say):
            self.speeches[len(self.events)] = Speech(event, self._lines)
            self._unanswered += self._lines
            self._unread += self._lines
            self._lines = []
        super()._see(event)

    def _press_when_heard(self, button):
        heard_at = max(self.room.silent_at, self.now)
        self.turns.append(Turn(self.open, self._unanswered, heard_at, len(self.turns), button))
        self._unanswered = []
        super()._press_when_heard(button)


def print_table(measures):
    """Each measure is a function from a language to one figure or several."""
    print(f"\n{'':<66}{'English':<40}French")
    for name, measure in measures.items():
        figures = [measure(language) for language in ("en", "fr")]
        cells = [
            ", ".join(f"{n:.3g}" for n in (f if isinstance(f, tuple) else [f])) for f in figures
        ]
        print(f"{name:<66}{cells[0]:<40}{cells[1]}", flush=True)
