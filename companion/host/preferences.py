"""What was chosen with the buttons. It is laid over the settings file."""

from collections.abc import Collection

import msgspec
from msgspec.structs import replace

from companion.games.game import Frozen, Lineup
from companion.host.saves import require_playable
from companion.settings.schema import Level, Pace, Settings
from companion.store import Store
from companion.table.buttons import Button


class Preferences(Frozen, frozen=True):
    language: str | None = None
    pace: Pace | None = None
    volume: Level | None = None
    tips: bool | None = None  # None: until a game is known
    last_lineup: Lineup | None = None
    usb: dict[Button, int] | None = None  # as the wiring test learned it

    def __post_init__(self) -> None:
        if self.last_lineup:
            require_playable(self.last_lineup)

    def over(self, settings: Settings, languages: Collection[str]) -> Settings:
        volume = settings.audio.within_limits(self.volume or settings.audio.volume)
        return replace(
            settings,
            language=self.language if self.language in languages else settings.language,
            pace=self.pace or settings.pace,
            audio=replace(settings.audio, volume=volume),
        )


def load_preferences(store: Store) -> Preferences:
    saved = store.load("preferences", lambda content: msgspec.convert(content, Preferences))
    return saved or Preferences()
