"""All that the box knows about this family: their settings, choices and records."""

import os
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from companion.host.preferences import Preferences, load_preferences
from companion.host.records import Records, load_records
from companion.problem import Problem
from companion.settings.reading import read_settings
from companion.settings.schema import Settings
from companion.store import Store
from companion.voice.library import Library


class Household:
    def __init__(self, config: Path, store: Store, *, config_expected: bool = False) -> None:
        self.store = store
        self.library = Library(config.parent)
        self.problems: list[Problem] = []
        self.settings = Settings()
        if config_expected or os.path.exists(config):
            self.settings, self.problems = read_settings(config, self.library.languages)
        self.preferences = load_preferences(store)
        self.settings = self.preferences.over(self.settings, self.library.languages)
        self.records = load_records(store)

    def prefer(self, **choices: Any) -> None:  # noqa: ANN401
        self.settings = Preferences(**choices).over(self.settings, self.library.languages)
        chosen = replace(self.preferences, **choices)
        if chosen != self.preferences:
            self.preferences = chosen
            self.store.save("preferences", chosen)

    def record(self, records: Records) -> None:
        if records != self.records:
            self.records = records
            self.store.save("records", records)

    def take_problems(self) -> list[Problem]:
        """Those that have come up since the last call."""
        sources = (self.problems, self.library.problems, self.store.problems)
        problems = [problem for source in sources for problem in source]
        for source in sources:
            source.clear()
        return problems
