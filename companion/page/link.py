"""The page's end of its link to the box."""

import contextlib
import socket
import threading
import time
from collections import deque

import msgspec

from companion.problem import Level, Problem
from companion.store import Unwritten
from companion.table.buttons import Button
from companion.table.page_port import (
    EntryRequest,
    Found,
    FromBox,
    FromPage,
    HandedOver,
    LetIn,
    Pressed,
    Touch,
    Watching,
)

_RECENT = 1.5  # seconds for which a press is shown


class Link:
    """What the page asks of the box. With no box, the page is on loopback and lets everyone in."""

    def __init__(self, hosts: frozenset[str] = frozenset()) -> None:
        self.hosts = hosts  # the whole values that may stand in Host, as "127.0.0.1:8080"
        self.closed = False
        self.unwritten: Unwritten = {}  # the saves that the box could not write

    def request_entry(self, browser: str) -> None:
        """Have the box ask for green. Call it again for as long as the browser waits."""

    def is_let_in(self, browser: str) -> bool:
        return True

    def pressed(self) -> list[Button]:
        """The buttons pressed just now. While this is polled, menu takes two presses to close."""
        return []

    def touch(self) -> None:
        """A parent has done something, so the quiet minutes start again."""

    def problems(self) -> list[Problem]:
        """What the running box has found out about its devices."""
        return [Problem.of("unchecked")]


class BoxLink(Link):
    """A link over the box's socket. It is closed when the box hangs up."""

    def __init__(self, box: socket.socket, *, lets_all_in: bool) -> None:
        super().__init__()
        self._lets_all_in = lets_all_in
        self._box = box
        self._sending = threading.Lock()
        self._let_in: set[str] = set()
        self._presses: deque[tuple[float, Button]] = deque(maxlen=20)
        self._problems = super().problems()
        threading.Thread(target=self._listen, daemon=True).start()

    def request_entry(self, browser: str) -> None:
        if not self.is_let_in(browser):
            self.send(EntryRequest(browser))

    def is_let_in(self, browser: str) -> bool:
        return self._lets_all_in or browser in self._let_in

    def pressed(self) -> list[Button]:
        self.send(Watching())
        return [button for t, button in self._presses.copy() if t > time.monotonic() - _RECENT]

    def touch(self) -> None:
        self.send(Touch())

    def problems(self) -> list[Problem]:
        return self._problems

    def send(self, message: FromPage) -> None:
        with self._sending, contextlib.suppress(OSError):  # `closed` tells that the box has gone
            self._box.sendall(msgspec.json.encode(message) + b"\n")

    def _listen(self) -> None:
        try:
            with contextlib.suppress(OSError), self._box.makefile("rb") as lines:
                for line in lines:
                    self._hear(msgspec.json.decode(line, type=FromBox))
        finally:
            self.closed = True

    def _hear(self, message: FromBox) -> None:
        match message:
            case LetIn(browser):
                self._let_in.add(browser)
            case Pressed(button):
                self._presses.append((time.monotonic(), button))
            case HandedOver(files):
                self.unwritten.update(files)
            case Found(problems):
                fields = msgspec.convert(problems, list[tuple[str, Level, str, str]])
                self._problems = [Problem(*each) for each in fields]
