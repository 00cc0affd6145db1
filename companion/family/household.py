"""Reads and changes one family's settings, children, choices, records and recordings."""

import contextlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from companion.atomic_write import atomic_write
from companion.family import migrations, sd_card_edits
from companion.family.children import Roster
from companion.family.formats import (
    FORMATS,
    GAME,
    PREFERENCES,
    RECORDS,
    ROSTER,
    UNUSABLE_PREFERENCES,
)
from companion.family.own_files import note_changes_on_card, open_library
from companion.family.paths import Paths
from companion.family.preferences import Preferences
from companion.family.records import Records
from companion.family.saves import SavedGame
from companion.family.seats import Seats
from companion.games import GAMES
from companion.games.game import AnyGame, GameSettings
from companion.operating_system import sync
from companion.problem import Problem
from companion.settings.reading import find_settings, open_settings
from companion.settings.resolving import Override, carried_over, resolve, still_standing
from companion.settings.schema import Settings
from companion.settings.values import list_settings
from companion.store import Store
from companion.table.line import Name

# Stands in for the folder of saves in a run that keeps none. It is never created.
_NO_STATE = Path("/nonexistent/table-companion")


def settings_schema() -> type[Settings]:
    """The box's own settings, with each game's table."""
    tables = [game.settings for game in GAMES.values() if game.settings]
    fields = [(name, table, table()) for name, table in tables]
    schema = msgspec.defstruct("AllSettings", fields, bases=(Settings,), frozen=True)
    return cast(type[Settings], schema)


