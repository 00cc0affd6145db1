"""SDL's one event queue, shared out between the speaker, USB buttons and the window."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator

# SDL and pygame read these as they start.
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["SDL_NO_SIGNAL_HANDLERS"] = "1"
os.environ["SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS"] = "1"

import pygame

__all__ = ["Sdl", "pygame", "silenced_stderr"]


class Sdl:
    """Starts SDL, and passes each of its events to every handler."""

    def __init__(self, *, want_window: bool) -> None:
        self.handlers: list[Callable[[pygame.Event], None]] = []
        self.has_screen = want_window and _start_video()
        if not self.has_screen:
            os.environ["SDL_VIDEODRIVER"] = "dummy"  # there are no events without a display
            pygame.display.init()

    def pump(self) -> None:
        for event in pygame.event.get():
            for handler in self.handlers:
                handler(event)

    def close(self) -> None:
        pygame.quit()


@contextlib.contextmanager
def silenced_stderr() -> Iterator[None]:
    """ALSA and its kin print pages of C errors about every device that they fail to open."""
    with contextlib.suppress(OSError):  # the terminal may have been closed
        sys.stderr.flush()
    saved = os.dup(2)
    try:
        with open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _start_video() -> bool:
    try:
        with silenced_stderr():
            pygame.display.init()
    except pygame.error:
        return False
    # With no screen SDL quietly falls back on one that nobody can see.
    if pygame.display.get_driver() in ("offscreen", "dummy") and not os.getenv("SDL_VIDEODRIVER"):
        pygame.display.quit()
        return False
    return True
