"""Turns lines into sound. `narrator` chooses the words, and `sources` chooses their clips."""
