"""waitress, with a limit on each request's size that depends on who sends it, and where."""

import copy
import socket
from typing import Any

from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from companion.family import Paths
from companion.page import recordings
from companion.page.app import make_app
from companion.page.guards import browser_in
from companion.page.link import Link
from companion.page.parts import backup

_FORM = 16_384  # bytes: all of a form but its file


def make_server(listener: socket.socket, paths: Paths, link: Link) -> Any:  # noqa: ANN401
    """waitress stores a whole body before the application sees it, so the limit must be here."""

    class Parser(HTTPRequestParser):  # type: ignore[misc]
        adj: Any

        def parse_header(self, header: bytes) -> None:
            super().parse_header(header)
            let_in = link.is_let_in(browser_in(self.headers.get("COOKIE", "")))
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = _FORM + (_largest_file(self.path) if let_in else 0)

    class Channel(HTTPChannel):  # type: ignore[misc]
        parser_class = Parser

    server = create_server(make_app(paths, link), sockets=[listener])
    server.channel_class = Channel
    return server


def _largest_file(path: str) -> int:
    if path == backup.RESTORE:
        return backup.UPLOAD.most
    return recordings.UPLOAD.most if path.startswith(recordings.FOLDER) else 0
