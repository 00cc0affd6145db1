"""What was chosen with the buttons or on the page. It is laid over the settings file."""

from collections.abc import Mapping
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from companion.games.game import Frozen, Lineup
from companion.host.saves import require_playable
from companion.settings.schema import Level, Name, Pace
from companion.store import Format
from companion.table.buttons import Button

# These settings have fields of their own, where every release looks for them.
_OWN_FIELDS = {"language": "language", "pace": "pace", "audio.volume": "volume"}


class Preferences(Frozen, frozen=True):
    """None wherever nothing has been chosen."""

    language: str | None = None
    pace: Pace | None = None
    volume: Level | None = None
    tips: bool | None = None  # None: until a game is known
    last_lineup: Lineup | None = None
    usb: dict[Button, int] | None = None  # as the wiring test learned it
    usb_ports: dict[Button, str] | None = None  # of buttons that share a number on two encoders
    settings: dict[str, Any] = {}  # the other chosen settings, by dotted name
    file_had: dict[str, Any] = {}  # the file's value of each setting when it was chosen
    spellings: dict[str, Name] = {}  # how a name is to be said, by that name
    moved_recordings: dict[str, Button] = {}  # the colour that a file such as red.wav now has
    asleep: bool = False  # a limit was reached, and the code has not been pressed since

    def __post_init__(self) -> None:
        if self.last_lineup:
            require_playable(self.last_lineup)

    @property
    def choices(self) -> dict[str, Any]:
        """Every chosen setting, by its dotted name."""
        own = {name: getattr(self, field) for name, field in _OWN_FIELDS.items()}
        return self.settings | {name: value for name, value in own.items() if value is not None}

    def with_choices(self, choices: Mapping[str, Any], file_had: Mapping[str, Any]) -> Self:
        return replace(
            self,
            **{field: choices.get(name) for name, field in _OWN_FIELDS.items()},
            settings={name: value for name, value in choices.items() if name not in _OWN_FIELDS},
            file_had={name: value for name, value in file_had.items() if name in choices},
        )

    def after_reading(self, file: Mapping[str, Any]) -> Self:
        """The latest change wins: a choice goes once the file's value is no longer what it was."""
        had = {**file, **self.file_had}
        kept = {n: v for n, v in self.choices.items() if n not in file or file[n] == had[n]}
        return self.with_choices(kept, had)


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
