"""What Mimose & Sam teaches, in the order that it matters, and the steps of a first case."""

from collections.abc import Callable

from companion.games.game import Course, Rule, Step
from companion.games.mimose_sam.chase import Chase, Fruit, Mode, Phase
from companion.table.buttons import Button

Test = Callable[[Chase], object]
ROLL, DIE, MOVE, SNEAK = ("mimose.roll",), ("mimose.die",), ("mimose.move",), ("mimose.sneak",)
HOP, SPLIT = ("mimose.hop",), ("mimose.split",)


def _always(_chase: Chase) -> bool:
    return True


def _detectives(chase: Chase) -> tuple[Button, ...]:
    return chase.detectives


def _for_thief(line: str, at: tuple[str, ...], due: Test = _always) -> Rule[Chase]:
    return Rule(line, at, lambda c: [c.thief], lambda c: c.thiefs_turn and due(c))


def _for_detectives(line: str, at: tuple[str, ...], due: Test = _always) -> Rule[Chase]:
    return Rule(line, at, _detectives, lambda c: not c.thiefs_turn and due(c))


def _aim(rule: Rule[Chase], how: str, *done: Phase) -> Rule[Chase]:
    """A rule that says where to hop now, until it has led to one of those phases."""
    return rule._replace(
        due=lambda c: rule.due(c) and not c.interrupted,
        how=how,
        learned_by=lambda c: c.phase in done,
        in_rulebook=not done,  # the rulebook has no buttons
    )


def _from_round(number: int) -> Test:
    return lambda chase: chase.round >= number


def _several(chase: Chase) -> bool:
    return not chase.lone_detective


def _lone(chase: Chase) -> bool:
    return chase.lone_detective


def _real_dice(chase: Chase) -> bool:
    return chase.mode is Mode.REAL_DICE


def _a_fruit_is_gone(chase: Chase) -> object:
    return chase.fruits or chase.ripe if chase.level else chase.round > 1


def _few_faces_are_left(chase: Chase) -> bool:
    """A guess: the box cannot see the board."""
    return chase.round + chase.questions >= 4


# The box never sees a house searched, so this rule is known only by hearing.
_HOUSE = _aim(_for_detectives("mimose.tip_house", MOVE, _from_round(2)), "mimose.house_how")
_GLASS = _for_detectives("mimose.tip_glass", MOVE, _a_fruit_is_gone)
_CENTRE = _for_thief("mimose.tip_centre", MOVE, _from_round(2))
_ACCUSE = _for_detectives("mimose.tip_accuse", MOVE, _few_faces_are_left)

_RULES: list[Rule[Chase]] = [
    _for_thief("mimose.goal", ROLL + MOVE),
    _HOUSE._replace(due=lambda c: c.turn == 1 and not c.interrupted),
    _for_detectives("mimose.goal_detectives", ROLL + MOVE),
    _for_thief("mimose.tip_pick_up", MOVE),
    Rule("mimose.tip_add", MOVE, due=_real_dice),
    Rule("mimose.tip_count", SNEAK, due=lambda c: not c.found, in_rulebook=False),
    Rule("mimose.tip_split", SPLIT, due=lambda c: not c.first_case, in_rulebook=False),
    Rule("mimose.tip_rotten", SNEAK, due=lambda c: c.found is Fruit.ROTTEN),
    Rule("mimose.thief_needs", SNEAK, due=lambda c: c.found is Fruit.RIPE, in_rulebook=False),
    Rule("mimose.tip_straight", MOVE + HOP),
    Rule("box.menu", ROLL + MOVE + HOP, due=_from_round(2), in_rulebook=False),
    _for_detectives("mimose.tip_leave_fruit", MOVE),
    _for_detectives("mimose.rule_share", DIE, _several),
    _for_detectives("mimose.rule_share_pawns", DIE, _lone),
    _for_detectives("mimose.tip_every_pawn", DIE, _from_round(3)),
    _for_detectives("mimose.pass_token", ROLL + MOVE, lambda c: c.round > 1 and _several(c)),
    _aim(_GLASS, "mimose.glass_how", Phase.CLUE, Phase.SPLIT),
    _aim(_CENTRE, "mimose.centre_how", Phase.FRUITS),
    _aim(_ACCUSE, "mimose.accuse_how", Phase.ACCUSE),
    _HOUSE,
    _for_thief("mimose.tip_rotten", ROLL + MOVE, _from_round(2)),
    Rule("mimose.tip_go_on", MOVE, due=_from_round(2)),
    _for_detectives("mimose.tip_discard", MOVE, _from_round(2)),
    Rule("mimose.tip_shorter", MOVE, due=_from_round(3)),
    Rule("mimose.tip_share", MOVE, due=_from_round(3)),
    _for_thief("mimose.tip_face_up", ROLL + MOVE, _from_round(3)),
    _for_detectives("mimose.tip_every_pawn", MOVE, _real_dice),
    _for_detectives("mimose.head_token", ROLL + MOVE, _several),
]


def _first(line: str, *also: str, turn: int, when: Test = _always) -> Step[Chase]:
    """A piece is set out just before the turn that needs it."""
    return Step(
        line,
        lambda c: c.first_case and c.phase is not Phase.STORY and c.turn == turn and when(c),
        also=also,
    )


def _a_second_figure_is_new(chase: Chase) -> bool:
    """A first case gives a lone child one figure, and a rematch has no set-up to fetch another."""
    return chase.rematch and chase.turn == 1 and _lone(chase) and not chase.first_case


_STEPS = [
    _first("mimose.first_board", turn=0, when=lambda c: not c.rematch),
    _first("mimose.put_back", turn=0, when=lambda c: c.rematch),
    _first("mimose.setup_fruit", turn=0),
    _first("mimose.first_thief", turn=0),
    _first("mimose.first_loot", turn=1),
    _first("mimose.first_figure", turn=1, when=_lone),
    _first("mimose.first_figures_four", "mimose.setup_pawns", turn=1, when=lambda c: c.carrier),
    _first(
        "mimose.first_figures",
        "mimose.setup_pawns",
        turn=1,
        when=lambda c: _several(c) and not c.carrier,
    ),
    _first("mimose.setup_suspects", turn=1),
    _first("mimose.first_faces", "mimose.setup_board", "mimose.goal_detectives", turn=1),
    _first("mimose.first_spare", turn=1),
    _first("mimose.first_cover", "mimose.setup_spare", turn=1),
    _first("mimose.second_loot", turn=3),
    Step("mimose.setup_two_pawns", _a_second_figure_is_new),
    Step("mimose.pawn_names", _a_second_figure_is_new),
]


def line_ids(*names: str) -> list[str]:
    return [f"mimose.{name}" for name in names]


SETTING_OUT = line_ids("setup_board", "setup_pawns", "setup_two_pawns", "setup_fruit")
SETTING_OUT += line_ids("setup_suspects", "put_back", "put_back_mix")


def _essentials(chase: Chase, player: Button) -> list[str]:
    """What a newcomer needs before her side's first turn. Her first move tells of the houses."""
    is_thief = player is chase.thief
    if chase.phase in (Phase.STORY, Phase.SETUP) or chase.turn != (0 if is_thief else 1):
        return []
    if is_thief:
        return line_ids("goal", "tip_pick_up", "tip_straight")
    return line_ids("goal_detectives", "tip_straight")


COURSE = Course(
    _RULES,
    _STEPS,
    [*SETTING_OUT, "mimose.setup_secret"],
    slots=lambda c: {"thief": c.thief, "player": c.carrier or c.detectives[0]},
    essentials=_essentials,
)
