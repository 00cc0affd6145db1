"""Every change of state in a case, and what follows from the facts, as pure functions."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.games.game import Lineup, Options, Outcome, chance
from companion.games.mia_london import career
from companion.games.mia_london.case import ACCESSORIES, PILES, Case, Clue, Mode, Phase, faces_at
from companion.table.buttons import Button, in_order


class Verdict(NamedTuple):
    """Who won, and why."""

    winners: tuple[Button, ...]
    deciders: tuple[str, ...]  # the accessories that broke a tie


def open_case(lineup: Lineup, options: Options) -> Case:
    mode = Mode(lineup.mode)
    rung = None
    if mode is Mode.CAREER:
        rung = career.on_the_ladder(options.progress.careers.get(lineup.team, 0))

    def clue(accessory: str) -> Clue:
        hidden = chance(options.seed, "boxed", accessory).choice(faces_at(rung))
        return Clue(
            boxed=hidden if mode in (Mode.BY_EAR, Mode.CAREER) else None,
            names=getattr(options.settings, accessory) if mode is not Mode.BOOKLET else (),
        )

    clues = tuple(map(clue, ACCESSORIES))
    return Case(options.seed, mode, lineup.players, clues, options.rematch, rung)


def go_on(case: Case) -> Case:
    """Past a phase in which nothing is entered, or in which all has been."""
    match case.phase:
        case Phase.STORY:
            return replace(case, phase=Phase.SETUP)
        case Phase.SETUP:
            return replace(case, phase=Phase.READY)
        case Phase.READY:
            return _with_clue(case, Phase.DEAL, deals=case.clue.deals + 1)
        case Phase.DEAL:
            return replace(case, phase=Phase.LOCK if case.mode is Mode.BOOKLET else Phase.ANSWER)
        case Phase.LOCK:
            return _next_deal(case)
        case Phase.OPEN:
            return _reveal(case, step=0)
        case Phase.CLAIM | Phase.UNMASK:
            return _reveal(case, case.step + 1)
        case Phase.FINALE:
            return replace(case, phase=Phase.OVER)
    raise ValueError(f"{case.phase} needs an answer")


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
    right = tuple(player for player in case.players if clue.answers.get(player) is clue.boxed)
    return _with_clue(case, Phase.UNMASK, right=right)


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


def decided(case: Case) -> Outcome | None:
    if case.phase not in (Phase.FINALE, Phase.OVER):
        return None
    return Outcome(judge(found(case)).winners, scores(case), _advice(case))


def outcome(case: Case) -> Outcome | None:
    return decided(case) if case.phase is Phase.OVER else None


def begun(case: Case) -> bool:
    return any(clue.deals for clue in case.clues)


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


def _with_clue(case: Case, phase: Phase, **changes: object) -> Case:
    clues = (*case.clues[: case.step], replace(case.clue, **changes), *case.clues[case.step + 1 :])
    return replace(case, clues=clues, phase=phase)


def _next_deal(case: Case) -> Case:
    if case.accessory == ACCESSORIES[-1]:
        return replace(case, phase=Phase.OPEN, step=0)
    return replace(case, phase=Phase.READY, step=case.step + 1)


def _reveal(case: Case, step: int) -> Case:
    if step == len(ACCESSORIES):
        return replace(case, phase=Phase.FINALE)
    phase = {Mode.BOOKLET: Phase.CLAIM, Mode.BUTTONS: Phase.KEY_IN}.get(case.mode, Phase.UNMASK)
    return replace(case, phase=phase, step=step)
