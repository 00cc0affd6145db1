"""Everything that reads what earlier releases stored for a family.

The functions for one file take its content in one version, and give it in the next. `upgrade`
does what spans several files. Each game migrates its own state and progress.
"""

import contextlib
import os
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import asdict, replace

from companion.family.children import CardRecording, Child, Roster
from companion.family.own_files import checksum, name_recordings
from companion.family.paths import SETTINGS_FILE, Paths
from companion.family.preferences import parse_preferences
from companion.family.records import parse_records
from companion.family.saves import parse_game
from companion.games import GAMES
from companion.operating_system import sync
from companion.settings.reading import SettingsFile, open_settings
from companion.settings.resolving import Override, Overrides, carried_over, resolve, still_standing
from companion.settings.schema import Name
from companion.settings.values import list_settings
from companion.store import Format, Store
from companion.table.buttons import COLOURS, Button
from companion.table.coach import ENOUGH
from companion.voice.script import digest

Content = dict[str, Any]

_FIRST_SEASON = 12  # up to version 3, a later chapter was a side case
_FIRST_CULPRITS = 5
_MOVING_PREFIX = ".moved-"  # prefix of the temporary name of a recording whose child changed colour


def _lessons_of(roles: Iterable[str]) -> dict[str, int]:
    """Mark as known each line of those roles. Version 2 kept roles, and not lines."""
    lines = {role: ids for game in GAMES.values() for role, ids in game.old_roles.items()}
    return {line: ENOUGH for role in roles for line in lines.get(role, [role])}


def _states_from(version: int, content: Content) -> Content:
    game = GAMES.get(content["lineup"]["game"])
    if not game or not (migrate := game.state_migrations.get(version)):
        return content
    history = [migrate(state) for state in content.get("history", ())]
    return content | {"state": migrate(content["state"]), "history": history}


def _game_from_1(content: Content) -> Content:
    return _states_from(1, content)


def _game_from_2(content: Content) -> Content:
    rest = dict(_states_from(2, content))
    taught, tips, _ = (rest.pop(name, ()) for name in ("taught", "tips_told", "in_steps"))
    heard = {p: _lessons_of(role for who, role in taught if who == p) for p, _ in taught}
    return rest | {"heard": heard, "told": [*rest.get("told", ()), *tips]}


def _game_from_3(content: Content) -> Content:
    """A side case ends with the culprit that it began with."""
    if (past := (content.get("chapter") or 0) - _FIRST_SEASON) <= 0:
        return content
    return content | {"chapter": None, "side": (past - 1) % _FIRST_CULPRITS + 1}


def _game_from_4(content: Content) -> Content:
    """The colours were the children, and are now their ids."""
    return _states_from(4, content) | {"seats": {colour: colour for colour in COLOURS}}


def _records_from_1(content: Content) -> Content:
    """A game's progress stood among the other fields, and each game takes its own from them."""
    rest, progress = dict(content), {}
    for game in GAMES.values():
        if migrate := game.progress_migrations.get(1):
            progress[game.id] = migrate(rest)
    return rest | {"progress": progress}


def _records_from_2(content: Content) -> Content:
    """A colour has finished a game if it had a role or a score in it. If none had, all have."""
    rest = dict(content)
    roles = rest.pop("roles", {})
    heard = {player: _lessons_of(held) for player, held in roles.items()}
    for game in GAMES.values():
        modes = [m for key, m in rest.get("modes", {}).items() if key.startswith(f"{game.id}/")]
        taught = [p for p in roles if any(role.startswith(f"{game.script}.") for role in roles[p])]
        scored = [p for mode in modes for p in (*mode.get("wins", ()), *mode.get("bests", ()))]
        for player in [*taught, *scored] if taught else COLOURS if modes else ():
            heard.setdefault(str(player), {})[game.id] = ENOUGH
    return rest | {"heard": heard}


def _records_from_3(content: Content) -> Content:
    """The second season begins at its first chapter. Side cases had hooks, and have none now."""
    chapters, untold = content.get("chapters", {}), content.get("untold", {})
    return content | {
        "chapters": {book: min(n, _FIRST_SEASON) for book, n in chapters.items()},
        "sides": {book: n - _FIRST_SEASON for book, n in chapters.items() if n > _FIRST_SEASON},
        "untold": {book: [i for i in ids if ".more_" not in i] for book, ids in untold.items()},
    }


