"""Pictures of the closed and the open box, from the same solids that are printed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from manifold3d import Manifold

from companion.table.buttons import RED
from companion.table.pictures import BASE, CREAM, INK, LID, NIGHT

from . import case
from . import sizes as s
from .camera import Camera, Scene
from .case import block, slab
from .outlines import circle, shape

STEEL, BOARD, BLACK = "#c9ced8", "#2f9e5b", "#33363f"
PAINT = (s.TOP - case.ENGRAVED, s.TOP - 0.1)  # the heights of the colour in an engraving


def _buttons() -> Iterator[tuple[Manifold, str]]:
    for button, at in s.PLACE.items():
        size = s.BUTTON[button]
        rim = slab(circle(size + 3.2, at), s.TOP, s.TOP + 2)
        rim = (rim + slab(circle(size + 1, at), s.TOP, s.TOP + 3.5)).hull()
        dome = Manifold.sphere(1, 48).scale((size / 2 - 3, size / 2 - 3, 2.5))
        cap = (dome.translate((*at, s.TOP + 6.5)) + dome.translate((*at, s.TOP + 3))).hull()
        yield rim + cap + slab(circle(size, at), s.TOP - 26, s.TOP), INK[button]
        for x in (at[0] - 4, at[0] + 4):
            yield block((x - 1.4, x + 1.4), (at[1], at[1] + 0.8), (s.TOP - 34, s.TOP - 26)), STEEL
        yield slab(shape(button, s.SHAPE_PLACE[button]), *PAINT), INK[button]
    yield slab(case.EMBLEM, *PAINT), CREAM


def _speaker() -> tuple[Manifold, str]:
    solid = Manifold.cube(s.SPEAKER, center=True)
    return solid.translate((0, s.SPEAKER_Y, s.RIM - s.SPEAKER[2] / 2)), BLACK


def _boards() -> Scene:
    """A Pi 4 with its plugs, from its front right corner, and an encoder."""
    board = block((-85, 0), (0, 56), (0, 1.6))
    ports = [block((-87, -68), (y, y + 14), (1.6, 17)) for y in (3, 22, 40)]
    pi = [
        (board, BOARD),
        (block((-58, -7), (1, 6), (1.6, 9)), BLACK),
        (block((-37, -22), (16, 31), (1.6, 4)), STEEL),
        (block((-10, 3), (22, 33), (-1.4, 0)), INK[RED]),
        (block((-17, -5), (55, 80), (0, 7)), CREAM),
        *((port, STEEL) for port in ports),
        *((block((-115, -87), (y, y + 14), (9, 17)), BLACK) for y in (22, 40)),
    ]
    corner = (s.PI_RIGHT, s.PI_FRONT, s.WALL + s.PI_POST)
    return [
        *((solid.translate(corner), ink) for solid, ink in pi),
        (block((-45, 45), (-62, -27), (s.WALL, s.WALL + 3)), BOARD),
        *((block((x, x + 7), (-35, -29), (5, 12)), CREAM) for x in range(-40, 40, 10)),
    ]


def closed_box(file: Path) -> None:
    screws = [slab(circle(5.6, at), s.TOP - 1, s.TOP - 0.1) for at in s.SCREWS]
    scene = [(case.base(), BASE), (case.lid(), LID), _speaker(), *_buttons()]
    camera = Camera(turn=-20, tilt=44, middle=(6, 0, 36), across=350, pixels=(1120, 720))
    camera.save(camera.picture(scene + [(screw, STEEL) for screw in screws]), file)


def open_box(file: Path) -> None:
    beside = np.array((s.WIDTH + 24, 0, s.TOP + 9))
    lid = [(case.lid(), LID), _speaker(), *_buttons()]
    scene = [(solid.rotate((0, 180, 0)).translate(beside), ink) for solid, ink in lid]
    camera = Camera(turn=0, tilt=14, middle=(116, 0, 34), across=480, pixels=(1200, 620))
    picture = camera.picture([(case.base(), BASE), *_boards(), *scene])
    for words, at, to in (
        ("USB plugs", (-70, 102), (-58, 34, 25)),
        ("Pi", (-14, 102), (-8, 26, 10)),
        ("Power plug", (30, 102), (33, 56, 15)),
        ("Notch for the cable", (104, 102), (s.CABLE_X + 2, s.DEPTH / 2, s.RIM - 6)),
        ("Speaker, facing the holes", (232, 102), (232, s.SPEAKER_Y, 44)),
        ("Encoder", (-50, -106), (-25, -48, 5)),
        ("Header", (18, -106), (18, -9, 17)),
        ("Memory card", (76, -106), (52, 13, 8)),
        ("With the lid turned over, red is on the right", (250, -106), (308, -44, 35)),
    ):
        camera.label(picture, words, (*at, 34), to, NIGHT)
    camera.save(picture, file)
