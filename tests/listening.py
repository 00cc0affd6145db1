"""Ways to check a family's game that hold whatever the wordings are."""

import functools
from pathlib import Path

import msgspec

from companion.voice.library import Library
from tests.driver import drive, scripted
from tests.family import Heard


@functools.cache
def _script():
    return Library(Path("/nowhere")).scripts("en")[0]


def says(text, line_id, **slots):
    """Whether `text` has the whole of this English line, in any of its wordings."""
    script = _script()
    return any(
        " ".join(script.fill(line_id, piece, slots).text for piece in script.pieces(wording))
        in text
        for wording in script.lines[line_id]
    )


def events(family, tag):
    """The events of one kind so far, as their JSON would read."""
    return [event for event in map(msgspec.to_builtins, family.events) if event["event"] == tag]


def answer(family, *buttons):
    """What is said in reply to the last of these presses."""
    family.press(*buttons[:-1]).heard()
    return family.press(buttons[-1]).heard()


def said_until(family, ask_id, **fields):
    """All that is said from here to that prompt, by the plainest way."""
    return family.go_to(ask_id, **fields).heard()


def follow(family, script):
    """Plays the script until the game ends or it says "off". Returns all that was ever said."""
    drive(family, scripted(script))
    return Heard(family.speeches.values(), family.context.loop.voice)
