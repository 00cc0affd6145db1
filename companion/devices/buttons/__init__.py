"""Real buttons: on the pins, and on USB."""
