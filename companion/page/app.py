"""Makes the page's WSGI application from its guards, its five parts and its error pages."""

import functools
import logging
from collections.abc import Callable, Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from bottle import Bottle, HTTPError, HTTPResponse, request, response

from companion.backup import BadBackup
from companion.family import MOST_CHILDREN, Paths, TooManyChildren
from companion.page import guards
from companion.page.files import Files
from companion.page.forms import discard_upload, take_confirmation
from companion.page.link import Link
from companion.page.parts.backup import BACKUP
from companion.page.parts.box import BOX
from companion.page.parts.casebook import CASEBOOK
from companion.page.parts.children import CHILDREN
from companion.page.parts.health import BUTTONS, HEALTH
from companion.page.parts.part import Part
from companion.page.rendering import render
from companion.page.wording import Refusal, Words
from companion.table.buttons import GREEN

PARTS = (CHILDREN, BOX, CASEBOOK, HEALTH, BACKUP)
_ADDRESSES = {"/": PARTS[0]} | {f"/{part.name}": part for part in PARTS}

log = logging.getLogger(__name__)


def make_app(paths: Paths, link: Link) -> WSGIApplication:
    app, files = Bottle(), Files(paths, link.unwritten)

    def words() -> Words:
        with files.reading() as home:
            return Words(home.settings.language)

    def refused(refusal: Refusal) -> HTTPResponse:
        own = words()
        return HTTPResponse(render("refused", own, cause=refusal.message(own)), refusal.status)

    def with_error_page(handler: Callable[..., object]) -> Callable[..., object]:
        def handle(**parts_of_path: str) -> object:
            try:
                return handler(**parts_of_path)
            except Refusal as refusal:
                raise refused(refusal) from None
            except BadBackup as bad:
                raise refused(Refusal(f"backup.{bad.cause}", name=bad.file)) from None
            except TooManyChildren:
                raise refused(Refusal("too_many", 409, most=MOST_CHILDREN)) from None
            except OSError as error:
                log.warning("%s", error)
                raise refused(Refusal("disk", 507)) from None

        return handle

    def guard() -> None:
        guards.require_own_site(link, open_to_links=_ADDRESSES)
        # An idle phone still polls, which must not make the box ask for green or stay open.
        is_polling = request.path == BUTTONS or request.query_string == "again"
        if not guards.is_let_in(link, may_ask=not is_polling):
            waiting = response.copy(cls=HTTPResponse)  # with the cookie
            waiting.status, waiting.body = 403, render("waiting", words(), green=GREEN)
            raise waiting
        if not is_polling:
            link.touch()

    def show(part: Part) -> str:
        with files.reading() as home:
            own, values = Words(home.settings.language), part.view(home, link)
        confirmation = own.known.get(f"saved.{take_confirmation()}")
        return render("part", own, part=part, parts=PARTS, saved=confirmation, **values)

    def http_error(error: HTTPError) -> object:
        causes = {404: "missing", 405: "missing", 500: "bug"}
        return refused(Refusal(causes.get(error.status_code, "request"), error.status_code))

    app.install(with_error_page)
    app.add_hook("before_request", with_error_page(guard))
    app.add_hook("after_request", discard_upload)
    app.default_error_handler = http_error
    for address, part in _ADDRESSES.items():
        app.get(address, callback=functools.partial(show, part))
    for part in PARTS:
        part.add_routes(app, files, link)
    return _with_headers(app)


def _with_headers(app: WSGIApplication) -> WSGIApplication:
    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        def start_with_more(status: str, headers: list[tuple[str, str]], *rest: Any) -> Any:  # noqa: ANN401
            return start(status, [*headers, *guards.HEADERS.items()], *rest)

        return app(environ, start_with_more)

    return answer
