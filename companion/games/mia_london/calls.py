"""What is said, lit and reported for each card of a deal."""

from companion.games.mia_london import rules
from companion.games.mia_london.case import PILES, Case
from companion.games.mia_london.events import Card
from companion.table.buttons import COLOURS, FIVE
from companion.table.dealing import Call
from companion.table.effects import note
from companion.table.line import Line


def for_real_cards(case: Case) -> list[Call]:
    """In a child's first two games, each call says where the card goes."""
    accessory, cards, learning = case.accessory, case.clue.cards, case.games_since_first == 0
    calls = []
    for number in range(1, cards + 1):
        pile = rules.pile(accessory, number)
        # Numbers disturb remembering, so no pile is numbered after the first lap.
        word = "pile" if number <= PILES[accessory] else "last" if number == cards else "next"
        laid, covered = ("first_card", "cover") if pile == 1 else ("beside", "cover_next")
        covered = covered if PILES[accessory] > 1 else "on_top"
        spelled_out = laid if word == "pile" else covered
        calls.append(
            Call(
                Card(accessory, number, pile),
                Line(f"mia.{spelled_out if learning else word}", pile=pile),
                lamp=COLOURS[pile - 1],
                brief=Line(f"mia.{word}_brief", pile=pile),
                where=Line("mia.stopped_at", number=number, pile=pile),
            )
        )
    return calls


def by_ear(case: Case) -> list[Call]:
    names = dict(zip(FIVE, case.clue.names, strict=False))
    players = case.group.players if case.deals_apart else None
    return [
        Call(
            Card(case.accessory, number, rules.pile(case.accessory, number), face, players),
            Line("mia.face", face=face, own=names.get(face)),
            lamp=face,
            sound=note(face),
            brief=Line("mia.face_brief", face=face),
            where=Line("mia.stopped_at_ear", number=number),
        )
        for number, face in enumerate(rules.shuffled_deck(case), start=1)
    ]
