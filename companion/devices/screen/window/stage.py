"""The dark panel above the buttons: who speaks, the choices, the winners or the game's display."""

from companion.devices.screen.window.choices import picture_of
from companion.devices.screen.window.view import Stage
from companion.games.cast import DETECTIVE, MASKED, PORTRAITS
from companion.table.buttons import RED, YELLOW, Button
from companion.table.pictures import (
    CREAM,
    INK,
    PANEL,
    STAGE_WIDTH,
    Pen,
    centred,
    crown,
    mask,
    person,
    row,
)

ABOVE = dict(zip(Button, row(len(Button), 156), strict=True))  # the x of each button
_GROUP = (
    ("pickle", 440, 118, 100),
    ("custard", 528, 100, 116),
    (DETECTIVE, 654, 88, 160),
    ("doodle", 782, 100, 116),
    (MASKED, 882, 120, 92),
)


def draw_stage(pen: Pen, stage: Stage) -> None:
    if stage.speaker:
        PORTRAITS.get(stage.speaker.voice, person)(pen.at(STAGE_WIDTH / 2, 76, 164))
        pen.text(CREAM, stage.speaker.name, STAGE_WIDTH / 2, 182, 36)
    elif stage.choices:
        for button, choice in stage.choices.items():
            _choice(pen, button, choice)
        if stage.topic == "games" and stage.choices.keys() <= {RED, YELLOW}:  # room to spare
            _cast(pen)
    elif stage.topic:
        picture_of(stage.topic)(centred(pen))
    elif stage.winners:
        _confetti(pen)
        for winner, x in zip(stage.winners, row(len(stage.winners), 140), strict=True):
            pen.token(winner, x, 134, 54)
            crown(pen.at(x, 48, 92))
    elif stage.winners is not None:
        mask(centred(pen))
    else:
        stage.display.draw(pen)


def _choice(pen: Pen, button: Button, choice: str) -> None:
    x = ABOVE[button]
    pen.box(INK[button], x - 72, 14, 144, 164, corner=24)
    pen.box(PANEL, x - 67, 19, 134, 154, corner=19)
    pen.shape(INK[button], (x - 20, 177), (x + 20, 177), (x, 198))
    picture_of(choice)(pen.at(x, 96, 108))


def _cast(pen: Pen) -> None:
    for voice, x, y, size in _GROUP:
        PORTRAITS[voice](pen.at(x, y, size))


def _confetti(pen: Pen) -> None:
    for n, ink in enumerate([*INK.values()] * 3):
        for side in (-1, 1):
            x = STAGE_WIDTH / 2 + side * (285 + n * 71 % 170)
            pen.disc(ink, x, 10 + n * 67 % 185, 4 + n % 4)
