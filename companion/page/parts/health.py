"""The doctor's findings in plain words, the buttons as they are pressed, and the report."""

from bottle import Bottle

from companion import health
from companion.family import Household
from companion.page.files import Files
from companion.page.forms import download
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.problem import Kind, Problem, finding
from companion.table.buttons import Button
from companion.version import version

BUTTONS = "/health/buttons"
# These notes need no mending, but while one stands the page cannot say that all is well.
_DOUBTS = {
    Kind.UNCHECKED,
    Kind.SOCKET,
    Kind.NO_MIXER,
    Kind.MIXER_LEVEL,
    Kind.RECORDINGS_PENDING,
    Kind.SET_ASIDE,
    Kind.READ_ONLY,
    Kind.CRASH,
}


def _findings(home: Household, link: Link) -> list[Problem]:
    unwritten = [
        finding("MEND", f"the box could not write {name}.json", kind=Kind.CANNOT_SAVE)
        for name in link.unwritten
    ]
    return health.findings(home, seen=[*link.problems(), *unwritten])


def _view(home: Household, _files: Files, link: Link) -> dict[str, object]:
    groups: dict[str, dict[health.Words, list[Problem]]] = {"fault": {}, "doubt": {}, "note": {}}
    for each in _findings(home, link):
        # Every change on this page overrides the file, so that is no news.
        if each.verdict != "ok" and each.kind is not Kind.OVERRIDDEN:
            group = "doubt" if each.kind in _DOUBTS else "note"
            words = health.plain_words(each.kind, home.settings.language)
            groups["fault" if each.verdict == "MEND" else group].setdefault(words, []).append(each)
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
