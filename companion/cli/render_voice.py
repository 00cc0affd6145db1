"""`companion render-voice`"""

import argparse
import logging

from companion import paths
from companion.cli.assembly import open_household
from companion.cli.flags import UsageError
from companion.store import Store
from companion.studio import StudioError
from companion.voice.pronunciation import Pronunciation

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
        saying = Pronunciation(library, language)
        own, shipped = saying.script, saying.shipped
        if mistakes := [each.message for each in library.problems if each.level == "fault"]:
            raise UsageError(mistakes[0])
        script, clips = (
            (shipped, paths.SHIPPED_CLIPS) if flags.shipped else (own, library.own_clips)
        )
        covered = set() if flags.shipped else set(map(shipped.clip_name, shipped.sentences()))
        sayable = [saying.sentence(name) for name in names if not saying.is_spelled_out(name)]
        covered |= {shipped.clip_name(saying.sentence(n)) for n in names if saying.shipped_clip(n)}
        try:
            report = record(
                script, sayable, clips / language, covered, model=flags.model, voices=flags.voices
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
