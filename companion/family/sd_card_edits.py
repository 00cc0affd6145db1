"""Applies to the roster the names and recordings that a parent has changed on the SD card."""

from msgspec.structs import replace

from companion.family.children import MOST_CHILDREN, CardRecording, Roster, TooManyChildren
from companion.family.own_files import UNREADABLE, checksum, name_recordings
from companion.family.paths import Paths
from companion.problem import Problem
from companion.settings.reading import SettingsFile
from companion.table.buttons import COLOURS, Button
from companion.voice.file_names import key


def names_in(file: SettingsFile) -> dict[Button, str]:
    """The name beside each colour, unless a mistake in the file may be hiding it."""
    return {c: file.values[f"names.{c}"] for c in COLOURS if f"names.{c}" in file.values}


def with_names_seated(roster: Roster, file: SettingsFile) -> tuple[Roster, list[Problem]]:
    """The roster with a child seated for each name that is new in the settings file."""
    names, taken, problems = names_in(file), roster.seats, []
    for colour, name in names.items():
        if name == roster.names_in_file.get(colour, ""):
            continue
        try:
            roster = roster.with_name_from_file(colour, names, was_unnamed=colour not in taken)
        except TooManyChildren:
            problems.append(Problem.of("too_many", colour=colour, name=name, most=MOST_CHILDREN))
    return roster, problems


def with_recordings_assigned(roster: Roster, paths: Paths) -> Roster:
    """The roster with an owner for each new recording that is named after a colour or a child."""
    by_colour = {str(colour): [child] for colour, child in roster.seating().items()}
    by_name: dict[str, list[str]] = {}
    for child in roster.children:
        if child.name:
            by_name.setdefault(key(child.name), []).append(child.id)
    children, known = by_name | by_colour, dict(roster.card_recordings)
    for name, (path, meant) in name_recordings(paths, children).items():
        is_ambiguous = len(meant) > 1 and "?" in path.name
        if not meant or is_ambiguous or (now := checksum(path)) == UNREADABLE:
            continue
        seen = known.get(name)
        # A file that bears a removed child's name is for the next child of that name.
        is_free = seen and meant[0] not in by_colour and not any(map(roster.child, seen.children))
        if not seen or seen.checksum != now or is_free:
            known[name] = CardRecording(now, tuple(c for words in meant for c in children[words]))
    return replace(roster, card_recordings=known)
