"""Every change of state in a chase, as a pure function, so that a bot needs no table.

`acts` lists what may be done and `apply` does it. `give` and `counted` take the numbers.

The box as the thief has no identity. It is asked only about a thing that some of the faces have and
some lack, so either answer leaves a face, and the last one left is the thief.
"""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from msgspec.structs import replace

from companion.games.game import Outcome, chance
from companion.games.mimose_sam.chase import (
    DICE,
    EXTRA_SPACES,
    FRUITS,
    RIPE_TO_WIN,
    SUSPECTS,
    TOP_LEVEL,
    Chase,
    Ending,
    Fruit,
    Goal,
    Mode,
    Phase,
)
from companion.games.staircase import Standing
from companion.table.buttons import in_order

_ODDS_OF_YES = 1 / 4  # in the rulebook's example, four of the sixteen faces have a beret
_ROUNDS_TO_LEARN = 3


class Act(Enum):
    """What the players can do."""

    GO_ON = auto()
    YES = auto()  # also a ripe fruit
    NO = auto()  # also a rotten fruit, or to count again
    QUESTION = auto()  # a detective, on an empty magnifying glass
    AT_THE_CENTRE = auto()  # to accuse or, for the thief, to win


def acts(chase: Chase) -> list[Act]:
    possible = _TRANSITIONS.get(chase.phase, {})
    return [act for act in possible if not (act is Act.QUESTION and chase.thiefs_turn)]


def apply(chase: Chase, act: Act = Act.GO_ON) -> Chase:
    if act not in acts(chase):
        raise ValueError(f"{act.name} is not possible in the phase {chase.phase}")
    return _TRANSITIONS[chase.phase][act](chase)


def give(chase: Chase, pawn: int) -> Chase:
    """The largest die that is left goes to that one of `chase.pawns`."""
    if pawn not in legal_takers(len(chase.pawns), chase.takers):
        raise ValueError("every pawn must get a die")
    return _shared(chase, (*chase.takers, pawn))


def counted(chase: Chase, suspects: int) -> Chase:
    """The faces that are left, counted for an accusation. With none, it is called off."""
    return replace(chase, phase=Phase.POINT, suspects=suspects) if suspects else _move_on(chase)


def thief_has_it(chase: Chase) -> bool:
    """The box's answer. It is drawn from the question's number, so a take-back cannot change it."""
    return chance(chase.seed, "clue", chase.questions).random() < _ODDS_OF_YES


def due_surprise(chase: Chase) -> str | None:
    return chase.surprises.due(chase.seed, chase.round - chase.surprise_delay)


def postpone_surprise(chase: Chase) -> Chase:
    return begin_turn(replace(chase, surprise_delay=chase.surprise_delay + 1))


def could_be_one_left(chase: Chase) -> bool:
    """Whether the detectives could have ruled out every face but one by now.

    With no answer from the thief, each face but the spare one takes a house, and so a space.
    """
    rolls = (replace(chase, turn=turn).dice for turn in range(1, chase.turn + 1, 2))
    most = DICE * max(chase.die)
    spaces = sum(most if chase.mode is Mode.REAL_DICE else sum(dice) for dice in rolls)
    skates = EXTRA_SPACES["skates"] * len(chase.pawns) * ("skates" in chase.surprises.earned)
    return chase.questions > 0 or spaces + skates >= SUSPECTS - 2


def next_standing(chase: Chase) -> Standing | None:
    caught = chase.ending is Ending.CAUGHT
    return chase.standing and chase.standing.after(won=caught, top=TOP_LEVEL)


def legal_takers(pawns: int, takers: Sequence[int]) -> list[int]:
    """The pawns that may take the next die and still leave one for every pawn."""
    without = [pawn for pawn in range(pawns) if pawn not in takers]
    return without if len(without) == DICE - len(takers) else list(range(pawns))


def forced_takers(pawns: int, takers: Sequence[int], dice: Sequence[int]) -> list[int]:
    """Who takes the next dice, for as long as giving them so rules out no way to share."""
    if len(takers) < DICE:
        possible = _shares(pawns, takers, dice)
        for pawn in sorted(legal_takers(pawns, takers), key=takers.count):
            if _shares(pawns, (*takers, pawn), dice) == possible:
                return [pawn, *forced_takers(pawns, (*takers, pawn), dice)]
    return []


