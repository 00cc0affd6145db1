"""Finds each language's script and clips: the shipped ones, with the owner's changes."""

import functools
import re
import tomllib
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from companion import paths
from companion.edited_toml.names import bare_name, files_in, language_code
from companion.problem import Problem
from companion.voice.clips import Clip, open_clip
from companion.voice.own_lines import Rewording, released, reworded
from companion.voice.script import Script

_BASE_LANGUAGE = "en"  # fills the gaps in a language that the owner adds


class Library:
    """The shipped lines and clips, and those of the owner.

    `folder` has the settings file. It and each of `more_folders` may hold `lines/`, `voice/` and
    `recordings/`. The `unused` files of any of them are ignored.
    """

    def __init__(self, folder: Path, *more_folders: Path, unused: Collection[Path] = ()) -> None:
        self._folders = (folder, *more_folders)
        self.unused = unused
        self.own_lines = folder / "lines"
        self.own_clips = folder / "voice"
        self.recordings = [each / "recordings" for each in self._folders]
        self.shipped_files = {
            file.stem: file for file in sorted(paths.SHIPPED_LINES.glob("*.toml"))
        }
        files = (file for each in self._folders for file in files_in(each / "lines"))
        self.own_files, self.problems = find_own_files(f for f in files if f not in unused)
        self.languages = list({**self.shipped_files, **self.own_files})

    def scripts(self, language: str) -> tuple[Script, Script]:
        """The script to speak, and the shipped one to fall back on."""
        shipped = self.shipped(language)
        if language not in self.own_files:
            return shipped, shipped
        script, problems, unused, _ = self.rewording(language)
        self.problems += problems
        if unused:
            path = self.own_files[language]
            self.problems.append(Problem.of("old_lines", path=path, count=len(unused)))
        return script, shipped

    def shipped(self, language: str) -> Script:
        return _shipped(self._base(language))

    def rewording(self, language: str) -> Rewording:
        """Applies the owner's file for this language to the shipped script."""
        base, file = self._base(language), self.own_files[language]
        own = base != language
        return reworded(_shipped(base), file, released(), language=base, translation=own)

    def clip(self, language: str, name: str) -> Clip | None:
        own = (open_clip(folder / "voice" / language / name) for folder in self._folders)
        return _shipped_clip(self._base(language), name) or next(filter(None, own), None)

    def _base(self, language: str) -> str:
        return language if language in self.shipped_files else _BASE_LANGUAGE


def is_shipped(game_script: str) -> bool:
    """Whether that game has lines. Its folder is looked for first, which spares reading them."""
    in_a_folder = (paths.SHIPPED_LINES / game_script / f"{_BASE_LANGUAGE}.toml").exists()
    return in_a_folder or f"{game_script}.offer" in _shipped(_BASE_LANGUAGE).lines


def find_own_files(files: Iterable[Path]) -> tuple[dict[str, Path], list[Problem]]:
    """The file for each language, and a problem for each that looks meant but is not read."""
    found: dict[str, Path] = {}
    problems = []
    # Shortest first, so that en.toml wins over the en.toml.txt that Notepad makes.
    for file in sorted(files, key=lambda file: len(file.name)):
        name = file.name.lower()
        code = language_code(bare_name(file))
        if proper := re.fullmatch(r"([a-z]{2,3}(-\w+)?)\.toml(\.txt)?", name):
            if found.setdefault(proper[1], file) == file:
                continue
            cause = f"{found[proper[1]].name} is read instead"
        elif code:
            cause = f"it should be plain text named {code}.toml"
        elif ".toml" in name:
            cause = "it should be named for its language, such as en.toml or fr.toml"
        else:
            continue
        problems.append(Problem.of("script.misnamed", path=file, cause=cause))
    return found, problems


def _shipped(language: str) -> Script:
    """Reads the box's own file and one from each folder beside it. English fills any gap."""
    files = [paths.SHIPPED_LINES / f"{language}.toml"]
    for english in sorted(paths.SHIPPED_LINES.glob(f"*/{_BASE_LANGUAGE}.toml")):
        translated = english.with_stem(language)
        files.append(translated if translated.exists() else english)
    return Script.from_files(map(_parsed, files))


@functools.cache
def _parsed(shipped_file: Path) -> dict[str, Any]:
    return tomllib.loads(shipped_file.read_text(encoding="utf-8"))


@functools.lru_cache(maxsize=512)  # a prompt is measured several times before it is spoken
def _shipped_clip(language: str, name: str) -> Clip | None:
    return open_clip(paths.SHIPPED_CLIPS / language / name)
