"""The `[cards]` table of the settings."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import astuple

from companion.games.game import GameSettings
from companion.settings.schema import NAME_RULE, Name
from companion.table.buttons import FIVE

Deck = Annotated[tuple[Name, ...], Meta(max_length=5, description=f"five names, each {NAME_RULE}")]


class Cards(GameSettings, frozen=True):
    """The owner's names for each deck's pictures, in the booklet's order."""

    hat: Deck = ()
    glasses: Deck = ()
    moustache: Deck = ()
    bowtie: Deck = ()

    def __post_init__(self) -> None:
        if any(deck and sum(map(bool, deck)) != len(FIVE) for deck in astuple(self)):
            raise ValueError("a deck has five names, or none")

    def own_words(self) -> Iterable[str]:
        return (name for deck in astuple(self) for name in deck)
