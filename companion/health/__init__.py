"""The checks that `companion doctor` and the parents' page share."""

from companion.health.checks import Findings, findings, report

__all__ = ["Findings", "findings", "report"]
