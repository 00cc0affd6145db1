"""Looks up the page's words in the family's language."""

import functools
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_FOLDER = Path(__file__).with_name("words")
LANGUAGES = sorted(folder.name for folder in _FOLDER.iterdir() if folder.is_dir())


class Words:
    """Gives the text for a dotted key and its slots. A language of the owner's gets English."""

    def __init__(self, language: str) -> None:
        self.language = language if language in LANGUAGES else "en"
        self.known = _read(self.language)

    def __call__(self, key: str, **slots: object) -> str:
        one = slots.get("count") == 1 and self.known.get(f"{key}_one")
        return (one or self.known[key]).format(**slots)


class Refusal(Exception):
    """Ends a request with an error page. `key` is under `[refused]` in the words."""

    def __init__(self, key: str, status: int = 400, **slots: object) -> None:
        super().__init__(key)
        self.key, self.status, self.slots = key, status, slots

    def message(self, words: Words) -> str:
        return words(f"refused.{self.key}", **self.slots)


@functools.cache
def _read(language: str) -> dict[str, str]:
    files = (tomllib.loads(file.read_text("utf-8")) for file in (_FOLDER / language).glob("*.toml"))
    return {key: words for file in files for key, words in _dotted(file)}


def _dotted(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
