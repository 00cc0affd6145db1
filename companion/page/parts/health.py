"""The doctor's findings in plain words, the buttons as they are pressed, and the report."""

from typing import NamedTuple

from bottle import Bottle

from companion import health
from companion.family import Household
from companion.page.files import Files
from companion.page.forms import download
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.problem import Kind
from companion.table.buttons import Button
from companion.version import version

BUTTONS = "/health/buttons"


class Trouble(NamedTuple):
    """The findings of one kind."""

    what: str
    mend: str
    messages: list[str]


def _view(home: Household, _files: Files, link: Link) -> dict[str, object]:
    found = health.findings(home, seen=link.problems())

    def troubles(verdict: str) -> list[Trouble]:
        kinds: dict[health.Words, list[str]] = {}
        for finding in found:
            # Every change on this page overrides the file, so that is no news.
            if finding.verdict == verdict and finding.kind is not Kind.OVERRIDDEN:
                words = health.plain_words(finding.kind, home.settings.language)
                kinds.setdefault(words, []).append(finding.text)
        return [Trouble(*words, messages) for words, messages in kinds.items()]

    return {
        "faults": troubles("MEND"),
        "notes": troubles("note"),
        "buttons": list(Button),
        "version": version(),
    }


def _add_routes(app: Bottle, files: Files, link: Link) -> None:
    def report() -> bytes:
        with files.reading() as home:
            text = health.report(health.findings(home, seen=link.problems()))
        download("table-companion-report.txt", "text/plain; charset=utf-8")
        return text.encode(errors="backslashreplace")

    app.get("/health/report", callback=report)
    app.get(BUTTONS, callback=lambda: {"pressed": link.pressed()})


HEALTH = Part("health", "doodle", _view, _add_routes)