def begin_turn(chase: Chase) -> Chase:
    if chase.first_case and chase.thiefs_turn and chase.ripe < RIPE_TO_WIN:
        return replace(chase, phase=Phase.CARRY)
    if chase.boxs_turn or chase.first_case:
        return replace(chase, phase=Phase.ROLLED)
    return replace(chase, phase=Phase.ROLL if chase.mode is Mode.BOX_DICE else Phase.STEP_UP)


def end_move(chase: Chase) -> Chase:
    chase = replace(chase, interrupted=False, found=None, picked=0)
    if chase.moved + 1 < len(chase.pawns):
        return replace(chase, phase=Phase.STEP_UP, moved=chase.moved + 1)
    head, *others = chase.detectives
    detectives = chase.detectives if chase.thiefs_turn else (*others, head)
    chase = replace(chase, turn=chase.turn + 1, detectives=detectives, takers=(), moved=0)
    if not chase.thiefs_turn:
        return begin_turn(chase)
    chase = replace(chase, surprise=None)
    return replace(chase, phase=Phase.SURPRISE) if due_surprise(chase) else begin_turn(chase)


def decided(chase: Chase) -> Outcome | None:
    if not chase.ending:
        return None
    if chase.ending is Ending.CAUGHT:
        winners = in_order(filter(None, (*chase.detectives, chase.carrier)))
        return Outcome(winners, learned=not chase.first_case or chase.round >= _ROUNDS_TO_LEARN)
    return Outcome(() if chase.level else (chase.thief,), caught=False)


def outcome(chase: Chase) -> Outcome | None:
    return decided(chase) if chase.phase is Phase.OVER else None


def begun(chase: Chase) -> bool:
    first = Phase.MOVE if chase.mode is Mode.REAL_DICE else Phase.ROLL
    return (
        bool(chase.turn)
        or chase.interrupted
        or chase.phase not in (Phase.STORY, Phase.SETUP, Phase.CARRY, first)
    )


def sealed(chase: Chase) -> bool:
    """Whether the thief's token has been shown, so that no earlier decision can be taken back."""
    return chase.phase is Phase.VERDICT or chase.ending in (Ending.CAUGHT, Ending.FOOLED)


def _shares(pawns: int, takers: Sequence[int], dice: Sequence[int]) -> set[tuple[int, ...]]:
    """Every way that the pawns' totals can still come out."""
    if len(takers) == DICE:
        held = list(zip(dice, takers, strict=True))
        return {tuple(sum(die for die, taker in held if taker == pawn) for pawn in range(pawns))}
    next_takers = legal_takers(pawns, takers)
    return set().union(*(_shares(pawns, (*takers, pawn), dice) for pawn in next_takers))


def _shared(chase: Chase, takers: tuple[int, ...]) -> Chase:
    takers = (*takers, *forced_takers(len(chase.pawns), takers, chase.dice))
    return replace(chase, takers=takers, phase=Phase.SHARE if len(takers) < DICE else Phase.STEP_UP)


def _after_the_roll(chase: Chase) -> Chase:
    if chase.thiefs_turn or chase.first_case:
        return replace(chase, phase=Phase.STEP_UP)
    return _shared(chase, ())


def _at_the_centre(chase: Chase) -> Chase:
    return replace(chase, phase=Phase.FRUITS if chase.thiefs_turn else Phase.ACCUSE)


def _begin_move(chase: Chase) -> Chase:
    if not chase.boxs_turn:
        return replace(chase, phase=Phase.HOP if chase.first_case else Phase.MOVE)
    return replace(chase, phase=Phase.HOME if chase.ripe == RIPE_TO_WIN else Phase.SNEAK)


def _picked(fruit: Fruit) -> Callable[[Chase], Chase]:
    def pick(chase: Chase) -> Chase:
        chase = replace(chase, found=fruit, picked=chase.picked + 1, fruits=chase.fruits + 1)
        # With no fruit left the thief has every ripe one, whatever was pressed.
        ripe = RIPE_TO_WIN if chase.fruits >= FRUITS else chase.ripe + (fruit is Fruit.RIPE)
        chase = replace(chase, ripe=ripe)
        return end_move(chase) if chase.first_case else _begin_move(chase)

    return pick


def _arrived(chase: Chase) -> Chase:
    then = {Goal.HOUSE: Phase.SEARCH, Goal.GLASS: Phase.SPLIT, Goal.CENTRE: Phase.POINT}
    return replace(chase, phase=then[chase.goal])


