"""What the pause menu says about a chase."""

from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import Chase, Mode, Phase
from companion.table.line import Line

_ACCUSING = (Phase.ACCUSE, Phase.NAME, Phase.VERDICT, Phase.COUNT, Phase.POINT)
_ROLLING = (Phase.ROLL, Phase.ROLLED, Phase.SHARE)
_DICE_TO_COME = (Phase.SURPRISE, Phase.ROLL, Phase.STEP_UP)  # the next prompt rolls or gives them
_TAKEN_BACK = {
    Phase.ROLL: "roll",
    Phase.SHARE: "die",
    Phase.MOVE: "move",
    Phase.CLUE: "clue",
    Phase.FRUITS: "fruits",
    Phase.ACCUSE: "accuse",
    Phase.NAME: "accuse",
    Phase.VERDICT: "verdict",
    **dict.fromkeys((Phase.HOP, Phase.ARRIVE), "move"),
    **dict.fromkeys((Phase.SNEAK, Phase.HOME, Phase.CARRY, Phase.TASTE), "sneak"),
    **dict.fromkeys((Phase.SPLIT, Phase.ONE_LEFT, Phase.COUNT, Phase.POINT), "count"),
}


def where(chase: Chase) -> list[Line]:
    """Whose turn it is, the roll, and what is left of the move."""
    if chase.phase in (Phase.STORY, Phase.SETUP):
        return [Line("mimose.where_setup")]
    if chase.phase in _ACCUSING or rules.sealed(chase):
        return [Line("mimose.where_accusing")]
    if chase.boxs_turn:
        # Until a fruit is found, the prompt itself gives the roll.
        roll = [Line("mimose.sneak_spaces", spaces=chase.spaces)] if chase.found else []
        return [Line("mimose.where_thief"), *roll]
    if chase.thiefs_turn:
        turn = Line("mimose.where_thief")
    elif chase.phase in _ROLLING:
        turn = Line("mimose.where_detectives")
    else:
        turn = Line("mimose.where_mover", player=chase.mover.player)
    rolled = chase.mode is Mode.BOX_DICE and not (chase.first_case or chase.phase in _DICE_TO_COME)
    return [turn, Line("mimose.dice_show", dice=chase.dice)] if rolled else [turn]


def rule(chase: Chase) -> list[Line]:
    if chase.first_case:
        return [Line("mimose.goal_detectives"), Line("mimose.thief_needs")]
    if chase.phase in _ACCUSING:
        return [Line("mimose.rule_accuse")]
    if chase.phase in (Phase.CLUE, Phase.SPLIT, Phase.ANSWER):
        return [Line("mimose.rule_clue")]
    if chase.boxs_turn:
        so_far = Line("mimose.ripe_so_far", ripe=chase.ripe)
        return [Line("mimose.sneak_walk"), so_far, Line("mimose.thief_needs")]
    if chase.thiefs_turn:
        return [Line("mimose.goal"), Line("mimose.to_claim", thief=chase.thief)]
    names = "goal_detectives", "house_short", "to_ask", "accuse_short"
    return [Line(f"mimose.{name}", thief=chase.thief) for name in names]


def decision(chase: Chase) -> Line | None:
    what = _TAKEN_BACK.get(chase.phase)
    return Line(f"mimose.back_{what}", player=chase.mover.player) if what else None
