"""What a box that has just been switched on says and plays."""

from companion.table.buttons import GREEN, RED
from tests.page.site import seconds_of


def joining(family, colour, *, says_she_is=None):
    """What the box says as that colour joins a game. She says no to every other name."""
    family.press(RED).heard()
    family.press(colour)
    while family.ask.id == "lobby.who":
        family.heard()
        family.press(GREEN if family.ask.name == says_she_is else RED)
    return family.heard()


def recorded_seconds(family, words):
    clip = family.context.narrator.family.clip("en", words)
    return clip and clip.seconds


def recording_heard(family, colour, *, says_she_is=None):
    """The seconds of the family's recording with which that colour is welcomed, if there is one."""
    room, played = family.room, []
    speak = room.speak
    room.speak = lambda speech: played.append(speech) or speak(speech)
    joining(family, colour, says_she_is=says_she_is)
    own = [clip for clip in played[-1].clips if clip.parent == family.context.narrator.family.cache]
    return seconds_of(own[0].read_bytes()) if own else None


def synthesised(family, colour):
    """The words that the box's own voice is given as that colour joins."""
    room, words = family.room, []
    clip = room.clip
    room.clip = lambda text, *rest, **options: words.append(text) or clip(text, *rest, **options)
    joining(family, colour)
    return words
