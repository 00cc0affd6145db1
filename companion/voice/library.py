"""The scripts and recorded clips at hand: those shipped, with the owner's laid over them."""

import tomllib
from pathlib import Path

from companion import paths
from companion.voice.own_lines import find_own_files, reworded
from companion.voice.script import Script

_BASE_LANGUAGE = "en"  # fills the gaps in a language that the owner adds


class Library:
    """`folder` has the settings file, and may hold `lines/`, `voice/` and `recordings/`."""

    def __init__(self, folder: Path) -> None:
        self.own_lines = folder / "lines"
        self.own_clips = folder / "voice"
        self.recordings = folder / "recordings"
        self.shipped_files = {
            file.stem: file for file in sorted(paths.SHIPPED_LINES.glob("*.toml"))
        }
        self.own_files, self.problems = find_own_files(self.own_lines)
        self.languages = list({**self.shipped_files, **self.own_files})

    def scripts(self, language: str) -> tuple[Script, Script]:
        """The script to speak, and the shipped one to fall back on."""
        shipped = _shipped(language if language in self.shipped_files else _BASE_LANGUAGE)
        if language not in self.own_files:
            return shipped, shipped
        script, problems = reworded(shipped, self.own_files[language], _first_release(language))
        self.problems += problems
        return script, shipped

    def clip_path(self, language: str, clip_name: str) -> Path | None:
        shipped = language if language in self.shipped_files else _BASE_LANGUAGE
        places = (paths.SHIPPED_CLIPS / shipped / clip_name, self.own_clips / language / clip_name)
        return next((place for place in places if _is_file(place)), None)


def _shipped(language: str) -> Script:
    """The box's own file, and one from each folder beside it. A gap is filled with English."""
    files = [paths.SHIPPED_LINES / f"{language}.toml"]
    for english in sorted(paths.SHIPPED_LINES.glob(f"*/{_BASE_LANGUAGE}.toml")):
        translated = english.with_stem(language)
        files.append(translated if translated.exists() else english)
    return Script.from_files(tomllib.loads(file.read_text(encoding="utf-8")) for file in files)


def _first_release(language: str) -> Script:
    file = paths.FIRST_LINES / f"{language}.toml"
    file = file if file.exists() else file.with_stem(_BASE_LANGUAGE)
    return Script.from_files([tomllib.loads(file.read_text(encoding="utf-8"))])


def _is_file(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:
        return False
