"""`companion render-voice`"""

import argparse
import logging

from companion import paths
from companion.cli.assembly import open_household
from companion.cli.flags import UsageError
from companion.store import Store
from companion.studio import StudioError
from companion.voice.names import as_sentence
from companion.voice.shipped_names import shipped_name

log = logging.getLogger(__name__)


def run(flags: argparse.Namespace) -> int:
    try:
        from companion.studio.first_names import record_names
        from companion.studio.kokoro import Kokoro
        from companion.studio.recording import record
    except ImportError as error:
        needs = f"render-voice needs {error.name}; in a checkout, run: pip install '.[studio]'"
        raise UsageError(needs) from error

    home = open_household(flags, Store(None))
    library, names = home.library, [] if flags.shipped else [n.text for n in home.names]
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
        common = (name for name in names if shipped_name(language, name))
        covered |= {shipped.clip_name(as_sentence(name, shipped)) for name in common}
        try:
            report = record(
                script, names, clips / language, covered, model=flags.model, voices=flags.voices
            )
            print(f"{clips / language}: {report}")
            if flags.shipped:
                report = record_names(
                    language, script.voice, lambda: Kokoro(model=flags.model, voices=flags.voices)
                )
                print(f"{paths.SHIPPED_NAMES / language}: {report}")
        except (StudioError, OSError) as error:
            log.error("%s", error)
            return 1
    return 0
