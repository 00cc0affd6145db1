"""The checks that `companion doctor` and the parents' page share."""

from companion.health.checks import findings, report
from companion.health.finding import Finding
from companion.health.words import Words, plain_words

__all__ = ["Finding", "Words", "findings", "plain_words", "report"]
