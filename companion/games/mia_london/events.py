"""Mia London's own events. See docs/commands.md."""

from companion.table.buttons import Button
from companion.table.events import Ask, Event


class AskAbout(Ask, frozen=True, tag="ask"):
    """A prompt about one accessory."""

    accessory: str | None = None


class Card(Event, frozen=True):
    """A card is called."""

    accessory: str
    number: int
    pile: int
    face: Button | None = None
