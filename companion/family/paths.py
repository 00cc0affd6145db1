"""Where one family's files are."""

from pathlib import Path
from typing import NamedTuple

SETTINGS_FILE = "companion.toml"
OWN_FOLDERS = ("lines", "voice", "recordings")  # beside the settings file


class Paths(NamedTuple):
    """The settings file, the folder of the saves, and every place that follows from those."""

    config: Path
    state: Path

    @property
    def card(self) -> Path:
        """The settings' folder. On the installed box it is on the SD card, and read-only."""
        return self.config.parent

    @property
    def restored(self) -> Path:
        """The folder for a backup's `OWN_FOLDERS` when a restore could not write to the SD card."""
        return self.state / "restored"

    @property
    def page_recordings(self) -> Path:
        return self.state / "voices"

    @property
    def recordings_cache(self) -> Path:
        return self.state / "recordings"

    @property
    def speech_cache(self) -> Path:
        return self.state / "speech"
