"""The set-up, and each rule at the moment that a colour first needs it."""

from companion.games.mimose_sam import rules
from companion.games.mimose_sam.chase import Chase, Mode
from companion.games.setting_up import set_up, teach_the_menu
from companion.table.line import Line
from companion.table.table import Table

THIEF, DETECTIVE, HEAD, REAL_DICE = "mimose.thief", "mimose.detective", "mimose.head", "mimose.dice"
WALKER, SORTER = "mimose.walker", "mimose.sorter"  # against the box
_BRISK_FROM_ROUND = 3


def set_out(chase: Chase, table: Table) -> Chase:
    if chase.lone_detective:
        role = Line("mimose.pawn_names")
        pawns = [Line("mimose.setup_two_pawns"), role]
    else:
        role = Line("mimose.setup_head", player=chase.detectives[0])
        pawns = [Line("mimose.setup_pawns"), role]
    seats = [] if chase.lone_detective else [Line("mimose.setup_seats")]
    last_token = "unseen" if chase.level else "secret"
    tokens = [Line(f"mimose.setup_{step}") for step in ("fruit", "suspects", last_token)]
    set_up(
        table,
        [*seats, Line("mimose.setup_board"), *pawns, *tokens],
        put_back=Line("mimose.put_back"),
        rematch=chase.rematch,
        always=[Line(f"mimose.put_back_{last_token}"), role] if chase.rematch else [role],
        role=f"mimose.setup.{last_token}",
        players=chase.players,
    )
    return rules.apply(chase)


def is_brisk(chase: Chase, table: Table) -> bool:
    """Whether the side whose turn it is needs only the shortest calls."""
    role = WALKER if chase.boxs_turn else THIEF if chase.thiefs_turn else DETECTIVE
    return chase.round >= _BRISK_FROM_ROUND or not table.teaching.is_new(role, chase.side)


def before_rolling(chase: Chase, table: Table) -> None:
    teach_the_menu(table, chase.players)
    if chase.thiefs_turn:
        table.teach(THIEF, chase.side, Line("mimose.goal"))
    else:
        share = Line("mimose.rule_share_pawns" if chase.lone_detective else "mimose.rule_share")
        sharing = (share, Line("mimose.tip_every_pawn"))
        table.teach(DETECTIVE, chase.side, Line("mimose.goal_detectives"), *sharing)
        if not chase.lone_detective and chase.round > 1:
            table.teach(HEAD, chase.side, Line("mimose.pass_token"))
    if chase.mode is Mode.REAL_DICE:
        table.teach(REAL_DICE, chase.side, Line("mimose.tip_add"))


def before_sneaking(chase: Chase, table: Table) -> None:
    teach_the_menu(table, chase.players)
    # Not taught as the role, whose other lessons wait for a detective's move.
    if table.teaching.is_new(DETECTIVE, chase.side):
        table.explain(
            *table.teaching.untold([Line("mimose.goal_detectives"), Line("mimose.tip_straight")])
        )
    table.teach(WALKER, chase.side, *for_sneaking())


def for_sneaking() -> list[Line]:
    return [Line("mimose.sneak_walk"), Line("mimose.sneak_fruit"), Line("mimose.tip_rotten")]


def before_moving(chase: Chase, table: Table) -> None:
    """What this move needs comes first. The rest waits for a later move, to spread the load."""
    now, soon, later = _for_moving(chase)
    if chase.round > 1:
        now += soon + later
    elif chase.moved or chase.thiefs_turn:
        now += soon
    table.teach(THIEF if chase.thiefs_turn else DETECTIVE, chase.side, *now)
    if chase.level:  # for those who know only how to chase a player
        table.teach(WALKER, chase.side, Line("mimose.tip_house"), Line("mimose.tip_last"))


def for_moving(chase: Chase) -> list[Line]:
    return [line for lines in _for_moving(chase) for line in lines]


def _for_moving(chase: Chase) -> tuple[list[Line], ...]:
    thiefs = (("straight", "shorter", "pick_up", "rotten"), ("centre",), ("face_up", "share"))
    detectives = (
        (
            "straight",
            "shorter",
            "house",
            *(["last"] if chase.level else []),
            "discard",
            "leave_fruit",
            "glass",
        ),
        ("accuse", "one_try"),
        ("share",),
    )
    return tuple(
        [Line(f"mimose.tip_{tip}", thief=chase.thief) for tip in tips]
        for tips in (thiefs if chase.thiefs_turn else detectives)
    )
