"""Checks the owner's files of lines, in every language."""

from collections.abc import Iterator

from companion.health.translation import untranslated_lines
from companion.problem import Problem
from companion.voice.library import Library

_EXAMPLES = 3


def check_lines(library: Library) -> Iterator[Problem]:
    yield from library.problems
    for language, path in library.own_files.items():
        script, problems, unused, updated = library.rewording(language)
        yield from (*problems, *unused)
        if not problems and not unused:
            yield Problem.of("ok", found=path)
        if updated:
            examples = ", ".join(updated[:_EXAMPLES])
            yield Problem.of("old_lines.updated", path=path, count=len(updated), examples=examples)
        if language not in library.shipped_files and (
            count := len(untranslated_lines(script, library.shipped(language)))
        ):
            yield Problem.of("untranslated", path=path, count=count, language=language)
