"""Serves the page with waitress, and limits each request's size by who sends it, and where."""

import contextlib
import copy
import math
import socket
import tempfile
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from companion.family import Paths
from companion.page import recordings
from companion.page.app import make_app
from companion.page.forms import Upload
from companion.page.guards import browser_id
from companion.page.link import Link
from companion.page.parts import backup
from companion.page.wording import Refusal

_FORM = 16_384  # bytes: all of a form but its file


class _Body(tempfile.SpooledTemporaryFile[bytes]):
    """Stores an upload as it arrives. One that cannot be kept is read to its end, then refused.

    A browser would show no answer if it were cut off while it sends.
    """

    def __init__(self, refusal: Refusal | None) -> None:
        super().__init__(_FORM)
        self._refusal = refusal

    def append(self, data: bytes) -> None:
        try:
            if not self._refusal:
                self.write(data)
                self.flush()
        except OSError:
            self._refusal = Refusal("disk", 507)
            with contextlib.suppress(OSError):
                self.close()

    def getfile(self) -> "_Body":
        return self

    def seek(self, *where: Any) -> int:  # noqa: ANN401
        """Raises the refusal, if there is one: Bottle seeks before it reads."""
        if self._refusal:
            raise self._refusal
        return super().seek(*where)


def make_server(listener: socket.socket, paths: Paths, link: Link) -> Any:  # noqa: ANN401
    """Makes the server. It holds the limits, since it stores a body before the app sees any."""

    class Parser(HTTPRequestParser):  # type: ignore[misc]
        adj: Any

        def parse_header(self, header: bytes) -> None:
            super().parse_header(header)
            let_in = link.is_let_in(browser_id(self.headers.get("COOKIE", "")))
            if let_in and self.content_length and (upload := _upload_to(self.path)):
                self.adj = copy.copy(self.adj)
                self.adj.max_request_body_size = math.inf
                too_large = self.content_length > upload.most + _FORM
                self.body_rcv.buf = _Body(upload.too_large if too_large else None)

    class Channel(HTTPChannel):  # type: ignore[misc]
        parser_class = Parser

    def answer(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        environ["bottle.request.body"] = environ["wsgi.input"]  # or Bottle would copy it
        return app(environ, start)

    app = make_app(paths, link)
    # An answer waits in memory, at most 16 MB and one file of it, since the card may be full.
    limits = {"max_request_body_size": _FORM, "outbuf_overflow": backup.UPLOAD.most}
    server = create_server(answer, sockets=[listener], **limits)
    server.channel_class = Channel
    return server


def _upload_to(path: str) -> Upload | None:
    if path == backup.RESTORE:
        return backup.UPLOAD
    return recordings.UPLOAD if path.startswith(recordings.FOLDER) else None
