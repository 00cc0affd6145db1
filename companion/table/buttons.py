from collections.abc import Iterable
from enum import StrEnum


class Button(StrEnum):
    """The six buttons, as they stand on the panel."""

    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"
    BLUE = "blue"
    WHITE = "white"
    MENU = "menu"


RED, YELLOW, GREEN, BLUE, WHITE, MENU = Button
COLOURS = (RED, YELLOW, GREEN, BLUE)  # the players' seats, clockwise
FIVE = (*COLOURS, WHITE)


def in_order(buttons: Iterable[Button]) -> tuple[Button, ...]:
    """Each button once, as they stand on the panel."""
    chosen = set(buttons)
    return tuple(button for button in Button if button in chosen)


def next_clockwise(player: Button, among: Iterable[Button]) -> Button:
    seats = in_order([player, *among])
    return seats[(seats.index(player) + 1) % len(seats)]
