"""Records the script ahead of time. It needs the `studio` extra, and the box never loads it."""


class StudioError(Exception):
    """Rendering cannot go on; the message says why."""
