from enum import StrEnum

from companion.table.buttons import Button


class Effect(StrEnum):
    """Each is a file in sounds/effects."""

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    WHITE = "white"
    MENU = "menu"
    SECRET = "secret"
    NOT_NOW = "not-now"
    CHIME = "chime"
    TICK = "tick"
    DICE = "dice"
    DRUM_ROLL = "drum-roll"
    FANFARE = "fanfare"
    SNEAKY_FANFARE = "sneaky-fanfare"
    GETAWAY = "getaway"
    MUNCH = "munch"
    SPIT = "spit"
    TOWN = "town"
    GARDEN = "garden"
    ENVELOPE = "envelope"


MUSIC = ("thinking", "closing-in", "last-chance")  # by tension


def note(button: Button) -> Effect:
    return Effect(button.value)


# These share one mixer channel and the rest another, so that a press never cuts a fanfare short.
BUTTON_SOUNDS = frozenset({*map(note, Button), Effect.SECRET, Effect.NOT_NOW})

# How long the voice holds back for an effect to be heard.
SECONDS = {
    **dict.fromkeys(BUTTON_SOUNDS, 0.25),
    Effect.TICK: 0.05,
    Effect.CHIME: 0.7,
    Effect.DICE: 0.5,
    Effect.DRUM_ROLL: 1.3,
    Effect.FANFARE: 1.8,
    Effect.SNEAKY_FANFARE: 1.8,
    Effect.GETAWAY: 1.4,
    Effect.MUNCH: 0.4,
    Effect.SPIT: 0.35,
    Effect.TOWN: 1.5,
    Effect.GARDEN: 1.3,
    Effect.ENVELOPE: 0.9,
}
