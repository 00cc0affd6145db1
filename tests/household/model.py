"""Who the children are and what each has earned, worked out with none of `companion.family`.

The model has one part for each file. It takes ids from the box as mere labels, and asks only the
games' pure rules how a game ended. Each part's `facts` is compared with `facts_in` the files.
"""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import product

from companion.family import GAME, RECORDS, ROSTER, Records, Roster
from companion.family.formats import PREFERENCES
from companion.games import GAMES
from companion.games.staircase import Standing
from companion.table.buttons import COLOURS

MIA = GAMES["mia-london"]


def plain(name):
    return name.lower().replace("é", "e")


@dataclass
class Children:
    """Their names and seats. `box` is the box's roster, and is asked only for a new id."""

    names: dict = field(default_factory=dict)
    seats: dict = field(default_factory=dict)
    unnamed: dict = field(default_factory=lambda: {colour: str(colour) for colour in COLOURS})
    file_as_read: dict = field(default_factory=dict)
    removed: set = field(default_factory=set)

    def facts(self):
        return self.names, self.seats, self.unnamed, self.file_as_read

    def name(self, child):
        return self.names.get(child, "")

    def seat_of(self, child):
        return next((colour for colour, each in self.seats.items() if each == child), None)

    def can_say_who_she_is(self, child, colours):
        """Two children with one name and no colour sound the same in a question.

        Whoever has one of the `colours` that are joining may lose it before she is asked about.
        """
        name = plain(self.name(child))
        unseated = [each for each in self.names if self.seat_of(each) in (None, *colours)]
        alike = [each for each in unseated if plain(self.name(each)) == name]
        return bool(name) and (child not in alike or alike == [child])

    def seat(self, colour, child):
        self.seats = {c: each for c, each in self.seats.items() if c != colour and each != child}
        if child:
            self.seats[colour] = child

    def swap(self, colour, child):
        left, displaced = self.seat_of(child), self.seats.get(colour)
        self.seat(colour, child)
        if left and left != colour:
            self.seat(left, displaced)

    def add(self, name, colour, box):
        child = self._new(box.children[len(self.names)].id)
        self.names[child] = name
        if colour:
            self.seat(colour, child)

    def rename(self, child, name, box):
        if child in self.names:
            self.names[child] = name
        elif name:
            [colour] = [colour for colour, each in self.unnamed.items() if each == child]
            self.names[child] = name
            self.unnamed[colour] = self._new(box.unnamed[colour])
            self.seats.setdefault(colour, child)

    def remove(self, child):
        self.seat(self.seat_of(child), None)
        del self.names[child]
        self.removed.add(child)

    def read_the_file(self, file, box):
        had_a_child = set(self.seats)
        for colour, name in file.items():
            if name == self.file_as_read.get(colour, ""):
                continue
            self.file_as_read[colour] = name
            twins = [c for c in file if c != colour and plain(file[c]) == plain(name)]
            called = [child for child, hers in self.names.items() if plain(hers) == plain(name)]
            called = [child for child in called if self.seat_of(child) not in twins]
            if not name:
                self.seat(colour, None)
            elif called:
                child = max(called, key=lambda c: (self.name(c) == name, self.seat_of(c) is colour))
                self.names[child] = name
                self.seat(colour, child)
            elif colour in had_a_child:
                self.add(name, colour, box)
            else:
                self.rename(self.unnamed[colour], name, box)

    def _new(self, child):
        assert child not in {*self.names, *self.unnamed.values(), *self.removed}, "an old id"
        return child


@dataclass(frozen=True, eq=False)
class Game:
    """One game, and who really played each of its colours."""

    id: str
    game: str
    mode: str
    players: dict
    state: object
    forgotten: frozenset = frozenset()  # by a fresh start or a removal

    def __deepcopy__(self, _memo):
        return self

    @property
    def earners(self):
        return {c: child for c, child in self.players.items() if child not in self.forgotten}

    @property
    def outcome(self):
        return GAMES[self.game].decided(self.state)

    def forgetting(self, child):
        return replace(self, forgotten=self.forgotten | ({child} & {*self.players.values()}))