def _covered(chase: Chase) -> Chase:
    """A first case asks about the last face once an answer, or a third round, may have left one."""
    if chase.questions or chase.round >= _ROUNDS_TO_LEARN:
        return replace(chase, phase=Phase.ONE_LEFT)
    return end_move(chase)


def _surprised(chase: Chase) -> Chase:
    chase = replace(chase, surprise=due_surprise(chase))
    if chase.surprise == "witness":
        return _question(chase)
    return end_move(chase) if chase.surprise == "nap" else begin_turn(chase)


def _after_a_question(chase: Chase) -> Chase:
    """A witness's question comes before the thief's turn, and any other in a detective's move."""
    if chase.thiefs_turn:
        return begin_turn(chase)
    return end_move(chase) if chase.first_case else _move_on(chase)


def _answered(chase: Chase) -> Chase:
    chase = replace(chase, questions=chase.questions + 1)
    return _covered(chase) if chase.first_case else _after_a_question(chase)


def _pointed(chase: Chase) -> Chase:
    right = chance(chase.seed, "accusation", 0).random() * chase.suspects < 1
    return replace(chase, phase=Phase.FINALE, ending=Ending.CAUGHT if right else Ending.FOOLED)


def _by_thief(*, player: Phase, box: Phase) -> Callable[[Chase], Chase]:
    return lambda chase: replace(chase, phase=box if chase.level else player)


def _to(phase: Phase, **changes: object) -> Callable[[Chase], Chase]:
    return lambda chase: replace(chase, phase=phase, **changes)


_move_on = _to(Phase.MOVE, interrupted=True)
_question = _by_thief(player=Phase.CLUE, box=Phase.SPLIT)

_TRANSITIONS: dict[Phase, dict[Act, Callable[[Chase], Chase]]] = {
    Phase.STORY: {Act.GO_ON: _to(Phase.SETUP)},
    Phase.SETUP: {Act.GO_ON: begin_turn},
    Phase.SURPRISE: {Act.YES: _surprised, Act.NO: begin_turn},
    Phase.ROLL: {Act.GO_ON: _to(Phase.ROLLED)},
    Phase.ROLLED: {Act.GO_ON: _after_the_roll},
    Phase.STEP_UP: {Act.GO_ON: _begin_move},
    Phase.MOVE: {
        Act.GO_ON: end_move,
        Act.QUESTION: _question,
        Act.AT_THE_CENTRE: _at_the_centre,
    },
    Phase.CLUE: {Act.GO_ON: _after_a_question},
    Phase.FRUITS: {Act.YES: _to(Phase.FINALE, ending=Ending.FEAST), Act.NO: _move_on},
    Phase.ACCUSE: {Act.YES: _by_thief(player=Phase.NAME, box=Phase.COUNT), Act.NO: _move_on},
    Phase.NAME: {Act.GO_ON: _to(Phase.VERDICT)},
    Phase.VERDICT: {
        Act.YES: _to(Phase.FINALE, ending=Ending.CAUGHT),
        Act.NO: _to(Phase.FINALE, ending=Ending.FOOLED),
    },
    Phase.SNEAK: {
        Act.YES: _picked(Fruit.RIPE),
        Act.NO: _picked(Fruit.ROTTEN),
        Act.GO_ON: end_move,
    },
    Phase.HOME: {Act.YES: _to(Phase.FINALE, ending=Ending.FEAST), Act.NO: end_move},
    Phase.SPLIT: {Act.YES: _to(Phase.ANSWER), Act.NO: _after_a_question},
    Phase.ANSWER: {Act.GO_ON: _answered},
    Phase.POINT: {Act.GO_ON: _pointed, Act.NO: _to(Phase.COUNT)},
    Phase.FINALE: {Act.GO_ON: _to(Phase.OVER)},
    Phase.CARRY: {Act.GO_ON: _to(Phase.TASTE)},
    Phase.TASTE: {Act.YES: _picked(Fruit.RIPE), Act.NO: _picked(Fruit.ROTTEN)},
    Phase.HOP: {Act.GO_ON: _to(Phase.ARRIVE)},
    Phase.ARRIVE: {Act.YES: _arrived, Act.NO: end_move},
    Phase.SEARCH: {Act.GO_ON: _covered},
    Phase.ONE_LEFT: {Act.YES: lambda chase: end_move(replace(chase, suspects=1)), Act.NO: end_move},
}
