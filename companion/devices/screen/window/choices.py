"""A picture for each choice in the lobby and the menus, for a child who cannot read."""

from companion.games import GAMES
from companion.table.pictures import (
    CREAM,
    DUSK,
    GOLD,
    PANEL,
    Pen,
    Picture,
    arc,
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
    arc(pen, CREAM, (50, 54), 38, 12, (0, 268))
    pen.shape(CREAM, (46, 2), (72, 22), (46, 42))


def _go_on(pen: Pen) -> None:
    pen.shape(CREAM, (8, 38), (52, 38), (52, 16), (94, 50), (52, 84), (52, 62), (8, 62))


def _new(pen: Pen) -> None:
    pen.box(DUSK, 12, 12, 76, 76, corner=12)
    pen.text(CREAM, "?", 50, 50, 80)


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


def _back(pen: Pen) -> None:
    arc(pen, CREAM, (54, 58), 32, 14, (-90, 90))
    pen.box(CREAM, 26, 76, 29, 14)
    pen.shape(CREAM, (55, 26), (38, 26), (38, 8), (6, 33), (38, 58), (38, 40), (55, 40))


def _sliders(pen: Pen) -> None:
    for x, y in ((32, 22), (70, 50), (44, 78)):
        pen.box(DUSK, 8, y - 4, 84, 8, corner=4)
        pen.disc(CREAM, x, y, 12)


def _door(pen: Pen) -> None:
    pen.box(DUSK, 20, 8, 60, 80, corner=4, rim=6)
    pen.shape(CREAM, (20, 8), (62, 20), (62, 98), (20, 88))
    pen.disc(PANEL, 52, 58, 4)


def _power(pen: Pen) -> None:
    arc(pen, CREAM, (50, 54), 38, 11, (-60, 240))
    pen.box(CREAM, 44, 6, 12, 46, corner=6)


def _loudspeaker(pen: Pen, waves: int = 2) -> None:
    pen.shape(CREAM, (8, 36), (26, 36), (50, 14), (50, 86), (26, 64), (8, 64))
    for wave in range(waves):
        arc(pen, GOLD, (50, 50), 22 + 18 * wave, 8, (-50, 50))


def _clock(pen: Pen) -> None:
    pen.disc(CREAM, 50, 50, 42, rim=9)
    pen.box(GOLD, 46, 24, 8, 30, corner=4)
    pen.box(GOLD, 46, 46, 26, 8, corner=4)


def _language(pen: Pen) -> None:
    pen.box(CREAM, 4, 14, 92, 58, corner=18)
    pen.shape(CREAM, (24, 70), (48, 70), (20, 92))
    pen.text(PANEL, "abc", 50, 42, 52)


def _bulb(pen: Pen) -> None:
    pen.disc(GOLD, 50, 36, 30)
    pen.shape(GOLD, (28, 55), (72, 55), (62, 74), (38, 74))
    pen.box(CREAM, 38, 78, 24, 16, corner=6)


def _parent(pen: Pen) -> None:
    person(pen.at(32, 50, 90))
    person(pen.at(80, 69, 50))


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
    "back": _back,
    "settings": _sliders,
    "leave": _door,
    "off": _power,
    "loud": _loudspeaker,
    "quiet": lambda pen: _loudspeaker(pen, waves=1),
    "pace": _clock,
    "language": _language,
    "tips": _bulb,
    "page": _parent,
}
