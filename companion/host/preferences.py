"""What was chosen with the buttons. It is laid over the settings file."""

from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.games.game import Frozen, Lineup
from companion.host.saves import require_playable
from companion.settings.schema import Level, Pace, Settings
from companion.store import Format
from companion.table.buttons import Button


class Preferences(Frozen, frozen=True):
    """None wherever nothing has been chosen."""

    language: str | None = None
    pace: Pace | None = None
    volume: Level | None = None
    tips: bool | None = None  # None: until a game is known
    last_lineup: Lineup | None = None
    usb: dict[Button, int] | None = None  # as the wiring test learned it
    usb_ports: dict[Button, str] | None = None  # of buttons that share a number on two encoders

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


def unusable_choices(content: dict[str, Any]) -> dict[str, str]:
    """Each choice that is impossible, or names a game that has gone, with the cause."""
    causes = {}
    for name, value in content.items():
        try:
            msgspec.convert({name: value}, Preferences)
        except msgspec.ValidationError as error:
            causes[name] = str(error)
    return causes


def _parse(content: dict[str, Any]) -> Preferences:
    """An unusable choice costs only itself."""
    unusable = unusable_choices(content)
    return msgspec.convert({k: v for k, v in content.items() if k not in unusable}, Preferences)


PREFERENCES = Format("preferences", _parse)
# The same file, read for what `PREFERENCES` passes over.
UNUSABLE_PREFERENCES = Format("preferences", unusable_choices)
