"""Reads TOML as people really save it, so that one mistake costs only its own line."""
