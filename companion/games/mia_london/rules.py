"""The facts of a case, and what follows from them."""

from collections.abc import Collection, Mapping
from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from companion.games.game import Frozen, Lineup, Options, Outcome, chance, require
from companion.games.mia_london import career
from companion.table.buttons import COLOURS, FIVE, Button

ACCESSORIES = ("hat", "glasses", "moustache", "bowtie")  # top to bottom in the booklet
PILES = dict(zip(ACCESSORIES, (4, 3, 2, 1), strict=True))
FULL_DEAL = 9


class Mode(StrEnum):
    BOOKLET = "booklet"
    BUTTONS = "buttons"
    BY_EAR = "by-ear"
    CAREER = "career"


class Phase(StrEnum):
    STORY = auto()
    SETUP = auto()
    READY = auto()
    DEAL = auto()
    LOCK = auto()
    ANSWER = auto()
    OPEN = auto()
    CLAIM = auto()
    KEY_IN = auto()
    UNMASK = auto()
    FINALE = auto()
    OVER = auto()


class Clue(Frozen, frozen=True):
    """All that is known about one accessory."""

    deals: int = 0  # how often its deal has been started
    boxed: Button | None = None
    answers: dict[Button, Button | None] = {}  # None for an answer that came too late
    right: tuple[Button, ...] = ()
    names: tuple[str, ...] = ()  # the owner's names for its five cards


class Case(Frozen, frozen=True):
    seed: int
    mode: Mode
    players: Annotated[tuple[Button, ...], Meta(min_length=1)]
    clues: Annotated[tuple[Clue, ...], Meta(min_length=4, max_length=4)]
    rematch: bool = False
    rung: Annotated[int, Meta(ge=0, le=career.TOP)] | None = None
    phase: Phase = Phase.STORY
    step: Annotated[int, Meta(ge=0, le=3)] = 0  # the accessory at hand

    def __post_init__(self) -> None:
        require(set(self.players) <= set(COLOURS), "players are colours")
        require(self.phase is not Phase.ANSWER or bool(self.to_answer), "someone is to answer")
        for clue in self.clues:
            require(not self.by_ear or clue.boxed in self.faces, "the box has hidden its cards")
            require(len(clue.names) in (0, len(FIVE)), "all five cards are named, or none")

    @property
    def accessory(self) -> str:
        return ACCESSORIES[self.step]

    @property
    def clue(self) -> Clue:
        return self.clues[self.step]

    @property
    def by_ear(self) -> bool:
        return self.mode in (Mode.BY_EAR, Mode.CAREER)

    @property
    def alone(self) -> bool:
        return len(self.players) == 1

    @property
    def cards(self) -> int:
        return _deal_size(self.rung)

    @property
    def faces(self) -> tuple[Button, ...]:
        return _faces(self.cards)

    @property
    def to_answer(self) -> list[Button]:
        """Those yet to key an answer, in turn. The first to answer rotates."""
        first = self.step % len(self.players)
        turns = self.players[first:] + self.players[:first]
        return [player for player in turns if player not in self.clue.answers]


class Verdict(NamedTuple):
    winners: tuple[Button, ...]
    deciders: tuple[str, ...]  # the accessories that broke a tie


def open_case(lineup: Lineup, options: Options) -> Case:
    mode = Mode(lineup.mode)
    rung = min(options.rung, career.TOP) if mode is Mode.CAREER else None

    def clue(accessory: str) -> Clue:
        hidden = chance(options.seed, "boxed", accessory).choice(_faces(_deal_size(rung)))
        return Clue(
            boxed=hidden if mode in (Mode.BY_EAR, Mode.CAREER) else None,
            names=options.card_names.get(accessory, ()) if mode is not Mode.BOOKLET else (),
        )

    clues = tuple(map(clue, ACCESSORIES))
    return Case(options.seed, mode, lineup.players, clues, options.rematch, rung)


def with_clue(case: Case, clue: Clue, phase: Phase) -> Case:
    clues = (*case.clues[: case.step], clue, *case.clues[case.step + 1 :])
    return replace(case, clues=clues, phase=phase)


def pile(accessory: str, number: int) -> int:
    return (number - 1) % PILES[accessory] + 1


def shuffled_deck(case: Case) -> list[Button]:
    """The box's own deck without its hidden card, in a new order for every deal."""
    deck = [face for face in case.faces for _ in range(1 if face is case.clue.boxed else 2)]
    chance(case.seed, f"deal:{case.accessory}", case.clue.deals).shuffle(deck)
    return deck


def judge(found: Mapping[Button, Collection[str]]) -> Verdict:
    """Most accessories wins; among equals, the lowest in the booklet that tells them apart."""
    most = max(len(accessories) for accessories in found.values())
    leaders = [player for player in found if len(found[player]) == most > 0]
    deciders = []
    for accessory in reversed(ACCESSORIES):
        ahead = [player for player in leaders if accessory in found[player]]
        if ahead and ahead != leaders:
            leaders = ahead
            deciders.append(accessory)
    return Verdict(tuple(leaders), tuple(deciders))


def found(case: Case) -> dict[Button, list[str]]:
    clues = dict(zip(ACCESSORIES, case.clues, strict=True))
    return {p: [name for name, clue in clues.items() if p in clue.right] for p in case.players}


def scores(case: Case) -> dict[Button, int]:
    return {player: len(accessories) for player, accessories in found(case).items()}


def outcome(case: Case) -> Outcome | None:
    if case.phase is not Phase.OVER:
        return None
    counts = scores(case)
    rung = None if case.rung is None else career.climb(case.rung, counts.values())
    return Outcome(judge(found(case)).winners, counts, _advice(case), rung)


def sealed(case: Case) -> bool:
    return case.phase in (Phase.CLAIM, Phase.KEY_IN, Phase.UNMASK, Phase.FINALE, Phase.OVER)


def pick_up(case: Case, latest: Case) -> Case:
    """Cards that were dealt stay dealt, and a deal that was cut short starts again."""
    clues = tuple(
        replace(clue, deals=now.deals) for clue, now in zip(case.clues, latest.clues, strict=True)
    )
    return replace(case, clues=clues, phase=Phase.READY if case.phase is Phase.DEAL else case.phase)


def _advice(case: Case) -> Literal["faster", "slower"] | None:
    counts = set(scores(case).values())
    if case.by_ear or counts not in ({0}, {len(ACCESSORIES)}):
        return None
    return "slower" if counts == {0} else "faster"


def _deal_size(rung: int | None) -> int:
    return FULL_DEAL if rung is None else career.LADDER[rung].cards


def _faces(cards: int) -> tuple[Button, ...]:
    return FIVE[: (cards + 1) // 2]
