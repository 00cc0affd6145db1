from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """One line of the doctor's report."""

    verdict: Literal["ok", "note", "MEND"]
    text: str
    remedy: str = ""
