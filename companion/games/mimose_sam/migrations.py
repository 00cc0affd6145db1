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
    "mimose.walker": line_ids("tip_rotten", "thief_needs", "sneak_how", "sneak_on"),
}


def chase_from_version_2(chase: dict[str, Any]) -> dict[str, Any]:
    """A count was read back before the answer. One that stood there is taken again."""
    return chase | {"phase": "sort"} if chase.get("phase") == "totals" else chase
