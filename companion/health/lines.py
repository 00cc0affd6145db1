"""The owner's files of lines, in every language."""

from collections.abc import Iterator

from companion.health.translation import untranslated_lines
from companion.problem import Kind, Problem, finding
from companion.voice.library import Library

_EXAMPLES = 3


def check_lines(library: Library) -> Iterator[Problem]:
    yield from library.problems
    for language, path in library.own_files.items():
        script, problems, unused, updated = library.rewording(language)
        yield from problems
        yield from (finding("note", text, kind=Kind.OLD_LINES) for text in unused)
        if not problems and not unused:
            yield finding("ok", str(path))
        if updated:
            text = (
                f"{path}: lines that are as an earlier release had them follow today's wording"
                f" ({len(updated)}, such as {', '.join(updated[:_EXAMPLES])})"
            )
            yield finding(
                "note",
                text,
                "to keep an old wording, change a word or a full stop in it",
                kind=Kind.OLD_LINES,
            )
        if language not in library.shipped_files and (
            count := len(untranslated_lines(script, library.shipped(language)))
        ):
            remedy = f"companion doctor --untranslated --language {language} writes them out"
            yield finding(
                "note",
                f"{path}: lines that are still in English: {count}",
                remedy,
                kind=Kind.UNTRANSLATED,
            )
