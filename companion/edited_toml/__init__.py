"""Reads TOML as people really save it, so that one slip costs only its own line."""
