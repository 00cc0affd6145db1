"""Stand-ins for the panel on a computer: the terminal and the window."""
