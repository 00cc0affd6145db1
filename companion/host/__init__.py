"""The host: the lobby, the menus, and running a game's scenes."""
