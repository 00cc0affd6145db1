"""Who has been taught what. A lesson is given to a colour the first time that it has a role."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field

from companion.table.buttons import Button
from companion.table.line import Line


@dataclass
class Teaching:
    """The lessons of one game. A role is any name that a game gives to something to be learned."""

    known: Mapping[Button, Collection[str]] = field(default_factory=dict)  # from finished games
    tips: bool | None = None  # chosen in the menu: every lesson, or none
    told: set[str] = field(default_factory=set)  # line ids, since everyone hears each lesson
    taught: set[tuple[Button, str]] = field(default_factory=set)
    in_steps: bool = True  # False once the players have skipped the steps

    def is_new(self, role: str, players: Iterable[Button]) -> bool:
        """Whether any of them is to be taught it in this game."""
        if self.tips is not None:
            return self.tips
        return any(role not in self.known.get(player, ()) for player in players)

    def is_new_to_all(self, role: str, players: Iterable[Button]) -> bool:
        return all(self.is_new(role, [player]) for player in players)

    def lessons(self, role: str, players: Collection[Button], *lines: Line) -> list[Line]:
        """Those of the lines that are due now. They count as told from here on."""
        if not self.is_new(role, players):
            return []
        self.taught.update((player, role) for player in players)
        return self.untold(lines)

    def untold(self, lines: Iterable[Line]) -> list[Line]:
        fresh = [line for line in lines if line.id not in self.told]
        self.told.update(line.id for line in fresh)
        return fresh
