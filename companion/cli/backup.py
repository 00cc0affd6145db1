"""`companion backup`"""

import argparse
import logging
import os
import zipfile
from pathlib import Path

from companion import backup, paths
from companion.cli.flags import UsageError
from companion.family import Paths
from companion.settings.reading import find_settings

log = logging.getLogger(__name__)


def run(flags: argparse.Namespace) -> int:
    config = flags.config or paths.default_config()
    state = flags.state or paths.default_state()
    if flags.config and not os.path.isfile(settings := find_settings(config)[0]):
        raise UsageError(f"--config: there is no file {settings}")
    if os.path.isfile(flags.file) and not _may_replace(flags.file):
        raise UsageError(
            f"{flags.file} is there already and is not a ZIP file; choose another name"
        )
    try:
        left_out = backup.write(Paths(config, state), flags.file)
    except backup.BadBackup as error:
        raise UsageError(error) from error
    for each in left_out:
        log.warning("%s", each.message)
    if not os.path.isdir(state):
        log.warning("there are no saves in %s", state)
    print(f"The backup is in {flags.file}.")
    return 0


def _may_replace(file: Path) -> bool:
    return file.suffix.lower() == ".zip" or not file.stat().st_size or zipfile.is_zipfile(file)
