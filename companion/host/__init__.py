"""The host: the lobby, the menus, running a game's scenes, and remembering."""
