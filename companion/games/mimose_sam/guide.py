"""What the pause menu says about a chase."""

from companion.games.mimose_sam import lessons, rules
from companion.games.mimose_sam.chase import Chase, Phase
from companion.table.line import Line

_ACCUSING = (Phase.ACCUSE, Phase.NAME, Phase.VERDICT, Phase.COUNT, Phase.POINT)
_TAKEN_BACK = {
    Phase.ROLL: "roll",
    Phase.SHARE: "die",
    Phase.MOVE: "move",
    Phase.CLUE: "clue",
    Phase.FRUITS: "fruits",
    Phase.ACCUSE: "accuse",
    Phase.NAME: "accuse",
    Phase.VERDICT: "verdict",
    **dict.fromkeys((Phase.SNEAK, Phase.HOME), "sneak"),
    **dict.fromkeys((Phase.SORT, Phase.TOTALS, Phase.COUNT, Phase.POINT), "count"),
}


def where(chase: Chase) -> Line:
    if chase.phase in (Phase.STORY, Phase.SETUP):
        return Line("mimose.where_setup")
    if chase.phase in _ACCUSING or rules.sealed(chase):
        return Line("mimose.where_accusing")
    return Line("mimose.where_thief" if chase.thiefs_turn else "mimose.where_detectives")


def rule(chase: Chase) -> list[Line]:
    if chase.phase in _ACCUSING:
        return [Line("mimose.rule_accuse")]
    if chase.phase in (Phase.SORT, Phase.TOTALS, Phase.ANSWER):
        return [Line("mimose.sort_look"), Line("mimose.sort")]
    if chase.boxs_turn:
        return [Line("mimose.goal_detectives"), *lessons.for_sneaking()]
    if chase.phase is Phase.CLUE:
        return [Line("mimose.rule_clue")]
    if chase.phase in (Phase.STEP_UP, Phase.MOVE):
        return lessons.for_moving(chase)
    if chase.phase not in (Phase.ROLL, Phase.ROLLED, Phase.SHARE):
        return [Line("mimose.goal"), Line("mimose.goal_detectives")]
    if chase.thiefs_turn:
        return [Line("mimose.rule_thief")]
    return [Line("mimose.rule_share"), Line("mimose.tip_every_pawn")]


def decision(chase: Chase) -> Line | None:
    what = _TAKEN_BACK.get(chase.phase)
    return Line(f"mimose.back_{what}", player=chase.mover.player) if what else None
