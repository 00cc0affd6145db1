"""What earlier releases stored for Mimose & Sam, as the next version of each file has it."""

from typing import Any

from companion.games.mimose_sam.lessons import SETTING_OUT, line_ids

_MOVING = line_ids("tip_straight", "tip_shorter", "tip_share", "tip_go_on", "done", "roll_how")
# Version 2 kept roles. These are the lines that each one had taught.
OLD_ROLES = {
    "mimose.setup.secret": [*SETTING_OUT, "mimose.setup_secret"],
    "mimose.setup.unseen": [*SETTING_OUT, "mimose.setup_spare"],
    "mimose.thief": _MOVING
    + line_ids("goal", "tip_pick_up", "tip_rotten", "tip_centre", "tip_face_up"),
    "mimose.detective": _MOVING
    + line_ids("goal_detectives", "tip_house", "tip_leave_fruit", "tip_glass", "tip_accuse")
    + line_ids("tip_discard", "rule_share", "rule_share_pawns", "tip_every_pawn", "head_token")
    + line_ids("die_how", "die_how_pawns", "done_house"),
    "mimose.head": line_ids("pass_token"),
    "mimose.dice": line_ids("tip_add"),
    "mimose.walker": line_ids("tip_rotten", "thief_needs", "sneak_how", "sneak_on")
    + line_ids("tip_count", "tip_split"),
}


def chase_from_version_2(chase: dict[str, Any]) -> dict[str, Any]:
    """A count was read back before the answer. One that stood there is taken again."""
    return chase | {"phase": "sort"} if chase.get("phase") == "totals" else chase


def chase_from_version_4(chase: dict[str, Any]) -> dict[str, Any]:
    """A question was a count of taps, and a first case had the moves of any other game.

    A first case goes on as the new one while its pieces are still being set out, and otherwise as
    an ordinary game.
    """
    phase, turn = chase.get("phase", "story"), chase.get("turn", 0)
    chase = {name: value for name, value in chase.items() if name not in ("having", "lacking")} | {
        "phase": "split" if phase in ("sort", "answer") else phase,
        "suspects": chase.get("having", 0) if phase == "point" else 0,
    }
    if not chase.get("first_case") or turn > 1 or chase.get("ending"):
        return chase | {"first_case": False}
    if turn or chase.get("found"):
        moved = min(chase.get("moved", 0), len(chase["detectives"]) - 1)
        chase |= {"phase": "hop", "turn": 1, "moved": moved, "found": None, "suspects": 0}
    elif phase not in ("story", "setup"):
        chase |= {"phase": "carry"}
    carrier = None if chase.get("level") else chase["thief"]
    return chase | {"level": 1, "standing": None, "carrier": carrier, "takers": []}
