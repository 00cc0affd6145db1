"""`companion restore`"""

import argparse
import os

from companion import backup, paths
from companion.cli.assembly import own_store
from companion.cli.flags import UsageError
from companion.family import Paths


def run(flags: argparse.Namespace) -> int:
    config = flags.config or paths.default_config()
    state = flags.state or paths.default_state()
    if os.path.isdir(config):
        raise UsageError(f"--config: {config} is a folder; name the settings file in it")
    with own_store(state, uses_devices=False):
        try:
            outcome = backup.restore(Paths(config, state), flags.file)
        except backup.BadBackup as error:
            raise UsageError(
                f"cannot restore {flags.file}: {error}; nothing was changed"
            ) from error
    print(f"Restored {flags.file}.")
    if not outcome.in_place:
        print(f"{config.parent} is read-only, so the restored settings are kept with the saves.")
        print(f"The pins stay as {config.name} has them.")
    if outcome.undo.exists():
        print(f"To go back, restore {outcome.undo}")
    if not outcome.undo_is_whole:
        kept = outcome.undo.parent.name
        print("Some replaced files could not go into a backup.")
        print(f"Until the next restore they are in {kept}, beside the saves or the settings.")
    return 0
