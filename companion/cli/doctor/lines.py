"""The owner's files of lines, in every language."""

from collections.abc import Iterator

from companion.cli.doctor.finding import Finding
from companion.cli.flags import UsageError
from companion.host.household import Household
from companion.problem import Problem
from companion.voice.library import Library
from companion.voice.translation import untranslated_lines, yet_to_translate

_EXAMPLES = 3


def check_lines(library: Library) -> Iterator[Finding]:
    yield from map(_finding, library.problems)
    for language, path in library.own_files.items():
        script, problems, unused, updated = library.rewording(language)
        yield from map(_finding, problems)
        yield from (Finding("note", text) for text in unused)
        if not problems and not unused:
            yield Finding("ok", str(path))
        if updated:
            text = (
                f"{path}: lines that are as an earlier release had them follow today's wording"
                f" ({len(updated)}, such as {', '.join(updated[:_EXAMPLES])})"
            )
            yield Finding(
                "note", text, "to keep an old wording, change a word or a full stop in it"
            )
        if language not in library.shipped_files and (
            count := len(untranslated_lines(script, library.shipped(language)))
        ):
            remedy = f"companion doctor --untranslated --language {language} writes them out"
            yield Finding("note", f"{path}: lines that are still in English: {count}", remedy)


def print_untranslated(home: Household) -> int:
    library, language = home.library, home.settings.language
    if language in library.shipped_files:
        wanted = "a language of your own, with its file in"
        raise UsageError(f"--untranslated needs --language and {wanted} {library.own_lines}")
    print(f"# Translate these, and paste them at the end of {library.own_files[language].name}.")
    print(yet_to_translate(*library.scripts(language)), end="")
    return 0


def _finding(problem: Problem) -> Finding:
    if problem.spoken:
        return Finding("MEND", problem.message, "edit that file")
    return Finding("note", problem.message)
