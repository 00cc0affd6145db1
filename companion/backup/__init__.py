"""One ZIP file of all that a family would miss."""

from companion.backup.layout import KINDS, MOST_BYTES, BadBackup
from companion.backup.restoring import preview, restore, undo_file
from companion.backup.writing import gather, write, zipped

__all__ = [
    "KINDS",
    "MOST_BYTES",
    "BadBackup",
    "gather",
    "preview",
    "restore",
    "undo_file",
    "write",
    "zipped",
]
