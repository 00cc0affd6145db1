"""Each kind of problem as a parent is told it."""

import functools
import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from companion.problem import Kind


class Words(NamedTuple):
    """What is wrong, and what to do about it."""

    title: str
    mend: str


def plain_words(kind: Kind, language: str) -> Words:
    """In English, for a language that the box does not ship."""
    languages = _table()[kind]
    return Words(*languages.get(language, languages["en"]))


@functools.cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
