"""Mia London's own events. See docs/commands.md."""

from companion.table.buttons import Button
from companion.table.events import Ask, Event, Start


class CaseStart(Start, frozen=True, tag="start"):
    """With a `target`, the players are one team."""

    target: int | None = None


class AskAbout(Ask, frozen=True, tag="ask"):
    """A prompt about one accessory."""

    accessory: str | None = None


class Card(Event, frozen=True):
    """A card is called."""

    accessory: str
    number: int
    pile: int
    face: Button | None = None
    players: tuple[Button, ...] | None = None  # when the deal is only for some
