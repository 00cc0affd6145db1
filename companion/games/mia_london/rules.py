"""Every change of state in a case, and what follows from the facts, as pure functions."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from companion.games.game import Advice, Outcome, chance
from companion.games.lineup import team_of
from companion.games.mia_london import career
from companion.games.mia_london.case import (
    ACCESSORIES,
    PILES,
    Case,
    Mode,
    Phase,
)
from companion.games.staircase import Standing
from companion.table.buttons import Button, in_order

_FIRST_BEAT = 4.0  # in a first case, whose calls say what to do with each card
_BEGINNERS_BEAT = 3.0


class Verdict(NamedTuple):
    """Who won, and why."""

    winners: tuple[Button, ...]
    deciders: tuple[str, ...]  # the accessories that broke a tie


def go_on(case: Case) -> Case:
    """Past a phase in which nothing is entered, or in which all has been."""
    match case.phase:
        case Phase.STORY:
            return replace(case, phase=Phase.SETUP)
        case Phase.SETUP:
            return replace(case, phase=Phase.READY)
        case Phase.READY if has_open_hats(case):
            return _next_deal(_with_clue(case, Phase.READY, deals=1, right=case.players))
        case Phase.READY:
            return _with_clue(case, Phase.DEAL, deals=case.clue.deals + 1)
        case Phase.DEAL:
            return replace(case, phase=Phase.LOCK if case.mode is Mode.BOOKLET else Phase.ANSWER)
        case Phase.LOCK if case.checks_each_deck:
            return replace(case, phase=Phase.CLAIM)
        case Phase.LOCK:
            return _next_deal(case)
        case Phase.CLAIM if case.checks_each_deck:
            return _next(case, Phase.READY, after_the_last=Phase.FINALE)
        case Phase.OPEN:
            return replace(case, phase=_revealing(case))
        case Phase.CLAIM | Phase.UNMASK:
            return _next(case, _revealing(case), after_the_last=Phase.FINALE)
        case Phase.FINALE:
            return replace(case, phase=Phase.OVER)
    raise ValueError(f"{case.phase} needs an answer")


def surprised(case: Case, *, wanted: bool) -> Case:
    surprise = case.surprises.due(case.seed, case.step + 1) if wanted else None
    return replace(case, phase=Phase.READY, surprise=surprise)


def has_open_hats(case: Case) -> bool:
    """Whether the deck at hand is a first case's hats, which lie face up and are not dealt."""
    return case.checks_each_deck and case.step == 0


def pace(case: Case, usual: float, *, is_chosen: bool) -> float | None:
    """Seconds a card; None leaves it to the table, which may change it in a pause."""
    own = None if is_chosen else _beginners_pace(case)
    if case.group.rung is not None:
        own = career.LADDER[case.group.rung].pace
    if case.checks_each_deck:
        own = max(usual, _FIRST_BEAT)
    beat = own or usual
    if case.surprise == "lightning":  # a short beat shrinks less, so that a word still fits in it
        return beat * (0.7 if beat >= 1.5 else 0.8)
    return beat * 1.5 if case.surprise == "snail" else own


def deal_again(case: Case) -> Case:
    return replace(case, phase=Phase.READY)


def answer(case: Case, face: Button | None) -> Case:
    """The next player's secret answer; None if it came too late."""
    player, *others = case.to_answer
    answers = {**case.clue.answers, player: face}
    if others:
        return _with_clue(case, Phase.ANSWER, answers=answers)
    return _next_deal(_with_clue(case, Phase.READY, answers=answers))


def claim(case: Case, player: Button) -> Case:
    return _with_clue(case, Phase.CLAIM, right=in_order([*case.clue.right, player]))


def key_in(case: Case, hidden: Button) -> Case:
    return _with_clue(case, Phase.UNMASK, boxed=hidden)


def mark_answers(case: Case) -> Case:
    clue = case.clue
    right = tuple(player for player in case.group.players if clue.answers.get(player) is clue.boxed)
    return _with_clue(case, Phase.UNMASK, right=right)


def pile(accessory: str, number: int) -> int:
    return (number - 1) % PILES[accessory] + 1


def shuffled_deck(case: Case) -> list[Button]:
    """The box's own deck without its hidden card, in a new order for every deal."""
    deck = [face for face in case.group.faces for _ in range(1 if face is case.clue.boxed else 2)]
    chance(case.seed, for_group(f"deal:{case.accessory}", case.turn), case.clue.deals).shuffle(deck)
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
    clues = [pair for group in case.groups for pair in zip(ACCESSORIES, group.clues, strict=True)]
    return {p: [name for name, clue in clues if p in clue.right] for p in case.players}


