"""All that one family has: children, seats, records, the saved game, choices and settings.

Other packages use these names, and no module inside this one.
"""

from companion.family.children import MOST_CHILDREN, Child, Roster, TooManyChildren
from companion.family.formats import FORMATS, GAME, RECORDS, RELEASED_FORMATS, ROSTER, load_game
from companion.family.household import Household
from companion.family.own_files import files_in_use, files_under, note_files_on_card
from companion.family.paths import OWN_FOLDERS, SETTINGS_FILE, Paths
from companion.family.preferences import LastGame
from companion.family.records import Records
from companion.family.saves import MOST_TAKE_BACKS, SavedGame, new_game
from companion.family.seats import CHILD_ID, Seats
from companion.family.voices import (
    decoded_recordings,
    narrator_for,
    needs_a_recording,
    open_recordings,
)

__all__ = [
    "CHILD_ID",
    "FORMATS",
    "GAME",
    "MOST_CHILDREN",
    "MOST_TAKE_BACKS",
    "OWN_FOLDERS",
    "RECORDS",
    "RELEASED_FORMATS",
    "ROSTER",
    "SETTINGS_FILE",
    "Child",
    "Household",
    "LastGame",
    "Paths",
    "Records",
    "Roster",
    "SavedGame",
    "Seats",
    "TooManyChildren",
    "decoded_recordings",
    "files_in_use",
    "files_under",
    "load_game",
    "narrator_for",
    "needs_a_recording",
    "new_game",
    "note_files_on_card",
    "open_recordings",
]