class Household:
    """The settings, children, choices and records. `flags` are settings for this run alone."""

    def __init__(
        self,
        config: Path,
        store: Store,
        *,
        flags: Mapping[str, object] | None = None,
        config_expected: bool = False,
    ) -> None:
        self.paths = Paths(config, store.folder or _NO_STATE)
        self.store = store
        self.problems: list[Problem] = []
        self.device_checks: list[Callable[[], list[Problem]]] = []  # each gives what is wrong now
        self.players: dict[str, Name] = {}  # the name called at each colour; changed in place
        self._flags = dict(flags or {})
        self._config_expected = config_expected
        self._schema = settings_schema()
        self.known_settings = list_settings(self._schema)
        self._open()

    def reopen(self) -> None:
        """Read every file again. A setting that the page has changed no longer obeys its flag."""
        before = self.preferences.overrides
        self.store.reopen()
        self._open()
        now = self.preferences.overrides
        self._flags = {n: v for n, v in self._flags.items() if now.get(n) == before.get(n)}
        self._resolve()

    @property
    def roster(self) -> Roster:
        return self.store.load(ROSTER) or Roster()

    @property
    def records(self) -> Records:
        return self.store.load(RECORDS) or Records()

    @property
    def preferences(self) -> Preferences:
        return self.store.load(PREFERENCES) or Preferences()

    @property
    def names(self) -> list[Name]:
        """The names to be spoken: the children's, and any words that the games' settings add."""
        children = (self.name_of(child.id) for child in self.roster.children if child.name)
        words = (word for game in GAMES.values() for word in self.settings_of(game).own_words())
        return [*children, *map(Name, dict.fromkeys(filter(None, words)))]

    def name_of(self, child_id: str) -> Name:
        child = self.roster.child(child_id)
        return Name(child.name, child.spelling, child.id) if child else Name("")

    def set_spoken_names(self, seats: Seats) -> None:
        """Set the name that the narrator says for each colour, from the child who sits there."""
        self.players.clear()
        self.players.update({colour: self.name_of(child) for colour, child in seats.items()})

    def settings_of(self, game: AnyGame) -> GameSettings:
        return getattr(self.settings, game.settings[0]) if game.settings else GameSettings()

    def choose(self, name: str, value: object) -> None:
        """Override a setting, by its dotted name. A ValueError names what is expected."""
        setting = self.known_settings.get(name)
        if not setting or setting.table == "names":
            raise ValueError(f"{name} is not a setting that can be chosen")
        try:
            chosen = setting.applied(self.settings, value, self.library.languages)
        except ValueError as error:
            raise ValueError(f"{name} {error}") from None
        override = Override(setting.plain_value_in(chosen), self._file.values.get(name))
        self._flags.pop(name, None)
        self.prefer(overrides=self.preferences.overrides | {name: override})

    def prefer(self, **fields: Any) -> None:  # noqa: ANN401
        """Change fields of the preferences, such as `tips`."""
        if (preferences := replace(self.preferences, **fields)) != self.preferences:
            self.store.save(PREFERENCES, preferences)
        self._resolve()

    def unusable_choices(self) -> dict[str, str]:
        """The reason why each unusable saved choice is ignored, by its name."""
        fields = Store(self.store.folder, writes="never").load(UNUSABLE_PREFERENCES) or {}
        return fields | self._unusable_overrides

    def carry_over_to(self, config: Path) -> None:
        """Prepare a restore: save overrides that keep these settings and seats under `config`."""
        file = open_settings(config, self.library.languages, self._schema)
        self.prefer(overrides=carried_over(self.preferences.overrides, self._file.settings, file))
        self.store.save(ROSTER, replace(self.roster, names_in_file=sd_card_edits.names_in(file)))

    def keep_roster(self, roster: Roster) -> None:
        if roster != self.roster:
            self.store.save(ROSTER, roster)

    def keep_records(self, records: Records) -> None:
        if records != self.records:
            self.store.save(RECORDS, records)

    def record_result(self, save: SavedGame) -> None:
        """Update the records with that game's result, or remove a result that was taken back."""
        self.keep_records(self.records.following(save))

    def start_afresh(self, child_id: str) -> None:
        """Forget all that a child has earned and been taught, and her part in the saved game."""
        if (save := self.store.load(GAME)) and child_id in save.seats.values():
            seats = {colour: child for colour, child in save.seats.items() if child != child_id}
            self.store.save(GAME, replace(save, seats=seats))
        self.keep_records(self.records.without_child(child_id))

    def remove_child(self, child_id: str) -> None:
        """Forget a child, her progress and her recording. Raises OSError if the disk refuses."""
        self.start_afresh(child_id)
        self.keep_roster(self.roster.without(child_id))
        self.store.commit()
        with contextlib.suppress(OSError):  # ids are never reused, so a leftover file is harmless
            self.remove_recording(child_id)

    def recording(self, subject: str) -> Path:
        """Where the page's recording for a child's id or a line's id is, if there is one."""
        return self.paths.page_recordings / f"{subject}.wav"

    def keep_recording(self, subject: str, sound: bytes) -> None:
        """Write a recording. If the disk refuses, raises OSError and keeps the earlier one."""
        self.store.commit()  # a new child is written first, so that no recording lacks its child
        self.paths.page_recordings.mkdir(parents=True, exist_ok=True)
        sync(self.paths.state)
        atomic_write({self.recording(subject): [sound]})

    def remove_recording(self, subject: str) -> None:
        self.recording(subject).unlink(missing_ok=True)
        with contextlib.suppress(OSError):
            sync(self.paths.page_recordings)

    def take_problems(self) -> list[Problem]:
        """Remove and return the new problems. The store's thread may be adding to them."""
        sources = (self.problems, self.library.problems, self.store.problems)
        return [source.pop(0) for source in sources for _ in range(len(source))]

    def _open(self) -> None:
        """Read the files, and save whatever has changed on the SD card since the last time."""
        if self.store.is_kept(PREFERENCES):
            note_changes_on_card(self.paths)
        self.library = open_library(self.paths)
        self.config, _ = find_settings(self.paths.config)
        self._file = open_settings(
            self.paths.config, self.library.languages, self._schema, expected=self._config_expected
        )
        self.store.load(RECORDS)  # so that damage is announced at the start
        formats = {form.name: form for form in FORMATS}
        migrations.upgrade(self.paths, self.store, formats, self._file, self.library.languages)
        roster, problems = sd_card_edits.with_names_seated(self.roster, self._file)
        self.problems += [*self._file.problems, *problems]
        self.keep_roster(sd_card_edits.with_recordings_assigned(roster, self.paths))
        self.prefer(overrides=still_standing(self.preferences.overrides, self._file))
        self.set_spoken_names(self.roster.seating())

    def _resolve(self) -> None:
        self.settings, self._unusable_overrides = resolve(
            self._file.settings, self.preferences.overrides, self._flags, self.library.languages
        )
