"""Adapters between the table's ports and real, or simulated, hardware."""
