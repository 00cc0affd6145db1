"""Mia London's casebook, and when its cast speaks during a case."""

from companion.games.casebook import Casebook
from companion.games.mia_london.case import Case, Mode, Phase
from companion.table.effects import Effect


def _moments(case: Case) -> list[str]:
    """Halfway through the decks, when nothing is known, and then after a hidden card."""
    if case.turn or case.step < 2:
        return []
    if case.phase is Phase.READY and not case.clue.deals:
        return ["early"]
    if case.checks_each_deck:
        return []
    next_card = Phase.KEY_IN if case.mode is Mode.BUTTONS else Phase.UNMASK
    if case.phase is next_card or (case.phase is Phase.CLAIM and not case.clue.right):
        found = any(group.clues[case.step - 1].right for group in case.groups)
        return ["ahead" if found else "behind"]
    return []


BOOK = Casebook(
    "mia_casebook",
    Effect.TOWN,
    ("lightning", "encore", "snail", "statues"),
    chapters=24,
    sides=(20, 20, 0),
    moments=_moments,
)
