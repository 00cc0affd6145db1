"""`make phonemes`: each shipped sentence, above the phonemes that the voice is given for it."""

import argparse
import tempfile
from pathlib import Path

from companion import paths
from companion.studio.phonemes import other_languages, phonemes
from companion.voice.library import Library

LANGUAGES = sorted(file.stem for file in paths.SHIPPED_LINES.glob("*.toml"))


def shipped_script(language):
    with tempfile.TemporaryDirectory() as no_own_files:
        return Library(Path(no_own_files)).scripts(language)[1]


def main(argv=None):
    parser = argparse.ArgumentParser(prog="make phonemes", description=__doc__)
    parser.add_argument("--language", choices=LANGUAGES, help="that language only")
    parser.add_argument("--new", action="store_true", help="only the sentences that have no clip")
    flags = parser.parse_args(argv)
    for language in [flags.language] if flags.language else LANGUAGES:
        script = shipped_script(language)
        for sentence in script.sentences():
            if flags.new and (paths.SHIPPED_CLIPS / language / script.clip_name(sentence)).exists():
                continue
            text, voice = script.respell(sentence.text), script.voice_of(sentence)
            warnings = [f"[read as {other}]" for other in other_languages(text, voice.phonemes)]
            print(f"{sentence.text}\n   ", phonemes(text, voice.phonemes), *warnings)


if __name__ == "__main__":
    main()
