"""Finds the owner's files of lines."""

import re
from collections.abc import Iterable
from pathlib import Path

from companion.edited_toml.names import bare_name, language_code
from companion.problem import Kind, Problem
from companion.table.line import Line


def unread_lines(message: str, mend: str) -> Problem:
    return Problem(message, (Line("notice.script"),), Kind.SCRIPT, mend)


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
        problems.append(unread_lines(f"{file} is not read: {cause}", "rename or remove that file"))
    return found, problems
