"""What the box remembers of past games. Only totals are kept, so the file never grows."""

from collections import Counter

import msgspec
from msgspec.structs import replace

from companion.games.game import Frozen, Lineup, Outcome
from companion.store import Store
from companion.table.buttons import Button


class ModeRecord(Frozen, frozen=True):
    played: int = 0
    wins: dict[Button, int] = {}
    bests: dict[Button, int] = {}


class Records(Frozen, frozen=True):
    modes: dict[str, ModeRecord] = {}  # by "game/mode"; one that is here has been taught
    careers: dict[str, int] = {}  # each team's rung, by its colours: "red" or "red,green"
    last_game: str = ""  # so that a power cut after the result cannot count a game twice

    def knows(self, lineup: Lineup) -> bool:
        return _mode(lineup) in self.modes

    def rung(self, lineup: Lineup) -> int:
        return max(self.careers.get(_team(lineup), 0), 0)

    def new_bests(self, lineup: Lineup, outcome: Outcome) -> list[Button]:
        """Those who beat a best of theirs. A first score is no news."""
        bests = self.modes.get(_mode(lineup), ModeRecord()).bests
        return [p for p, score in (outcome.scores or {}).items() if score > bests.get(p, score)]

    def with_game(self, game_id: str, lineup: Lineup, outcome: Outcome) -> "Records":
        if game_id == self.last_game:
            return self
        old = self.modes.get(_mode(lineup), ModeRecord())
        bests = {p: max(n, old.bests.get(p, 0)) for p, n in (outcome.scores or {}).items()}
        wins = dict(Counter(old.wins) + Counter(outcome.winners))
        new = ModeRecord(old.played + 1, wins, old.bests | bests)
        career = {} if outcome.rung is None else {_team(lineup): outcome.rung}
        return replace(
            self,
            modes=self.modes | {_mode(lineup): new},
            careers=self.careers | career,
            last_game=game_id,
        )


def load_records(store: Store) -> Records:
    return store.load("records", lambda content: msgspec.convert(content, Records)) or Records()


def _mode(lineup: Lineup) -> str:
    return f"{lineup.game}/{lineup.mode}"


def _team(lineup: Lineup) -> str:
    return ",".join(lineup.players)
