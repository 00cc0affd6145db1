"""A picture for each choice in the lobby, for a child who cannot read."""

import math

from companion.games import GAMES
from companion.table.pictures import (
    CREAM,
    DUSK,
    Pen,
    Picture,
    cross,
    crown,
    lens,
    mask,
    person,
    tick,
)


def picture_of(choice: str) -> Picture:
    """A choice is one of the host's own, or a game's id, or that and its own name after a slash."""
    game, _, name = choice.partition("/")
    return GAMES[game].pictures.get(name, lens) if game in GAMES else _HOSTS.get(choice, lens)


def _again(pen: Pen) -> None:
    turn = [(math.cos(n / 6), math.sin(n / 6)) for n in range(29)]
    outer, inner = ([(50 + r * x, 54 + r * y) for x, y in turn] for r in (38, 26))
    pen.shape(CREAM, *outer, *reversed(inner))
    pen.shape(CREAM, (46, 2), (72, 22), (46, 42))


def _go_on(pen: Pen) -> None:
    pen.shape(CREAM, (8, 38), (52, 38), (52, 16), (94, 50), (52, 84), (52, 62), (8, 62))


def _new(pen: Pen) -> None:
    pen.box(DUSK, 12, 12, 76, 76, corner=12)
    pen.text(CREAM, "?", 50, 53, 90)


def _players(pen: Pen) -> None:
    for x in (26, 74):
        person(pen.at(x, 50, 60))


def _known(pen: Pen) -> None:
    person(pen.at(36, 50, 84))
    tick(pen.at(80, 30, 46))


def _teach(pen: Pen) -> None:
    """An open book."""
    for spine, edge in ((47, 4), (53, 96)):
        pen.shape(CREAM, (spine, 28), (edge, 16), (edge, 74), (spine, 86))
        for y in (36, 50, 64):
            near, far = (7 * spine + edge) / 8, (spine + 7 * edge) / 8
            pen.shape(DUSK, (near, y + 4), (far, y - 5), (far, y - 1), (near, y + 8))


_HOSTS: dict[str, Picture] = {
    "again": _again,
    "go-on": _go_on,
    "new": _new,
    "player": person,
    "players": _players,
    "known": _known,
    "teach": _teach,
    "yes": tick,
    "no": cross,
    "hider": mask,
    "leader": crown,
}
