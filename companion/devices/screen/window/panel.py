"""The window itself, and its mouse, touch and keys."""

from collections.abc import Mapping

from companion.devices.screen.keys import KEYS
from companion.devices.screen.window import art, screen
from companion.devices.screen.window.view import View, at, follow
from companion.devices.sdl import pygame, silenced_stderr
from companion.devices.switchboard import Switchboard
from companion.table.buttons import FIVE, WHITE, Button
from companion.table.events import Event
from companion.table.line import Name
from companion.table.pictures import NIGHT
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

    def __init__(self, board: Switchboard, names: Mapping[str, Name]) -> None:
        self._board = board
        self._view = View()
        self._drawn: View | None = None
        self._held: dict[int, Button] = {}
        pygame.display.set_caption("Table Companion")
        pygame.display.set_icon(art.token(Button.RED, 40))
        with silenced_stderr():
            self._window = pygame.display.set_mode(screen.SIZE, pygame.RESIZABLE)
        self._canvas = pygame.Surface(screen.SIZE)
        self._screen = screen.Screen(self._canvas, names)
        board.polled_panels.add(self)

    def show(self, event: Event) -> None:
        self._view = follow(self._view, event)

    def redraw(self) -> None:
        self._view = at(self._view, self._board.now())
        if self._drawn != self._view:
            self._drawn = self._view
            self._screen.draw(self._view)
            area = self._area()
            self._window.fill(NIGHT)
            self._window.blit(pygame.transform.smoothscale(self._canvas, area.size), area)
            pygame.display.flip()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self._board.stop()
        elif event.type in (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            self._drawn = None
        elif event.type == pygame.KEYDOWN:
            typed = chr(event.key) if 0 <= event.key < 128 else ""
            self._press(event.key, _BY_POSITION.get(getattr(event, "scancode", 0), KEYS.get(typed)))
        elif event.type == pygame.KEYUP:
            self._release(event.key)
        # SDL reports a touch as the left mouse button.
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            area = self._area()
            point = (pygame.Vector2(event.pos) - area.topleft) * screen.WIDTH / max(area.width, 1)
            self._press(_MOUSE, screen.button_at(point))
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(_MOUSE)

    def _area(self) -> pygame.Rect:
        return self._canvas.get_rect().fit(self._window.get_rect())

    def _press(self, finger: int, button: Button | None) -> None:
        if button:
            self._held[finger] = button
            # Dated back, or a touchpad's instant tap would be taken for an electrical spike.
            t = self._board.now() - PRESS_SETTLE
            self._board.post(Edge(("window", finger), button, down=True, t=t))

    def _release(self, finger: int) -> None:
        if button := self._held.pop(finger, None):
            self._board.post(Edge(("window", finger), button, down=False, t=self._board.now()))
