"""The owner's settings: what they are, and reading them from a file."""