def _records_from_4(content: Content) -> Content:
    """A casebook was in four dictionaries, with each colour's latest chapter among its lessons."""
    rest, books = dict(content), dict[str, Content]()
    for field in ("chapters", "sides", "unopened", "untold"):
        for game, value in rest.pop(field, {}).items():
            books.setdefault(game, {})[field] = value
    heard = rest.get("heard", {})
    for game, book in books.items():
        latest = book.get("chapters", 0)
        book["listeners"] = [p for p in heard if heard[p].get(f"{game}/chapter") == latest]
    lessons = {p: {k: n for k, n in heard[p].items() if not k.endswith("/chapter")} for p in heard}
    return rest | {"heard": lessons, "casebooks": books}


def _with_the_totals_before(migrate: Callable[[Content], Content]) -> Callable[[Content], Content]:
    def migrate_both(content: Content) -> Content:
        earlier = content.get("before_last")
        return migrate(content) | {"before_last": earlier and migrate(earlier)}

    return migrate_both


def _preferences_from_1(content: Content) -> Content:
    """The choices were in five fields. What was about the children is read by `upgrade`."""
    gone = ("language", "pace", "volume", "settings", "file_had", "spellings", "moved_recordings")
    rest = {field: value for field, value in content.items() if field not in gone}
    return rest | {"overrides": msgspec.to_builtins(_without_names(_overrides_in(content)))}


def _without_names(overrides: Overrides) -> Overrides:
    return {name: each for name, each in overrides.items() if not name.startswith("names.")}


def _overrides_in(preferences: Content) -> Overrides:
    own_fields = {"language": "language", "pace": "pace", "audio.volume": "volume"}
    chosen = _dict_in(preferences, "settings") | {
        n: preferences.get(f) for n, f in own_fields.items()
    }
    file_had = _dict_in(preferences, "file_had")
    return {n: Override(v, file_had.get(n)) for n, v in chosen.items() if v is not None}


def _dict_in(content: Content, field: str) -> Content:
    return content[field] if isinstance(content.get(field), dict) else {}


OF_THE_GAME = (_game_from_1, _game_from_2, _game_from_3, _game_from_4)
OF_THE_RECORDS = (
    _records_from_1,
    *map(_with_the_totals_before, (_records_from_2, _records_from_3, _records_from_4)),
)
OF_THE_PREFERENCES = (_preferences_from_1,)


class _Move(msgspec.Struct):
    """An earlier release's journal of a swap of two colours: each file's content afterwards."""

    preferences: Content  # of the first version
    records: Any
    game: Any
    vacated: tuple[str, ...] = ()  # the recordings that nothing replaces


def _parse_move(content: Content) -> _Move:
    move = msgspec.convert(content, _Move)
    version = 4 if "sides" in move.records else 3  # a move did not note the versions
    records = Format("records", parse_records, OF_THE_RECORDS).migrated(move.records, version)
    game = move.game and Format("game", parse_game, OF_THE_GAME).migrated(move.game, version)
    return replace(move, records=parse_records(records), game=game and parse_game(game))


MOVE = Format("move", _parse_move)
_FIRST_PREFERENCES: Format[Content] = Format("preferences", dict)  # ignores a later version


def upgrade(
    paths: Paths,
    store: Store,
    formats: Mapping[str, Format[Any]],
    file: SettingsFile,
    languages: Collection[str],
) -> None:
    """Give a roster to a family that has none, and finish a move that was left unfinished.

    The roster is saved after the other files, so an upgrade that a power cut ends is done again.
    The first version of the preferences is then found in their previous copy.
    """
    move = store.load(MOVE)
    if move and not _has_its_recordings(move, paths.page_recordings):
        move = None
        store.clear(MOVE)
    if store.load(formats["children"]) is None:
        disk = Store(store.folder, writes="never")
        old = move.preferences if move else disk.load(_FIRST_PREFERENCES) or {}
        if any(problem.kind == "left_alone" for problem in disk.problems):
            store.leave_alone(formats["children"])  # the names may be in what could not be opened
        base = _with_restored_settings(paths, file, languages)
        chosen = still_standing(_overrides_in(old), base)
        if move:
            if move.game:
                store.save(formats["game"], move.game)
            store.save(formats["records"], move.records)
        if (move or base is not file) and not _has_later_preferences(store):
            overrides = carried_over(_without_names(chosen), base.settings, file)
            preferences = parse_preferences(_preferences_from_1(old))
            store.save(formats["preferences"], replace(preferences, overrides=overrides))
        if old or base is not file:
            names = resolve(base.settings, chosen, {}, languages)[0].names
            roster = _roster(paths, old, asdict(names), chosen)
            in_file = _names_in_file(file, chosen)
            store.save(formats["children"], replace(roster, names_in_file=in_file))
    if move:
        with contextlib.suppress(OSError):  # the next start tries again
            _finish_moving_recordings(move, paths.page_recordings)
            store.clear(MOVE)


