"""Versioned JSON files that survive a power cut. Trouble is reported, and never raised."""

from companion.store.store import Format, Store

__all__ = ["Format", "Store"]
