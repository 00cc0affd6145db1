"""Translates between colours, which games see, and the children's ids, which the records keep.

What belongs to players is kept under a key that lists them, such as "red" or "by-ear/red,green".
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from companion.table.buttons import COLOURS, Button

Seats = dict[Button, str]  # the id of the child at each colour

# The colours are the ids of the first four children.
FIRST_SEATS: Seats = {colour: str(colour) for colour in COLOURS}
CHILD_ID = rf"(?:{'|'.join(COLOURS)}|child-[0-9a-f]{{8}})"
_PLAYERS_KEY = re.compile(rf"(.*/)?({CHILD_ID}(?:,{CHILD_ID})*)")


def by_colour(content: Mapping[str, Any], seats: Seats) -> dict[Any, Any]:
    """What is kept for the seated children, under their colours."""
    return _rekeyed(content, {child: colour for colour, child in seats.items()}.get)


def by_child(content: Mapping[Any, Any], seats: Seats) -> dict[str, Any]:
    """What a game keeps under colours, under the ids of the children who sit there."""
    return _rekeyed(content, {str(colour): child for colour, child in seats.items()}.get)


def without_child(content: Mapping[str, Any], child: str) -> dict[str, Any]:
    """The content without the entries of that child and of her teams."""
    return _rekeyed(content, lambda player: None if player == child else player)


def with_unseated(new: dict[str, Any], old: Mapping[str, Any], seats: Seats) -> dict[str, Any]:
    """`new`, with the entries of `old` that `by_colour` would have left out."""
    whole = {key: old[key] for key in old if not set(players_in(key)) <= set(seats.values())}
    for key, value in new.items():
        both_nest = isinstance(value, dict) and isinstance(old.get(key), dict)
        whole[key] = with_unseated(value, old[key], seats) if both_nest else value
    return whole


def players_in(key: object) -> tuple[str, ...]:
    found = _PLAYERS_KEY.fullmatch(str(key))
    return tuple(found[2].split(",")) if found else ()


def teams_in(content: object) -> Iterator[tuple[str, ...]]:
    """The players of every key, at any depth."""
    for key, value in content.items() if isinstance(content, dict) else ():
        yield players_in(key)
        yield from teams_in(value)


def _rekeyed(content: Mapping[Any, Any], rename: Callable[[str], str | None]) -> dict[Any, Any]:
    """Rename the players in every key, at any depth. Drop an entry if `rename` gives None."""
    result = {}
    for key, value in content.items():
        if found := _PLAYERS_KEY.fullmatch(str(key)):
            players = [rename(player) for player in found[2].split(",")]
            if None in players:
                continue
            team = sorted(filter(None, players), key=colours_first)
            key = team[0] if len(team) == 1 and not found[1] else (found[1] or "") + ",".join(team)
        result[key] = _rekeyed(value, rename) if isinstance(value, dict) else value
    return result


def colours_first(player: str) -> tuple[int, str]:
    """A sort key: the colours in their order, and then the other ids."""
    return COLOURS.index(Button(player)) if player in COLOURS else len(COLOURS), player
