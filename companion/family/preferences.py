"""What was chosen with the buttons or on the page, apart from the children."""

from typing import Any

import msgspec

from companion.family.saves import require_playable
from companion.family.seats import FIRST_SEATS, Seats
from companion.games.game import Frozen, Lineup
from companion.settings.resolving import Overrides
from companion.table.buttons import Button


class LastGame(Frozen, frozen=True):
    """A game that was announced as the evening's last, and the limits that made it so."""

    id: str
    games: int
    minutes: float


class Preferences(Frozen, frozen=True):
    """The overrides of settings, and the choices that have no setting. None is no choice."""

    overrides: Overrides = {}
    tips: bool | None = None  # None: until a game is known
    last_lineup: Lineup | None = None
    last_seats: Seats = msgspec.field(default_factory=FIRST_SEATS.copy)  # who played its colours
    earlier_lineups: dict[str, tuple[Lineup, Seats]] = {}  # the same two, for each other game
    usb: dict[Button, int] | None = None  # as the wiring test learned it
    usb_ports: dict[Button, str] | None = None  # of buttons that share a number on two encoders
    last_game: LastGame | None = None  # until the goodnight; only with a code
    asleep: bool = False  # a limit was reached, and the code has not been pressed since

    def __post_init__(self) -> None:
        if self.last_lineup:
            require_playable(self.last_lineup)
        for lineup, _ in self.earlier_lineups.values():
            require_playable(lineup)

    def lineups_apart_from(self, game: str) -> dict[str, tuple[Lineup, Seats]]:
        """The last line-up and seats of every other game."""
        lineups = dict(self.earlier_lineups)
        if self.last_lineup:
            lineups[self.last_lineup.game] = self.last_lineup, self.last_seats
        return {name: played for name, played in lineups.items() if name != game}


def unusable_fields(content: dict[str, Any]) -> dict[str, str]:
    """The cause for each field that is impossible, or names a game that has gone."""
    causes = {}
    for name, value in content.items():
        try:
            msgspec.convert({name: value}, Preferences)
        except msgspec.ValidationError as error:
            causes[name] = str(error)
    return causes


def parse_preferences(content: dict[str, Any]) -> Preferences:
    """Read the saved preferences. An unusable field is dropped, and the others are kept."""
    unusable = unusable_fields(content)
    return msgspec.convert({k: v for k, v in content.items() if k not in unusable}, Preferences)
