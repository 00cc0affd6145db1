"""Records the script ahead of time. It needs the `studio` extra, and the box never loads it."""
