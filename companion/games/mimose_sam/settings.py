"""The `[mimose]` table of the settings."""

from typing import Annotated

from msgspec import Meta

from companion.games.game import GameSettings


class Dice(GameSettings, frozen=True):
    """The faces of one die."""

    die: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=20)], ...],
        Meta(min_length=1, max_length=20, description="a list of 1 to 20 faces, each from 1 to 20"),
    ] = (1, 1, 2, 2, 3, 3)
