"""The saved files. Each one's version is one more than the number of its migrations."""

from typing import Any

import msgspec

from companion.family import migrations
from companion.family.children import Roster
from companion.family.preferences import parse_preferences, unusable_fields
from companion.family.records import parse_records
from companion.family.saves import SavedGame, parse_game
from companion.store import Format, Store

GAME = Format("game", parse_game, migrations.OF_THE_GAME)
RECORDS = Format("records", parse_records, migrations.OF_THE_RECORDS)
PREFERENCES = Format("preferences", parse_preferences, migrations.OF_THE_PREFERENCES)
ROSTER = Format("children", lambda content: msgspec.convert(content, Roster))
FORMATS: tuple[Format[Any], ...] = (GAME, RECORDS, PREFERENCES, ROSTER)
RELEASED_FORMATS = (*FORMATS, migrations.MOVE)  # all that a backup or a folder of saves may have

# The preferences again, read for the fields that `PREFERENCES` ignores.
UNUSABLE_PREFERENCES = Format("preferences", unusable_fields, migrations.OF_THE_PREFERENCES)


def load_game(store: Store) -> SavedGame | None:
    return store.load(GAME)
