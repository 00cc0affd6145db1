"""The checks that `companion doctor` and the parents' page share."""

from companion.health.checks import findings, report
from companion.health.finding import Finding, from_problem
from companion.health.words import Words, plain_words

__all__ = ["Finding", "Words", "findings", "from_problem", "plain_words", "report"]
