"""What Mia London teaches, in the order that it matters, and the steps of a first case."""

from collections.abc import Callable

from companion.games.game import Course, Rule, Step
from companion.games.mia_london import rules
from companion.games.mia_london.case import ACCESSORIES, PILES, Case, Mode, Phase
from companion.table.buttons import Button

READY, LOCKED, OPEN = ("mia.ready",), ("mia.locked",), ("mia.open",)


def _with_cards(case: Case) -> bool:
    return not case.by_ear


def _untaught_cards(case: Case) -> bool:
    """A first case has its steps in place of these rules."""
    return _with_cards(case) and not case.first_case


def _is_second_game(case: Case) -> bool:
    return case.is_second_game and _with_cards(case)


_RULES: list[Rule[Case]] = [
    Rule("mia.setup_ear_goal", READY, due=lambda c: c.by_ear, in_rulebook=False),
    Rule("mia.full_decks", READY, due=_is_second_game),
    Rule("mia.goal", READY, due=_untaught_cards),
    Rule("mia.lay", READY, due=_untaught_cards),
    Rule("box.menu", READY, due=lambda c: c.step > 1, in_rulebook=False),
    Rule("mia.dropped", READY, due=lambda c: c.step > 1 and _untaught_cards(c), in_rulebook=False),
    Rule("mia.flap_rule", LOCKED, due=lambda c: _untaught_cards(c) and not c.is_second_game),
    Rule("mia.goal_together", OPEN, due=lambda c: c.target, in_rulebook=False),
    Rule("mia.goal_alone", OPEN, due=lambda c: c.alone and not c.target, in_rulebook=False),
    Rule("mia.goal_win", OPEN, due=lambda c: not c.alone and not c.target),
]
SET_UP = ["mia.setup_booklets", "mia.setup_piles", "mia.setup_box"]


def _cards_are_next(case: Case) -> bool:
    return case.phase is Phase.READY and _with_cards(case)


def _keys_are_next(case: Case) -> bool:
    return case.phase is Phase.READY and case.mode is Mode.BUTTONS


def _fetching(accessory: str, *sizes: int) -> Callable[[Case], bool]:
    """Tests whether that deck is next, and has yet to be sorted down to one of those sizes."""
    return lambda c: _cards_are_next(c) and c.accessory == accessory and c.clue.sorted_to in sizes


def _hats_are_open(case: Case) -> bool:
    return _cards_are_next(case) and rules.has_open_hats(case)


def _hats_are_in_the_books(case: Case) -> bool:
    is_booklet = case.mode is Mode.BOOKLET
    return case.is_second_game and is_booklet and case.phase is Phase.READY and case.step == 1


def _sorting(accessory: str) -> list[Step[Case]]:
    """The steps that turn ten cards into a short deck with one card hidden."""
    count = "mia.count_first" if accessory == "glasses" else "mia.count_six"
    return [
        Step(f"mia.gather_{accessory}", _fetching(accessory, 5, 7, 9)),
        Step("mia.pair_up", _fetching(accessory, 5, 7), each=lambda c: c.step),
        Step("mia.keep_three_pairs", _fetching(accessory, 5), each=lambda c: c.step),
        Step(count, _fetching(accessory, 5)),
        Step("mia.keep_four_pairs", _fetching(accessory, 7)),
        Step("mia.count_eight", _fetching(accessory, 7)),
        Step(f"mia.hide_{accessory}", _fetching(accessory, 5, 7, 9)),
    ]


def _in_first_case(phase: Phase) -> Callable[[Case], bool]:
    return lambda case: case.checks_each_deck and case.phase is phase


_GATHER = Step("mia.gather_hat", _fetching("hat", 9), "mia.twins")
_STEPS: list[Step[Case]] = [
    # Alone, the career begins with five cards and not nine.
    _GATHER._replace(
        due=lambda c: _GATHER.due(c) and c.alone, way_round=("mia.no_cards", Mode.CAREER)
    ),
    _GATHER._replace(way_round=("mia.no_cards", Mode.BY_EAR)),
    Step("mia.hide_hat", _GATHER.due, "mia.twins"),
    Step("mia.open_hats", _hats_are_open, "mia.twins"),
    Step("mia.pair_hats", _hats_are_open, "mia.twins"),
    Step("mia.lonely_hat", _hats_are_open, "mia.twins", also=["mia.goal"]),
    Step("mia.check_hat", _hats_are_open, "mia.twins"),
    *(step for accessory in ACCESSORIES[1:] for step in _sorting(accessory)),
    Step("mia.show_hidden", _in_first_case(Phase.CLAIM), also=["mia.lay"], each=lambda c: c.step),
    Step("mia.show_scoundrel", _in_first_case(Phase.FINALE)),
    Step("mia.shut", _hats_are_in_the_books, also=["mia.flap_rule"]),
    Step("mia.buttons_first", _keys_are_next),
    Step("mia.buttons_last", _keys_are_next),
    Step("mia.try_ear", lambda c: c.by_ear and c.phase is Phase.READY),
    Step("mia.setup_dealer", lambda c: _cards_are_next(c) and not (c.alone or _hats_are_open(c))),
    Step("mia.turner_alone", lambda c: _cards_are_next(c) and c.alone and not _hats_are_open(c)),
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
