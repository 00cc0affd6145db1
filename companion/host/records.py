"""What the box remembers of past games. Only totals are kept, so the file never grows."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.games import GAMES
from companion.games.casebook import ENVELOPE, Casebook, Surprises
from companion.games.game import AnyGame, Frozen, Lineup, Outcome, Progress
from companion.host.saves import FIRST_SEASON, SavedGame, lessons_of
from companion.store import Format
from companion.table.buttons import COLOURS, Button
from companion.table.coach import ENOUGH, Heard, merged


class ModeRecord(Frozen, frozen=True):
    """The totals of one mode of one game."""

    played: int = 0
    wins: dict[Button, int] = {}
    bests: dict[Button, int] = {}


class Records(Frozen, frozen=True):
    """The totals, and what they were before the latest game, whose result may yet be corrected."""

    modes: dict[str, ModeRecord] = {}  # by "game/mode"
    progress: dict[str, dict[str, Any]] = {}  # each game's own, by its id
    heard: Heard = {}  # each colour's lessons; a game's id is among them once it was finished
    chapters: dict[str, int] = {}  # those finished of each game's casebook
    sides: dict[str, int] = {}  # and its side cases
    unopened: dict[str, int] = {}  # the envelopes that each casebook still owes
    untold: dict[str, tuple[str, ...]] = {}  # and the lines that end its latest chapter
    last_game: str = ""
    before_last: "Records | None" = None

    def knows(self, lineup: Lineup) -> bool:
        """Whether anyone at the table has finished that game."""
        return any(lineup.game in self.heard.get(player, ()) for player in lineup.players)

    def progress_of(self, game: AnyGame) -> Progress:
        kind: type[Progress] = game.progress
        return msgspec.convert(self.progress.get(game.id, {}), kind)

    def next_chapter(self, game: str) -> int:
        return max(self.chapters.get(game, 0), 0) + 1

    def next_case(
        self, game: str, book: Casebook, is_first: bool
    ) -> tuple[int | None, int, Surprises]:
        """Its chapter and its side case. Only the first since switching on has a chapter."""
        chapter, side = self.next_chapter(game), max(self.sides.get(game, 0), 0) + 1
        unopened = self.unopened.get(game, 0)
        if not is_first:
            return None, side, book.opened(chapter - 1, unopened)
        if chapter > book.chapters:  # the count stays, so that a later season begins at its start
            return book.chapters + side, side, book.surprises(chapter, unopened)
        return chapter, 0, book.surprises(chapter, unopened)

    def somebody_missed(self, lineup: Lineup) -> bool:
        """Whether a player who knows the game was away for its latest chapter."""
        key, latest = _last_chapter_of(lineup.game), self.chapters.get(lineup.game)
        there = [player for player, heard in self.heard.items() if heard.get(key) == latest]
        away = (player for player in lineup.players if player not in there)
        return bool(there) and any(lineup.game in self.heard.get(player, ()) for player in away)

    def new_bests(self, lineup: Lineup, outcome: Outcome) -> list[Button]:
        """Those who beat a best of theirs. A first score is no news."""
        bests = self.modes.get(_mode(lineup), ModeRecord()).bests
        return [p for p, score in (outcome.scores or {}).items() if score > bests.get(p, score)]

    def without(self, save: SavedGame) -> "Records":
        return self.before_last if self.before_last and save.id == self.last_game else self

    def with_result(self, save: SavedGame, outcome: Outcome) -> "Records":
        """A game that is already counted has its result replaced."""
        before, lineup, game = self.without(save), save.lineup, GAMES[save.lineup.game]
        if before.last_game == save.id:  # cleared since it began, or counted by format version 1
            return self
        old = before.modes.get(_mode(lineup), ModeRecord())
        bests = {p: max(n, old.bests.get(p, 0)) for p, n in (outcome.scores or {}).items()}
        wins = dict(Counter(old.wins) + Counter(outcome.winners))
        progress = msgspec.to_builtins(before.progress_of(game).after(save.state), str_keys=True)
        progress = before.progress.get(game.id, {}) | progress
        chapter = (
            {_last_chapter_of(game.id): save.chapter} if save.chapter and not save.side else {}
        )
        finished = dict.fromkeys(lineup.players, {game.id: ENOUGH} | chapter)
        return replace(
            before.with_page_turned(save, outcome),
            heard=merged(before.heard, save.heard, finished),
            modes=before.modes
            | {_mode(lineup): ModeRecord(old.played + 1, wins, old.bests | bests)},
            progress=before.progress | {game.id: progress},
            last_game=save.id,
            before_last=replace(before, before_last=None),
        )

    def following(self, save: SavedGame) -> "Records":
        """In step with that game: its result once it is decided, and the stories that it told."""
        game = GAMES[save.lineup.game]
        outcome = game.outcome(save.state) or game.decided(save.state)
        records = self.with_result(save, outcome) if outcome else self.without(save)
        untold = {
            book: owed
            for book, lines in records.untold.items()
            if (owed := tuple(line for line in lines if line not in save.told))
        }
        return replace(records, untold=untold)

    def with_page_turned(self, save: SavedGame, outcome: Outcome) -> "Records":
        book, number = save.lineup.game, self.next_chapter(save.lineup.game)
        casebook = GAMES[book].casebook
        unopened = self.unopened.get(book, 0) - (ENVELOPE.id in save.told)
        if save.side:
            sides = self.sides | {book: self.sides.get(book, 0) + 1}
            return replace(self, sides=sides, unopened=self.unopened | {book: max(unopened, 0)})
        if not casebook or save.chapter != number:
            return self
        story = casebook.chapter(number)
        caught = bool(outcome.winners) if outcome.caught is None else outcome.caught
        end = (*((story.caught if caught else story.escaped) or ()), *story.hook)
        unopened += len(casebook.earned(number)) - len(casebook.earned(number - 1))
        return replace(
            self,
            chapters=self.chapters | {book: number},
            unopened=self.unopened | {book: max(unopened, 0)},
            untold=self.untold | {book: tuple(line.id for line in end)},
        )

    def faults(self) -> Iterator[str]:
        """Numbers that no play could have led to."""
        for mode, record in self.modes.items():
            if not all(0 <= count <= record.played for count in (0, *record.wins.values())):
                yield f"the wins of {mode} do not fit its {record.played} games"
            if any(best < 0 for best in record.bests.values()):
                yield f"{mode} has a best score below zero"
        for kind, counts in (("chapters", self.chapters), ("side cases", self.sides)):
            for game_id, finished in counts.items():
                if finished < 0:
                    yield f"the casebook of {game_id} has {finished} {kind}"
        for game in GAMES.values():
            yield from self.progress_of(game).faults()


def _mode(lineup: Lineup) -> str:
    return f"{lineup.game}/{lineup.mode}"


def _last_chapter_of(game: str) -> str:
    """It is kept among a colour's lessons, so that it follows a child who changes colour."""
    return f"{game}/chapter"


