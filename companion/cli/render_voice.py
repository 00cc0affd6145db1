"""`companion render-voice`"""

import argparse
import logging

from companion import paths
from companion.cli.assembly import open_household
from companion.cli.flags import UsageError
from companion.store import Store
from companion.studio import StudioError

log = logging.getLogger(__name__)


def run(flags: argparse.Namespace) -> int:
    try:
        from companion.studio.recording import record
    except ImportError as error:
        needs = f"render-voice needs {error.name}; in a checkout, run: pip install '.[studio]'"
        raise UsageError(needs) from error

    home = open_household(flags, Store(None))
    library, names = home.library, [] if flags.shipped else home.names
    # Names are recorded in every language, since the menu can change it.
    own_languages = library.languages if names else library.own_files
    languages = list(library.shipped_files if flags.shipped else own_languages)
    languages = [language for language in languages if flags.language in (None, language)]
    if not languages:
        raise UsageError(
            f"there are no names in {home.config} and no lines in {library.own_lines} to record"
        )
    for language in languages:
        own, shipped = library.scripts(language)
        if mistakes := [problem.message for problem in library.problems if problem.spoken]:
            raise UsageError(mistakes[0])
        script, clips = (
            (shipped, paths.SHIPPED_CLIPS) if flags.shipped else (own, library.own_clips)
        )
        covered = set() if flags.shipped else set(map(shipped.clip_name, shipped.sentences()))
        try:
            report = record(
                script, names, clips / language, covered, model=flags.model, voices=flags.voices
            )
        except (StudioError, OSError) as error:
            log.error("%s", error)
            return 1
        print(f"{clips / language}: {report}")
    return 0
