"""What the box and the parents' page, which is another process, tell each other."""

from typing import Literal, Protocol

import msgspec

from companion.table.buttons import Button

LINK_VARIABLE = "COMPANION_LINK"  # gives the page the path of the box's socket
BROWSER_VARIABLE = "COMPANION_BROWSER"  # asks the page to open this computer's browser
Cause = Literal["no_network", "no_radio", "no_hotspot", "no_page"]


class _Message(msgspec.Struct, frozen=True, tag=True):
    """One line of JSON."""


class Opened(_Message, frozen=True):
    """The page listens. A password means that it is on the box's own hotspot."""

    address: str  # as it is typed into a browser
    password: str = ""
    in_browser: bool = False  # this computer's own, which is being opened and needs no press


class Failed(_Message, frozen=True):
    """The page cannot open, or has stopped by itself."""

    cause: Cause


class EntryRequest(_Message, frozen=True):
    """A browser asks to be let in."""

    browser: str


class Touch(_Message, frozen=True):
    """A browser that was let in has used the page."""


class Watching(_Message, frozen=True):
    """A browser is showing the buttons as they are pressed."""


class LetIn(_Message, frozen=True):
    """Green was pressed for this browser."""

    browser: str


class Pressed(_Message, frozen=True):
    """A button was pressed."""

    button: Button


class Found(_Message, frozen=True):
    """All that the box knows of its devices: each problem's kind, level, message and remedy."""

    problems: list[tuple[str, str, str, str]]


class HandedOver(_Message, frozen=True):
    """The saves that the box could not write, by name. None is for one that it could not remove."""

    files: dict[str, bytes | None]


FromPage = Opened | Failed | EntryRequest | Touch | Watching
FromBox = LetIn | Pressed | Found | HandedOver


class Page(Protocol):
    """The box's end. Nothing here blocks."""

    def open(self) -> None: ...

    def receive(self) -> list[FromPage]: ...

    def send(self, message: FromBox) -> None: ...

    def close(self) -> bool:
        """Call until it is true: the page has then made its last write."""