def _has_later_preferences(store: Store) -> bool:
    """Whether an upgrade has saved them already, in which case they may hold newer choices."""
    is_later = Format("preferences", lambda content: content is not None, (lambda _: None,))
    return bool(Store(store.folder, writes="never").load(is_later))


def _roster(paths: Paths, preferences: Content, names: Content, chosen: Overrides) -> Roster:
    """The child at each colour, with that colour as her id."""
    recordings = _recordings_by_colour(paths, preferences)
    recorded = {child for recording in recordings.values() for child in recording.children}
    roster = Roster(card_recordings=recordings)
    for colour in COLOURS:
        child = Child(str(colour), names[colour], _spelling(preferences, names[colour]))
        # A child with a cleared name stays, or her file on the SD card would count as a fault.
        if child.name or (f"names.{colour}" in chosen and colour in recorded):
            roster = roster.changed(replace(child, name=str(colour))).changed(child)
    return roster


def _names_in_file(file: SettingsFile, chosen: Overrides) -> dict[Button, str]:
    """The file's name for each colour. One that a mistake hides is taken from its override."""
    earlier = {name: override.file_had for name, override in chosen.items()}
    names = {colour: (earlier | file.values).get(f"names.{colour}") for colour in COLOURS}
    return {colour: name for colour, name in names.items() if name and isinstance(name, str)}


def _spelling(preferences: Content, name: str) -> str:
    try:
        return str(msgspec.convert(_dict_in(preferences, "spellings").get(name, ""), Name))
    except msgspec.ValidationError:
        return ""


def _recordings_by_colour(paths: Paths, preferences: Content) -> dict[str, CardRecording]:
    """Find whose each file such as red.wav is. A moved child's was noted by its name and size."""
    moved, owners = _dict_in(preferences, "moved_recordings"), {}
    for name, (path, meant) in name_recordings(paths, COLOURS).items():
        colour = moved.get(digest(os.fsencode(path.name), path.stat().st_size))
        if colours := [colour] if colour in COLOURS else meant:
            owners[name] = CardRecording(checksum(path), tuple(map(str, colours)))
    return owners


def _has_its_recordings(move: _Move, folder: Path) -> bool:
    """Whether each recording that the move removes has a copy. A backup lacks hidden copies."""
    vacated = {folder / name for name in move.vacated}
    files = {path for path in folder.rglob("*") if path.is_file()}
    return all(
        any(checksum(old) == checksum(new) for new in files - vacated) for old in files & vacated
    )


def _finish_moving_recordings(move: _Move, folder: Path) -> None:
    for staged in list(folder.rglob(f"{_MOVING_PREFIX}*")):
        staged.replace(staged.with_name(staged.name.removeprefix(_MOVING_PREFIX)))
    for path in {folder / name for name in move.vacated} & set(folder.rglob("*")):
        path.unlink()
    if folder.is_dir():
        sync(folder)  # before the move's own file goes


def _with_restored_settings(
    paths: Paths, file: SettingsFile, languages: Collection[str]
) -> SettingsFile:
    """The settings in force after an earlier release's restore onto a read-only SD card.

    It kept the backup's file beside a copy of the SD card's. Later edits on the SD card win.
    """
    if not os.path.exists(paths.restored / SETTINGS_FILE):
        return file
    schema = type(file.settings)
    then, restored = (
        open_settings(paths.restored / name, languages, schema).settings
        for name in ("card.toml", SETTINGS_FILE)
    )
    known = list_settings(schema)
    overrides = {
        name: Override(setting.plain_value_in(restored), setting.plain_value_in(then))
        for name, setting in known.items()
        if setting.table not in ("buttons", "lamps")
    }
    settings = file.settings
    for name, override in still_standing(overrides, file).items():
        with contextlib.suppress(ValueError):
            settings = known[name].applied(settings, override.value, languages)
    return SettingsFile(settings, {n: known[n].plain_value_in(settings) for n in file.values}, [])