def _parse(content: object) -> Records:
    records = msgspec.convert(content, Records)
    for game in GAMES.values():
        records.progress_of(game)  # so that damage shows now, and not as a game starts
    return records


def _from_version_1(content: dict[str, Any]) -> dict[str, Any]:
    """A game's progress stood among the other fields, and each game takes its own from them."""
    rest, progress = dict(content), {}
    for game in GAMES.values():
        if migrate := game.progress_migrations.get(1):
            progress[game.id] = migrate(rest)
    return rest | {"progress": progress}


def _from_version_2(content: dict[str, Any]) -> dict[str, Any]:
    """A colour has finished a game if it had a role or a score in it. If none had, all have."""
    rest = dict(content)
    roles = rest.pop("roles", {})
    heard = {player: lessons_of(held) for player, held in roles.items()}
    for game in GAMES.values():
        modes = [m for key, m in rest.get("modes", {}).items() if key.startswith(f"{game.id}/")]
        taught = [p for p in roles if any(role.startswith(f"{game.script}.") for role in roles[p])]
        scored = [p for mode in modes for p in (*mode.get("wins", ()), *mode.get("bests", ()))]
        for player in [*taught, *scored] if taught else COLOURS if modes else ():
            heard.setdefault(player, {})[game.id] = ENOUGH
    earlier = rest.get("before_last")
    return rest | {"heard": heard, "before_last": earlier and _from_version_2(earlier)}


def _from_version_3(content: dict[str, Any]) -> dict[str, Any]:
    """The second season begins at its first chapter. Side cases had hooks, and have none now."""
    chapters, untold = content.get("chapters", {}), content.get("untold", {})
    earlier = content.get("before_last")
    return content | {
        "chapters": {book: min(n, FIRST_SEASON) for book, n in chapters.items()},
        "sides": {book: n - FIRST_SEASON for book, n in chapters.items() if n > FIRST_SEASON},
        "untold": {book: [i for i in ids if ".more_" not in i] for book, ids in untold.items()},
        "before_last": earlier and _from_version_3(earlier),
    }


RECORDS = Format("records", _parse, (_from_version_1, _from_version_2, _from_version_3))
