"""The window itself, and its mouse, touch and keys."""

from collections.abc import Callable, Mapping

from companion.devices.screen.keys import KEYS
from companion.devices.screen.window import art, screen
from companion.devices.screen.window.page_shortcut import PageShortcut
from companion.devices.screen.window.view import View, at, follow
from companion.devices.sdl import pygame, silenced_stderr
from companion.devices.switchboard import Switchboard
from companion.table.buttons import FIVE, WHITE, Button
from companion.table.events import Event
from companion.table.line import Name
from companion.table.pictures import LID, lens
from companion.table.ports import Edge
from companion.table.presses import PRESS_SETTLE

# By position, so that the number row needs no Shift on a French keyboard.
_BY_POSITION = {
    **dict(enumerate(FIVE, start=pygame.KSCAN_1)),
    **dict(enumerate(FIVE, start=pygame.KSCAN_KP_1)),
    pygame.KSCAN_KP_ENTER: WHITE,
}
_MOUSE = -1


class WindowPanel:
    """Posts clicks and keys as edges, and redraws when the view changes."""

    def __init__(
        self, board: Switchboard, names: Mapping[str, Name], language: Callable[[], str]
    ) -> None:
        self._board = board
        self._names = names
        self._language = language
        self._view = View()
        self._drawn: object = None
        self._held: dict[int, Button] = {}
        self._page = PageShortcut(board)
        icon = pygame.Surface((100, 100))
        with art.painting(icon, icon.get_rect(), 1, LID) as pen:
            lens(pen.at(50, 50, 76))
        pygame.display.set_caption(screen.TITLE)
        pygame.display.set_icon(icon)
        with silenced_stderr():
            self._window = pygame.display.set_mode(screen.SIZE, pygame.RESIZABLE)
        self._screen = screen.Screen(self._window, names)
        self._resized = False
        board.polled_panels.add(self)

    def show(self, event: Event) -> None:
        self._view = follow(self._view, event)
        self._page.follow(event)

    def redraw(self) -> None:
        self._page.finish()
        if self._resized:
            self._screen = screen.Screen(self._window, self._names)
            self._resized, self._drawn = False, None
        view, language = at(self._view, self._board.now()), self._language()
        if self._drawn != (shown := (view, language, dict(self._names))):
            self._drawn = shown
            self._screen.draw(view, language)
            pygame.display.flip()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self._board.stop()
        elif event.type == pygame.WINDOWSIZECHANGED:
            self._resized = True
        elif event.type == pygame.WINDOWEXPOSED:
            self._drawn = None
        elif event.type == pygame.KEYDOWN:
            typed = chr(event.key) if 0 <= event.key < 128 else ""
            if typed.upper() == screen.PAGE_KEY:
                self._page.begin()
            self._press(event.key, _BY_POSITION.get(getattr(event, "scancode", 0), KEYS.get(typed)))
        elif event.type == pygame.KEYUP:
            self._release(event.key)
        # SDL reports a touch as the left mouse button.
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            point = self._screen.place(event.pos)
            if screen.PAGE_CONTROL.collidepoint(point):
                self._page.begin()
            self._press(_MOUSE, screen.button_at(point))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(_MOUSE)

    def _press(self, finger: int, button: Button | None) -> None:
        if button:
            self._held[finger] = button
            # Dated back, or a touchpad's instant tap would be taken for an electrical spike.
            t = self._board.now() - PRESS_SETTLE
            self._board.post(Edge(("window", finger), button, down=True, t=t))

    def _release(self, finger: int) -> None:
        if button := self._held.pop(finger, None):
            self._board.post(Edge(("window", finger), button, down=False, t=self._board.now()))
