"""What the pause menu says about a case."""

from companion.games.mia_london import rules
from companion.games.mia_london.case import PILES, Case, Mode, Phase
from companion.table.line import Line


def where(case: Case) -> Line:
    if case.phase in (Phase.STORY, Phase.SETUP):
        return Line("mia.where_setup")
    if case.phase is Phase.OPEN or rules.sealed(case):
        return Line("mia.where_reveal")
    return Line("mia.where", accessory=case.accessory)


def rule(case: Case) -> list[Line]:
    if case.checks_each_deck:
        return [Line("mia.goal")]
    if case.phase is Phase.KEY_IN or (case.phase is Phase.ANSWER and case.mode is Mode.BUTTONS):
        return [Line("mia.rule_buttons"), Line("mia.rule_buttons_more")]
    if case.phase is Phase.OPEN or rules.sealed(case):
        return [Line("mia.rule_reveal"), Line("mia.goal_tie")]
    if case.phase is Phase.LOCK:
        return [Line("mia.flap_rule")]
    if case.by_ear:
        return [Line("mia.setup_ear_goal"), Line("mia.answer_ear")]
    return [Line("mia.goal"), Line("mia.lay", piles=PILES[case.accessory])]


def take_back_offer(case: Case) -> Line | None:
    return Line("mia.deal_again") if case.phase is Phase.READY else None


def decision(case: Case) -> Line | None:
    match case.phase:
        case Phase.READY if not rules.has_open_hats(case):
            return Line("mia.back_deal", accessory=case.accessory)
        case Phase.LOCK:
            return Line("mia.back_locked", accessory=case.accessory)
        case Phase.ANSWER:
            return Line("mia.back_answer", player=case.to_answer[0])
        case Phase.CLAIM | Phase.KEY_IN:
            return Line("mia.back_reveal", accessory=case.accessory)
        case _:
            return None
