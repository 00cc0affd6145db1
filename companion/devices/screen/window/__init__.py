"""The panel on screen. It knows only the event stream, which holds no secrets."""
