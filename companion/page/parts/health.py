"""The doctor's findings in plain words, the buttons as they are pressed, and the report."""

from bottle import Bottle

from companion import health
from companion.family import Household
from companion.page.files import Files
from companion.page.forms import download
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.problem import Problem
from companion.table.buttons import Button
from companion.version import version

BUTTONS = "/health/buttons"


def _findings(home: Household, link: Link) -> health.Findings:
    unwritten = [Problem.of("cannot_save.unwritten", name=name) for name in link.unwritten]
    return health.findings(home, seen=[*link.problems(), *unwritten])


def _view(home: Household, link: Link) -> dict[str, object]:
    """Groups the problems by level, and then by their heading and advice."""
    groups: dict[str, dict[tuple[str, ...], list[Problem]]] = {"fault": {}, "doubt": {}, "note": {}}
    for _, problem in _findings(home, link):
        if words := problem.shown(home.settings.language):
            groups[problem.level].setdefault(words, []).append(problem)
    return {"groups": groups, "buttons": list(Button), "version": version()}


def _add_routes(app: Bottle, files: Files, link: Link) -> None:
    def report() -> bytes:
        with files.reading() as home:
            text = health.report(_findings(home, link))
        download("table-companion-report.txt", "text/plain; charset=utf-8")
        return text.encode(errors="backslashreplace")

    app.get("/health/report", callback=report)
    app.get(BUTTONS, callback=lambda: {"pressed": link.pressed()})


HEALTH = Part("health", "doodle", _view, _add_routes)
