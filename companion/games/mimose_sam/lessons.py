"""What Mimose & Sam teaches, in the order that it matters, and the steps of a first case."""

from collections.abc import Callable

from companion.games.game import Course, Rule, Step
from companion.games.mimose_sam.chase import Chase, Fruit, Mode, Phase
from companion.table.buttons import Button

Test = Callable[[Chase], object]
ROLL, DIE, MOVE, SNEAK = ("mimose.roll",), ("mimose.die",), ("mimose.move",), ("mimose.sneak",)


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


def _later(number: int) -> Test:
    """For a fine point, which a first case can be played without."""
    return lambda chase: chase.round >= number and not chase.first_case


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


def _the_menu_has_room(chase: Chase) -> bool:
    """A first case tells its goal in the steps, which leaves the first detectives' roll free."""
    return chase.round > 1 or (chase.first_case and chase.turn > 0 and chase.phase is Phase.ROLL)


# The box never sees a house searched, so this rule is known only by hearing.
_HOUSE = _aim(_for_detectives("mimose.tip_house", MOVE, _from_round(2)), "mimose.house_how")
_GLASS = _for_detectives("mimose.tip_glass", MOVE, _a_fruit_is_gone)
_CENTRE = _for_thief("mimose.tip_centre", MOVE, _from_round(2))
_ACCUSE = _for_detectives("mimose.tip_accuse", MOVE, _few_faces_are_left)

_RULES: list[Rule[Chase]] = [
    _for_thief("mimose.goal", ROLL + MOVE),
    # A first case has the first houses searched in steps, after each move.
    _HOUSE._replace(due=lambda c: c.turn == 1 and not (c.first_case or c.interrupted)),
    _for_detectives("mimose.goal_detectives", ROLL + MOVE),
    _for_thief("mimose.tip_pick_up", MOVE),
    Rule("mimose.tip_add", MOVE, due=_real_dice),
    Rule("mimose.tip_rotten", SNEAK, due=lambda c: c.found is Fruit.ROTTEN),
    Rule("mimose.thief_needs", SNEAK, due=lambda c: c.found is Fruit.RIPE, in_rulebook=False),
    Rule("mimose.tip_straight", MOVE),
    Rule("box.menu", ROLL + MOVE, due=_the_menu_has_room, in_rulebook=False),
    _for_detectives("mimose.tip_leave_fruit", MOVE),
    _for_detectives("mimose.rule_share", DIE, _several),
    _for_detectives("mimose.rule_share_pawns", DIE, _lone),
    _for_detectives("mimose.tip_every_pawn", DIE, _from_round(3)),
    _for_detectives("mimose.pass_token", ROLL + MOVE, lambda c: c.round > 1 and _several(c)),
    _aim(_GLASS, "mimose.glass_how", Phase.CLUE, Phase.SORT),
    _aim(_CENTRE, "mimose.centre_how", Phase.FRUITS),
    _aim(_ACCUSE, "mimose.accuse_how", Phase.ACCUSE),
    _HOUSE,
    _for_thief("mimose.tip_rotten", ROLL + MOVE, _from_round(2)),
    Rule("mimose.tip_go_on", MOVE, due=_later(2)),
    _for_detectives("mimose.tip_discard", MOVE, _later(2)),
    Rule("mimose.tip_shorter", MOVE, due=_later(3)),
    Rule("mimose.tip_share", MOVE, due=_later(3)),
    _for_thief("mimose.tip_face_up", ROLL + MOVE, _from_round(3)),
    _for_detectives("mimose.tip_every_pawn", MOVE, _real_dice),
    _for_detectives("mimose.head_token", ROLL + MOVE, lambda c: not c.first_case and _several(c)),
]


def _first(line: str, *also: str, turn: int, when: Test = _always) -> Step[Chase]:
    """A piece is set out just before the turn that needs it."""
    return Step(
        line,
        lambda c: c.first_case and c.phase is not Phase.STORY and c.turn == turn and when(c),
        also=also,
    )


def _after_a_first_move(line: str) -> Step[Chase]:
    """The last detective's move ends the turn, so that search falls in the next one."""
    return Step(
        line,
        lambda c: c.first_case and ((c.turn == 1 and c.moved) or c.turn == 2),
        each=lambda c: f"{c.turn}.{c.moved}",
    )


def _the_box_moves_again(chase: Chase) -> bool:
    return chase.first_case and chase.round > 1 and chase.phase is Phase.SNEAK and not chase.found


_STEPS = [
    _first("mimose.first_board", turn=0),
    _first("mimose.setup_fruit", turn=0),
    _first("mimose.first_thief", turn=0),
    _first("mimose.first_hop", turn=0, when=lambda c: c.phase is Phase.SNEAK),
    _first("mimose.first_figures", "mimose.setup_pawns", turn=1, when=_several),
    _first("mimose.first_two_figures", "mimose.setup_two_pawns", turn=1, when=_lone),
    _first("mimose.pawn_names", turn=1, when=_lone),
    _first("mimose.setup_suspects", turn=1),
    _first("mimose.setup_secret", turn=1, when=lambda c: not c.level),
    _first("mimose.first_faces", "mimose.setup_board", "mimose.goal_detectives", turn=1),
    _first("mimose.first_spare", turn=1, when=lambda c: c.level),
    _first("mimose.first_cover", "mimose.setup_spare", turn=1, when=lambda c: c.level),
    _after_a_first_move("mimose.first_house"),
    _after_a_first_move("mimose.first_match"),
    Step("mimose.next_hop", _the_box_moves_again, each=lambda c: c.round),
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
    slots=lambda c: {"thief": c.thief, "player": c.detectives[0], "spaces": c.spaces},
    essentials=_essentials,
)