@dataclass
class Model:
    children: Children = field(default_factory=Children)
    results: tuple = ()  # the games that count, oldest first
    unfinished: Game | None = None
    last_time: Game | None = None
    voices: dict = field(default_factory=dict)

    def follow(self, game):
        """A game counts from when it is decided, unless that is taken back."""
        if self.results and self.results[-1].id == game.id:
            self.results = self.results[:-1]
        if game.outcome:
            self.results += (game,)

    def forget(self, child):
        self.results = tuple(game.forgetting(child) for game in self.results)
        self.unfinished = self.unfinished and self.unfinished.forgetting(child)

    def facts(self):
        game, last = self.unfinished, self.last_time
        return {
            "children": self.children.facts(),
            "results": _earned(self.results),
            "unfinished": game and (game.id, game.earners, bool(game.outcome)),
            "last_time": last and last.earners,
            "voices": self.voices,
        }


@lru_cache(maxsize=8)
def _earned(results):
    """Games played, wins, best scores, games known, ranks, and each team's level."""
    played, wins, bests, knows, ranks, teams = Counter(), Counter(), {}, set(), {}, {}
    for game in results:
        mode, earners, outcome = f"{game.game}/{game.mode}", game.earners, game.outcome
        played[mode] += 1
        own = {c: ranks[child] for c, child in earners.items() if child in ranks}
        before = MIA.progress(rungs=own) if game.game == MIA.id else GAMES[game.game].progress()
        after = before.after(game.state)
        for colour, child in earners.items():
            knows.add((child, game.game))
            if colour in outcome.winners:
                wins[mode, child] += 1
            if colour in (outcome.scores or ()):
                bests[mode, child] = max(outcome.scores[colour], bests.get((mode, child), 0))
            if colour in after.ranks():
                ranks[child] = after.ranks()[colour]
        for key, standing in (after.targets if game.game == MIA.id else after.levels).items():
            kind, colours = _team(key)
            if colours <= earners.keys():
                teams[kind, frozenset(map(earners.get, colours))] = standing
    return dict(played), dict(wins), bests, knows, ranks, teams


def facts_in(store):
    roster, save = store.load(ROSTER) or Roster(), store.load(GAME)
    names = {child.id: child.name for child in roster.children}
    chosen = store.load(PREFERENCES)
    last = chosen and chosen.last_lineup
    return {
        "children": (names, roster.seats, roster.unnamed, roster.names_in_file),
        "results": _earned_in(store.load(RECORDS) or Records()),
        "unfinished": save
        and (
            save.id,
            _players(save.lineup, save.seats),
            bool(GAMES[save.lineup.game].decided(save.state)),
        ),
        "last_time": last and _players(last, chosen.last_seats),
        "voices": {path.stem: path.read_bytes() for path in store.folder.glob("voices/*.wav")},
    }


def _earned_in(records):
    modes, heard = records.modes.items(), records.heard
    mia, mimose = records.progress.get(MIA.id, {}), records.progress.get("mimose-sam", {})
    teams = mia.get("targets", {}) | mimose.get("levels", {})
    return (
        {mode: record.played for mode, record in modes},
        {(mode, child): wins for mode, record in modes for child, wins in record.wins.items()},
        {(mode, child): best for mode, record in modes for child, best in record.bests.items()},
        {(child, game) for child, game in product(heard, GAMES) if game in heard[child]},
        mia.get("rungs", {}),
        {_team(key): Standing(**standing) for key, standing in teams.items()},
    )


def _players(lineup, seats):
    return {colour: seats[colour] for colour in lineup.players if colour in seats}


def _team(key):
    kind, _, players = key.rpartition("/")
    return kind, frozenset(players.split(","))
