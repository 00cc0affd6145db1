"""The table and the household together: what every part of the host works with."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from companion.family import Household, Seats, narrator_for, open_recordings
from companion.settings.schema import Settings
from companion.table.buttons import Button
from companion.table.conversation import Conversation
from companion.table.line import Line
from companion.table.loop import Loop
from companion.table.ports import Speaker
from companion.table.table import Table
from companion.voice.narrator import Narrator

_MOST_OF_A_KIND = 3  # the log has the rest

log = logging.getLogger(__name__)


@dataclass
class Context:
    """The table, the household and the voice."""

    conversation: Conversation
    table: Table
    home: Household
    narrator: Narrator
    speaker: Speaker
    borrowed: set[Button] = field(default_factory=set)  # the colours that visitors play
    _announced: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._follow_settings()

    @property
    def loop(self) -> Loop:
        return self.conversation.loop

    @property
    def seats(self) -> Seats:
        """Who would play each colour in a game that began now."""
        return self.home.roster.seating(self.borrowed)

    def prefer(self, **choices: Any) -> None:  # noqa: ANN401
        self.home.prefer(**choices)
        self._follow_settings()

    def choose(self, name: str, value: object) -> None:
        self.home.choose(name, value)
        self._follow_settings()

    def reopen(self) -> None:
        """Read every file again. A game in progress must then be loaded again."""
        home, old = self.home, self.narrator
        home.reopen()
        self.borrowed.clear()
        family = open_recordings(home, old.family.cache)
        self.narrator = self.loop.voice = narrator_for(home, old.synthesiser, family, old.seed)
        self._follow_settings()

    def announce_problems(self) -> None:
        lines: dict[str, Line] = {}
        times_said: Counter[str] = Counter()
        for problem in self.home.take_problems():
            message, spoken = str(problem), problem.spoken
            if message in self._announced:
                continue
            self._announced.add(message)
            log.warning("%s", message)
            times_said.update(line.id for line in spoken)
            if all(times_said[line.id] <= _MOST_OF_A_KIND for line in spoken):
                lines |= {f"{line.id}{line.slots}": line for line in spoken}
        if lines:
            self.table.say(Line("notice.grown_ups"), *lines.values(), Line("notice.page"))

    def _follow_settings(self) -> None:
        settings = self.home.settings
        self.table.pace, self.table.answer_seconds = settings.pace, settings.answer_seconds
        self.table.pace_is_chosen = (
            "pace" in self.home.preferences.overrides or settings.pace != Settings().pace
        )
        self.table.coach.tips = self.home.preferences.tips
        self.speaker.set_volume(settings.audio.volume)
        self.speaker.music_allowed = settings.music
        if self.narrator.language != settings.language:
            self.narrator.use(settings.language)
