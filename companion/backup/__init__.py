"""One ZIP file of all that a family would miss."""

from companion.backup.layout import KINDS, MOST_BYTES, BadBackup
from companion.backup.restoring import restore
from companion.backup.writing import write, zipped

__all__ = ["KINDS", "MOST_BYTES", "BadBackup", "restore", "write", "zipped"]
