"""Every size of the kit, in mm. The parts' sizes are second-hand: none was measured.

Seen from above, x runs to the right and y to the back, from the middle of the lid.
"""

import math

from companion.table.buttons import FIVE, MENU, Button
from companion.table.pictures import Point

WIDTH, DEPTH, CORNER = 208, 164, 18
WALL, LID = 2.4, 3  # a snap-in button grips a panel of 2 to 3.7
INSIDE = 64  # a button and its connectors take 50, above an encoder
RIM = WALL + INSIDE  # the height of the base
TOP = RIM + LID

BUTTON = {**dict.fromkeys(FIVE, 30), MENU: 24}
PRINTED_HOLE = {30: 30.5, 24: 24.3}
SPACING, ARC_RADIUS, ARC_FRONT = 42, 170, -55  # the five buttons lie on an arc
_STEP = 2 * math.asin(SPACING / 2 / ARC_RADIUS)
PLACE: dict[Button, Point] = {
    button: (ARC_RADIUS * math.sin(n * _STEP), ARC_FRONT + ARC_RADIUS * (1 - math.cos(n * _STEP)))
    for n, button in enumerate(FIVE, start=-2)
} | {MENU: (75, 32)}
# Each shape lies behind its button, where a hand does not hide it.
SHAPE_PLACE = {button: (x, y + BUTTON[button] / 2 + 13) for button, (x, y) in PLACE.items()}

SPEAKER, SPEAKER_Y = (84, 43, 32), 36
GRILLES, GRILLE_RADIUS, GRILLE_HOLE = [(-22, SPEAKER_Y), (22, SPEAKER_Y)], 16.5, 4
VENT = 3
CABLE_X, CABLE = 34, 7

SCREWS = [(x * (WIDTH / 2 - 10), y * (DEPTH / 2 - 10)) for x in (-1, 1) for y in (-1, 1)]
SCREW_HOLE, SCREW_HEAD, SCREW_PILOT = 3.4, 6.4, 2.6  # 3 mm countersunk, cutting its own thread

# The Pi has its header at the front and its SD card on the right. A Zero takes the two front posts,
# and a fourth post would stand in the way of its power plug.
PI_RIGHT, PI_FRONT, PI_POST, PI_PILOT = 45, -12, 6, 2.1
PI_HOLES = [(PI_RIGHT - 3.5 - x, PI_FRONT + 3.5 + y) for x, y in ((0, 0), (58, 0), (0, 49))]


def grille(rings: int) -> list[Point]:
    """The middles of the holes over the speaker."""
    spokes = [(0.0, 0.0)] + [
        (GRILLE_RADIUS * ring / rings, math.tau * n / (6 * ring))
        for ring in range(1, rings + 1)
        for n in range(6 * ring)
    ]
    return [(x + r * math.cos(a), y + r * math.sin(a)) for x, y in GRILLES for r, a in spokes]
