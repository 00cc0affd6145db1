from typing import Literal, NamedTuple

from companion.problem import Kind, Problem


class Finding(NamedTuple):
    """One line of the report. `text` and `remedy` are the details, in English."""

    verdict: Literal["ok", "note", "MEND"]
    text: str
    remedy: str = ""
    kind: Kind = Kind.OTHER
    topic: str = ""


def from_problem(problem: Problem) -> Finding:
    """Whatever the box says aloud needs mending."""
    verdict: Literal["note", "MEND"] = "MEND" if problem.spoken else "note"
    return Finding(verdict, problem.message, problem.mend, problem.kind)


def from_device(problem: Problem) -> Finding:
    """It needs mending even where the box cannot say so, as with no speaker."""
    return from_problem(problem)._replace(verdict="MEND")
