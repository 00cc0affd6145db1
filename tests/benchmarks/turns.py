"""A family that notes, for each press, all that the box said since the press before."""

import re
from pathlib import Path
from typing import NamedTuple

from companion.table.buttons import Button
from companion.table.events import Ask
from companion.voice.library import Library
from tests.family import Family

LIBRARY = Library(Path("/nowhere"))
NAMED = Path(__file__).with_name("named.toml")  # the settings of two named children
_STORIES = re.compile(
    r".*_casebook\..*|.*\.(story|box_is|on_the_trail|(box_)?(caught|escaped|feast|fooled))"
)


def is_story(speech):
    return bool(speech.lines) and all(map(_STORIES.fullmatch, speech.lines))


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
        self.turns, self._answered_up_to = [], 0
        super().__init__(flags, steps=True, **options)

    def _press_when_heard(self, button):
        start, self._answered_up_to = self._answered_up_to, len(self.events)
        lines = [line for at, each in self.speeches.items() if at >= start for line in each.lines]
        heard_at = max(self.room.silent_at, self.now)
        self.turns.append(Turn(self.open, lines, heard_at, len(self.turns), button))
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
