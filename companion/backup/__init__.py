"""Writes and restores a backup: one ZIP file of a family's saves, settings and recordings."""

from companion.backup.layout import MOST_BYTES, BadBackup
from companion.backup.restoring import preview, restore, undo_file
from companion.backup.writing import gather, write, zipped

__all__ = [
    "MOST_BYTES",
    "BadBackup",
    "gather",
    "preview",
    "restore",
    "undo_file",
    "write",
    "zipped",
]
