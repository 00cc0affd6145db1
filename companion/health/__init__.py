"""The checks that `companion doctor` and the parents' page share."""

from companion.health.checks import findings, report
from companion.health.words import Words, plain_words

__all__ = ["Words", "findings", "plain_words", "report"]
