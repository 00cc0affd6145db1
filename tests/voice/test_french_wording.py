"""The French is what a teacher would say to any child, in Quebec and in France."""

import re
from pathlib import Path

import pytest

from companion.voice.library import Library

FRENCH = Library(Path("/nowhere")).scripts("fr")[0]
SAID = {(line, text) for line in FRENCH.lines for text, _voice in FRENCH.fillings(line)}

# Each fault has a pattern, and a sentence that the pattern must catch.
FAULTS = {
    "bare en": (r"\ben (a|as|ai|ont|veux)\b", "Élimine ceux qui n'en ont pas."),
    "calque": (r"\btu as \w+ cases?\b|\bfile d(e |')\w+ cases?\b", "Voleur, tu as six cases."),
    "heard as an order": (
        r"(^|[.!?] )(voleur )?(attrap|trouv|démasqu|arrêt|pinc)ée?\b",
        "Attrapé, le capitaine !",
    ),
    "heard as both": (r"\btou(te)?s deux\b", "Elles passent toutes deux fois."),
    "masculine for a child": (
        r"\b(le plus (jeune|âgé)|copain|tu es (prêt|sûr)|celui qui (en |a |trouve))\b",
        "Le plus âgé retourne les cartes.",
    ),
    "one country only": (
        r"\b(basket|myrtille|bleuet|toboggan|glissoire|goûter|collation|boulot|chiper?)s?\b",
        "Je mets mes baskets !",
    ),
}


@pytest.mark.parametrize(("pattern", "example"), FAULTS.values(), ids=list(FAULTS))
def test_no_line_has_the_fault(pattern, example):
    fault = re.compile(pattern, re.IGNORECASE)
    assert fault.search(example)
    assert {said for said in SAID if fault.search(said[1])} == set()


def test_only_the_notices_for_adults_say_vous():
    vous = re.compile(r"\b(vous|votre|vos|(?!(?:chez|nez|assez)\b)\w+ez)\b", re.IGNORECASE)
    assert {line.split(".")[0] for line, text in SAID if vous.search(text)} == {"notice", "page"}
