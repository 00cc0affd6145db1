"""All that the box knows about this family: their settings, choices and records."""

import os
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec.structs import asdict, astuple, replace

from companion.games import GAMES
from companion.games.game import AnyGame, GameSettings
from companion.host.preferences import PREFERENCES, Preferences
from companion.host.records import RECORDS, Records
from companion.problem import Problem
from companion.settings.reading import find_settings, read_settings
from companion.settings.schema import Settings
from companion.store import Store
from companion.voice.family_voices import FamilyVoices
from companion.voice.library import Library
from companion.voice.recordings import Recordings, find_recordings


def settings_schema() -> type[Settings]:
    """The box's own settings, with each game's table."""
    tables = [game.settings for game in GAMES.values() if game.settings]
    fields = [(name, table, table()) for name, table in tables]
    schema = msgspec.defstruct("AllSettings", fields, bases=(Settings,), frozen=True)
    return cast(type[Settings], schema)


class Household:
    """One family's files, opened."""

    def __init__(self, config: Path, store: Store, *, config_expected: bool = False) -> None:
        self.store = store
        self.library = Library(config.parent)
        self.config, self.problems = find_settings(config)
        schema = settings_schema()
        self.settings = schema()
        if config_expected or os.path.exists(self.config):
            self.settings, problems = read_settings(self.config, self.library.languages, schema)
            self.problems += problems
        self.preferences = store.load(PREFERENCES) or Preferences()
        self.settings = self.preferences.over(self.settings, self.library.languages)
        self.records = store.load(RECORDS) or Records()

    def settings_of(self, game: AnyGame) -> GameSettings:
        return getattr(self.settings, game.settings[0]) if game.settings else GameSettings()

    @property
    def names(self) -> list[str]:
        """Those of the players, and whatever else the games' settings name."""
        others = (name for game in GAMES.values() for name in self.settings_of(game).own_words())
        return list(dict.fromkeys(filter(None, (*astuple(self.settings.names), *others))))

    def open_recordings(self, cache: Path) -> FamilyVoices:
        """What is wrong with them joins `problems`, some of it only once they are decoded."""
        library = self.library
        found: Recordings = {}
        if os.path.exists(library.recordings):
            _, script = library.scripts(self.settings.language)
            players = asdict(self.settings.names)
            found, problems = find_recordings(
                library.recordings, library.languages, script, players, self.names
            )
            self.problems += problems
        return FamilyVoices(found, cache, self.problems)

    def prefer(self, **choices: Any) -> None:  # noqa: ANN401
        self.settings = Preferences(**choices).over(self.settings, self.library.languages)
        self.preferences = replace(self.preferences, **choices)
        self.store.save(PREFERENCES, self.preferences)

    def record(self, records: Records) -> None:
        if records != self.records:
            self.records = records
            self.store.save(RECORDS, records)

    def take_problems(self) -> list[Problem]:
        """Those that have come up since the last call. The store's thread may be adding to them."""
        sources = (self.problems, self.library.problems, self.store.problems)
        return [source.pop(0) for source in sources for _ in range(len(source))]