def scores(case: Case) -> dict[Button, int]:
    return {player: len(accessories) for player, accessories in found(case).items()}


def winners(case: Case) -> tuple[Button, ...]:
    if case.target:
        return case.players if sum(scores(case).values()) >= case.target.level else ()
    return judge(found(case)).winners


def is_caught(case: Case) -> bool:
    """A lone child needs the whole disguise."""
    if case.alone and not case.target:
        return sum(scores(case).values()) == len(ACCESSORIES)
    return bool(winners(case))


def next_rungs(case: Case) -> dict[Button, int]:
    counts = scores(case)
    return {
        player: career.climb(group.rung, counts.values() if case.team_career else [counts[player]])
        for group in case.groups
        if group.rung is not None
        for player in group.players
    }


def next_target(case: Case) -> Standing | None:
    """A team that is far past its target moves halfway to its score, and not by single steps."""
    if not case.target or case.first_case:
        return None
    most = len(ACCESSORIES) * len(case.players)
    spare = sum(scores(case).values()) - case.target.level
    if spare > most // 2:
        return Standing(case.target.level + spare // 2)
    return case.target.after(won=bool(winners(case)), top=most)


def target_key(mode: Mode, players: Collection[Button]) -> str:
    return f"{mode}/{team_of(players)}"


def decided(case: Case) -> Outcome | None:
    if case.phase not in (Phase.FINALE, Phase.OVER):
        return None
    caught, pace = is_caught(case), _beginners_pace(case)
    return Outcome(winners(case), scores(case), _advice(case), caught, pace)


def outcome(case: Case) -> Outcome | None:
    return decided(case) if case.phase is Phase.OVER else None


def begun(case: Case) -> bool:
    return any(clue.deals for clue in case.groups[0].clues)


def sealed(case: Case) -> bool:
    return case.phase in (Phase.CLAIM, Phase.KEY_IN, Phase.UNMASK, Phase.FINALE, Phase.OVER)


def pick_up(case: Case, latest: Case) -> Case:
    """Cards that were dealt stay dealt, and a deal that was cut short starts again."""
    groups = []
    for group, now in zip(case.groups, latest.groups, strict=True):
        pairs = zip(group.clues, now.clues, strict=True)
        groups.append(replace(group, clues=tuple(replace(a, deals=b.deals) for a, b in pairs)))
    phase = Phase.READY if case.phase is Phase.DEAL else case.phase
    return replace(case, groups=tuple(groups), phase=phase)


def _beginners_pace(case: Case) -> float | None:
    return None if case.games_since_first is None else _BEGINNERS_BEAT


def _advice(case: Case) -> Advice | None:
    counts = set(scores(case).values())
    if case.first_case or case.mode is Mode.CAREER:
        return None
    if not case.by_ear and counts in ({0}, {len(ACCESSORIES)}):
        return "slower" if counts == {0} else "faster"
    return "ready" if _beginners_pace(case) and min(counts) >= career.PAR else None


def for_group(purpose: str, turn: int) -> str:
    """The purpose of a draw, made different for each group after the first."""
    return f"{purpose}:{turn}" if turn else purpose


def _with_clue(case: Case, phase: Phase, **changes: object) -> Case:
    clues, groups = list(case.group.clues), list(case.groups)
    clues[case.step] = replace(case.clue, **changes)
    groups[case.turn] = replace(case.group, clues=tuple(clues))
    return replace(case, groups=tuple(groups), phase=phase)


def _next(case: Case, phase: Phase, *, after_the_last: Phase) -> Case:
    """The next group, and then the next accessory."""
    if case.turn + 1 < len(case.groups):
        return replace(case, phase=phase, turn=case.turn + 1)
    if case.step + 1 < len(ACCESSORIES):
        return replace(case, phase=phase, step=case.step + 1, turn=0)
    return replace(case, phase=after_the_last, step=0, turn=0)


def _next_deal(case: Case) -> Case:
    case = _next(case, Phase.READY, after_the_last=Phase.OPEN)
    if case.turn:
        return case
    due = case.surprises.due(case.seed, case.step + 1)
    return replace(case, surprise=None, phase=Phase.SURPRISE if due else case.phase)


def _revealing(case: Case) -> Phase:
    return {Mode.BOOKLET: Phase.CLAIM, Mode.BUTTONS: Phase.KEY_IN}.get(case.mode, Phase.UNMASK)
