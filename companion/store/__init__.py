"""Versioned JSON files that survive a power cut. Trouble is reported, and never raised."""

from companion.store.store import Format, Store
from companion.store.writer import Unwritten

__all__ = ["Format", "Store", "Unwritten"]
