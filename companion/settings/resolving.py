"""Decides every setting's value: the file's, unless a later choice or a flag overrides it."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.settings.pins import settle_pins
from companion.settings.reading import SettingsFile
from companion.settings.schema import Settings
from companion.settings.values import list_settings

# Another box's pins could leave this one with no working button, and the children have the names.
_ONLY_IN_THE_FILE = ("buttons", "lamps", "names")


class Override(msgspec.Struct, frozen=True):
    """A value from the buttons, the page or a restore. It holds until the file's value changes."""

    value: Any
    file_had: Any = None  # None until the file has been read with a good value


Overrides = dict[str, Override]  # by the setting's dotted name


def resolve(
    file: Settings, overrides: Overrides, flags: Mapping[str, object], languages: Collection[str]
) -> tuple[Settings, dict[str, str]]:
    """The settings in force, and the cause for each override or flag that had to be passed over."""
    known, settings, unusable = list_settings(type(file)), file, {}
    chosen = {name: override.value for name, override in overrides.items()}
    for name, value in (*chosen.items(), *flags.items()):
        try:
            if name not in known:
                raise ValueError("is not a setting")
            settings = known[name].applied(settings, value, languages)
        except ValueError as error:
            unusable[name] = str(error)
    audio = replace(settings.audio, volume=settings.audio.within_limits(settings.audio.volume))
    return replace(settle_pins(settings)[0], audio=audio), unusable


def still_standing(overrides: Overrides, file: SettingsFile) -> Overrides:
    """The overrides whose setting has not changed in the file since they were made."""
    standing = {}
    for name, override in overrides.items():
        if name not in file.values:
            standing[name] = override
        elif override.file_had in (None, file.values[name]):
            standing[name] = Override(override.value, file.values[name])
    return standing


def carried_over(overrides: Overrides, settings: Settings, file: SettingsFile) -> Overrides:
    """The overrides that make `file` give what `settings` gave with `overrides`."""
    values = {
        name: setting.plain_value_in(settings)
        for name, setting in list_settings(type(settings)).items()
        if setting.table not in _ONLY_IN_THE_FILE
        and setting.value_in(settings) != setting.value_in(file.settings)
    }
    values |= {name: override.value for name, override in overrides.items()}
    return {name: Override(value, file.values.get(name)) for name, value in values.items()}
