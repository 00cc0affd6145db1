"""What every game's saved facts are built from."""

from random import Random

import msgspec


class Frozen(msgspec.Struct, frozen=True):
    """Data that is saved. A new field needs a default, and an unknown one is passed over."""


def chance(seed: int, purpose: str, turn: object) -> Random:
    """The same question always gets the same answer, so no pause or power cut changes a roll."""
    return Random(f"{seed}:{purpose}:{turn}")


def require(holds: bool, rule: str) -> None:
    """Refuse impossible data, so that a damaged save is caught on opening and not in a scene."""
    if not holds:
        raise ValueError(f"it breaks the rule that {rule}")
