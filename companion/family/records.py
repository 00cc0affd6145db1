"""What the box remembers of past games. Only totals are kept, so the file never grows.

Everything is kept under the children's ids. A method that is given `seats` returns colours.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.family.casebook_progress import CasebookProgress
from companion.family.saves import SavedGame
from companion.family.seats import (
    Seats,
    by_child,
    by_colour,
    colours_first,
    teams_in,
    with_unseated,
    without_child,
)
from companion.games import GAMES
from companion.games.game import AnyGame, Frozen, Lineup, Outcome, Progress
from companion.table.buttons import COLOURS, Button
from companion.table.coach import ENOUGH, Heard, merged

_A_COLOUR = re.compile(rf"\b({'|'.join(COLOURS)})\b")


class ModeRecord(Frozen, frozen=True):
    """The totals of one mode of one game."""

    played: int = 0
    wins: dict[str, int] = {}
    bests: dict[str, int] = {}


class Records(Frozen, frozen=True):
    """The totals, and what they were before the latest game, whose result may yet be corrected."""

    modes: dict[str, ModeRecord] = {}  # by "game/mode"
    progress: dict[str, dict[str, Any]] = {}  # each game's own, by its id
    heard: dict[str, dict[str, int]] = {}  # each child's lessons, and the games that she finished
    casebooks: dict[str, CasebookProgress] = {}  # by the game's id
    losses: dict[str, int] = {}  # how many games in a row each child has lost to another
    last_game: str = ""
    before_last: "Records | None" = None

    def veterans(self, lineup: Lineup, seats: Seats) -> list[Button]:
        """The players who have finished that game before."""
        lessons = self.lessons(seats)
        return [player for player in lineup.players if lineup.game in lessons.get(player, ())]

    def lessons(self, seats: Seats) -> Heard:
        return by_colour(self.heard, seats)

    def progress_of(self, game: AnyGame, seats: Seats) -> Progress:
        kind: type[Progress] = game.progress
        return msgspec.convert(by_colour(self.progress.get(game.id, {}), seats), kind)

    def casebook(self, game: str) -> CasebookProgress:
        return self.casebooks.get(game, CasebookProgress())

    def somebody_missed(self, save: SavedGame) -> bool:
        """Whether a player who knows the game was away for its latest chapter."""
        listeners = self.casebook(save.lineup.game).listeners
        veterans = (save.seats[player] for player in self.veterans(save.lineup, save.seats))
        return bool(listeners) and any(child not in listeners for child in veterans)

    def new_bests(self, save: SavedGame, outcome: Outcome) -> list[Button]:
        """The players who beat their own best score. A first score does not count."""
        bests = by_colour(self.modes.get(_mode(save.lineup), ModeRecord()).bests, save.seats)
        return [p for p, score in (outcome.scores or {}).items() if score > bests.get(p, score)]

    def wins_of(self, child: str, game: str) -> int:
        modes = (record for mode, record in self.modes.items() if mode.startswith(f"{game}/"))
        return sum(record.wins.get(child, 0) for record in modes)

    def rank_of(self, child: str, game: AnyGame) -> int | None:
        return self.progress_of(game, {COLOURS[0]: child}).ranks().get(COLOURS[0])

    def has_any_for(self, child: str) -> bool:
        return self != self.without_child(child)

    def without_child(self, child: str) -> "Records":
        """The records without what she, or a team of hers, has earned or been taught."""
        return msgspec.convert(without_child(msgspec.to_builtins(self), child), Records)

    def before(self, save: SavedGame) -> "Records":
        """The records without that game's result."""
        return self.before_last if self.before_last and save.id == self.last_game else self

    def following(self, save: SavedGame) -> "Records":
        """The records with that game's result, if it is decided, and the stories that it told."""
        game = GAMES[save.lineup.game]
        outcome = game.outcome(save.state) or game.decided(save.state)
        records = self._with_result(save, outcome) if outcome else self.before(save)
        books = {name: book.with_lines_told(save.told) for name, book in records.casebooks.items()}
        return replace(records, casebooks=books)

    def describe_progress(self, game: AnyGame, label: Callable[[str], str]) -> list[str]:
        """The game's own account of every child and team. `label` names a child by her id."""
        return self._for_every_team(game, lambda progress: progress.describe(), label)

    def faults(self, label: Callable[[str], str] = str) -> Iterator[str]:
        """Describe each number that no play could have led to."""
        for mode, record in self.modes.items():
            if not all(0 <= count <= record.played for count in (0, *record.wins.values())):
                yield f"the wins of {mode} do not fit its {record.played} games"
            if any(best < 0 for best in record.bests.values()):
                yield f"{mode} has a best score below zero"
        for game_id, book in self.casebooks.items():
            for kind, finished in (("chapters", book.chapters), ("side cases", book.sides)):
                if finished < 0:
                    yield f"the casebook of {game_id} has {finished} {kind}"
        for game in GAMES.values():
            yield from self._for_every_team(game, lambda progress: progress.faults(), label)

    def _with_result(self, save: SavedGame, outcome: Outcome) -> "Records":
        """The records with that game counted. An earlier result of the same game is replaced."""
        before, game, seats = self.before(save), GAMES[save.lineup.game], save.seats
        if before.last_game == save.id:  # cleared since it began, or counted by format version 1
            return self
        old = before.modes.get(_mode(save.lineup), ModeRecord())
        wins = Counter(old.wins) + Counter(by_child(Counter(outcome.winners), seats))
        bests = Counter(old.bests)
        for child, score in by_child(outcome.scores or {}, seats).items():
            bests[child] = max(score, bests[child])
        record = ModeRecord(old.played + 1, dict(wins), dict(bests))

        kept = before.progress.get(game.id, {})
        after = msgspec.to_builtins(
            before.progress_of(game, seats).after(save.state), str_keys=True
        )
        progress = kept | with_unseated(by_child(after, seats), kept, seats)

        players = save.lineup.players
        runs = by_colour(before.losses, seats)
        runs |= dict.fromkeys(outcome.winners, 0)
        runs |= {player: runs.get(player, 0) + 1 for player in outcome.losers(players)}
        losses = {child: n for child, n in (before.losses | by_child(runs, seats)).items() if n}

        finished = {player: {game.id: ENOUGH} for player in players if outcome.learned}
        lessons = merged(before.lessons(seats), save.heard, finished)

        casebooks = dict(before.casebooks)
        if game.casebook and (save.chapter or save.side):
            book = before.casebook(game.id)
            casebooks[game.id] = book.with_case_finished(game.casebook, save, outcome)
        return Records(
            modes=before.modes | {_mode(save.lineup): record},
            progress=before.progress | {game.id: progress},
            heard=before.heard | by_child(lessons, seats),
            casebooks=casebooks,
            losses=losses,
            last_game=save.id,
            before_last=replace(before, before_last=None),
        )

    def _for_every_team(
        self, game: AnyGame, account: Callable[[Progress], list[str]], label: Callable[[str], str]
    ) -> list[str]:
        """Collect `account` for each team, with children's labels in place of the colours."""
        lines = []
        teams = {(), *teams_in(self.progress.get(game.id))}
        for team in sorted(teams, key=lambda team: (len(team), [*map(colours_first, team)])):
            seats = _seated(team)
            for line in account(self.progress_of(game, seats)):
                words = _A_COLOUR.split(line)
                words[1::2] = [label(seats.get(Button(word), word)) for word in words[1::2]]
                lines.append("".join(words))
        return list(dict.fromkeys(lines))


def parse_records(content: object) -> Records:
    records = msgspec.convert(content, Records)
    list(records.faults())  # reads every team's progress, so that damage shows before a game
    return records


def _mode(lineup: Lineup) -> str:
    return f"{lineup.game}/{lineup.mode}"


def _seated(team: tuple[str, ...]) -> Seats:
    """Give a team colours, in order. The first four children keep the colours of their ids."""
    if set(team) <= set(COLOURS):
        return {Button(child): child for child in team}
    return dict(zip(COLOURS, team, strict=False))
