"""What Mia London teaches, in the order that it matters, and the steps of a first case."""

from companion.games.game import Course, Rule, Step
from companion.games.mia_london import rules
from companion.games.mia_london.case import ACCESSORIES, PILES, Case, Mode, Phase
from companion.table.buttons import Button

READY, OPEN = ("mia.ready",), ("mia.open",)


def _with_cards(case: Case) -> bool:
    return not case.by_ear


def _untaught_cards(case: Case) -> bool:
    """A first case has its steps in place of these rules."""
    return _with_cards(case) and not case.first_case


def _is_a_tie(case: Case) -> object:
    return rules.judge(rules.found(case)).deciders


_RULES: list[Rule[Case]] = [
    Rule("mia.setup_ear_goal", READY, due=lambda c: c.by_ear, in_rulebook=False),
    Rule("mia.goal", READY, due=_untaught_cards),
    Rule("mia.lay", READY, due=_untaught_cards),
    Rule("box.menu", READY, due=lambda c: c.step, in_rulebook=False),
    Rule("mia.dropped", READY, due=lambda c: c.step and _untaught_cards(c), in_rulebook=False),
    Rule("mia.flap_rule", ("mia.locked",), due=_untaught_cards),
    Rule("mia.goal_together", OPEN, due=lambda c: c.target, in_rulebook=False),
    Rule("mia.goal_alone", OPEN, due=lambda c: c.alone and not c.target, in_rulebook=False),
    Rule("mia.goal_win", OPEN, due=lambda c: not c.alone and not c.target),
    Rule("mia.goal_tie", ("mia.winner",), due=_is_a_tie),
]
_FINDING = ("mia.twins_pair", "mia.twins_another", "mia.twins_hide", "mia.twins_look")
SET_UP = ["mia.setup_booklets", "mia.setup_piles", "mia.setup_box"]


def _warming_up(case: Case) -> bool:
    return case.first_case and _with_cards(case) and case.phase is Phase.STORY


def _fetching(accessory: str) -> list[Step[Case]]:
    """A deck is sorted, and its card hidden, only when its turn comes."""

    def due(case: Case) -> bool:
        return case.first_case and _cards_are_next(case) and case.accessory == accessory

    return [Step(f"mia.gather_{accessory}", due), Step(f"mia.hide_{accessory}", due)]


def _cards_are_next(case: Case) -> bool:
    return case.phase is Phase.READY and _with_cards(case)


def _has_answered(case: Case) -> object:
    return case.first_case and _cards_are_next(case) and case.step


def _keys_are_next(case: Case) -> bool:
    return case.phase is Phase.READY and case.mode is Mode.BUTTONS


_FIND = Step("mia.twins_find", _warming_up, "mia.twins", way_round=("mia.no_cards", Mode.BY_EAR))
_STEPS: list[Step[Case]] = [
    _FIND._replace(due=lambda c: _warming_up(c) and not c.alone),
    # Alone, the career begins with five cards and not nine.
    _FIND._replace(way_round=("mia.no_cards", Mode.CAREER)),
    *(Step(line, _warming_up, "mia.twins") for line in _FINDING),
    Step("mia.twins_caught", _warming_up, "mia.twins", also=["mia.goal"]),
    Step("mia.twins_book", _warming_up, "mia.twins"),
    Step("mia.twins_cover", _warming_up, "mia.twins", also=["mia.lay"]),
    Step("mia.shut", _has_answered, also=["mia.flap_rule"], each=lambda c: c.step),
    *(step for accessory in ACCESSORIES for step in _fetching(accessory)),
    Step("mia.buttons_first", _keys_are_next),
    Step("mia.buttons_last", _keys_are_next),
    Step("mia.try_ear", lambda c: c.by_ear and c.phase is Phase.READY),
    Step("mia.setup_dealer", lambda c: _cards_are_next(c) and not c.alone),
    Step("mia.turner_alone", lambda c: _cards_are_next(c) and c.alone),
]

PUT_BACK = ["mia.put_back", "mia.put_back_hide"]
DEALING = ["mia.setup_dealer", "mia.turner_alone"]


def _slots(case: Case) -> dict[str, object]:
    """The children take turns to hide a card, so that only one of them does."""
    return {"piles": PILES[case.accessory], "player": case.players[case.step % len(case.players)]}


def _essentials(case: Case, _player: Button) -> list[str]:
    """What a newcomer needs before the first card."""
    if case.phase is not Phase.READY or rules.begun(case):
        return []
    if case.by_ear:
        return ["mia.setup_ear_goal", "mia.try_ear"]
    keys = ["mia.buttons_first", "mia.buttons_last"] if case.mode is Mode.BUTTONS else []
    return ["mia.goal", "mia.lay", *keys]


COURSE = Course(_RULES, _STEPS, [*SET_UP, *PUT_BACK, *DEALING], _slots, _essentials)
