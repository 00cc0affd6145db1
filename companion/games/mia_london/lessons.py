"""The set-up, the turner's practice, and the lessons before a colour's first deal."""

from companion.games.mia_london import calls, rules
from companion.games.mia_london.case import Case, Mode
from companion.games.setting_up import set_up, teach_the_menu
from companion.table.asking import DOING
from companion.table.buttons import WHITE, Button
from companion.table.events import Ask
from companion.table.line import Line
from companion.table.table import Table

CARDS, TURNER = "mia.cards", "mia.turner"
BOOKLET, BUTTONS, EAR = "mia.booklet", "mia.buttons", "mia.ear"


def set_out(case: Case, table: Table) -> Case:
    if not case.by_ear:
        teaching, players = table.teaching, case.players
        steps = [Line(f"mia.setup_{step}") for step in ("booklets", "piles", "box")]
        walked = set_up(
            table,
            steps,
            put_back=Line("mia.put_back"),
            rematch=case.rematch,
            role="mia.setup",
            players=players,
        )
        unsure = teaching.is_new(CARDS, players) or teaching.is_new_to_all(TURNER, players)
        if walked or (unsure and teaching.in_steps):
            _practise(_pick_turner(case, table), table)
    return rules.go_on(case)


def before_a_deal(case: Case, table: Table) -> None:
    players = case.players
    teach_the_menu(table, players)
    if case.by_ear:
        table.teach(EAR, players, Line("mia.setup_ear"), Line("mia.setup_ear_goal"))
    else:
        turner = Line("mia.turner_alone" if case.alone else "mia.setup_dealer")
        table.teach(CARDS, players, turner, Line("mia.lay"), Line("mia.dropped"), Line("mia.goal"))
        if case.step:
            table.teach(CARDS, players, Line("mia.aside"))
    if case.target:
        table.teach("mia.team", players, Line("mia.goal_together"))
    elif case.alone:
        table.teach("mia.alone", players, Line("mia.goal_alone"))
    else:
        table.teach("mia.rival", players, Line("mia.goal_win"))
    if case.by_ear:
        table.teach(EAR, players, Line("mia.setup_ear_buttons"))
    elif case.mode is Mode.BUTTONS:
        # In two steps, so that neither names more than three buttons.
        first = (Line("mia.setup_buttons"), Line("mia.rule_buttons"))
        table.step(*table.teaching.lessons(BUTTONS, players, *first))
        table.step(*table.teaching.lessons(BUTTONS, players, Line("mia.rule_buttons_more")))


def before_the_reveal(case: Case, table: Table) -> None:
    if not case.alone and not case.target:
        table.teach("mia.rival", case.players, Line("mia.goal_tie"))


def _pick_turner(case: Case, table: Table) -> Button:
    rule = Line("mia.turner_alone" if case.alone else "mia.setup_dealer")
    table.teaching.untold([rule])
    if case.alone:
        table.explain(rule)
        return case.players[0]
    pressed = table.ask(Ask("mia.turner", (*case.players, WHITE)), rule, Line("mia.pick_turner"))
    return case.players[0] if pressed is WHITE else pressed


def _practise(turner: Button, table: Table) -> None:
    """With the cards face down, so that no deal is spoilt."""
    if lessons := table.teaching.lessons(TURNER, [turner], Line("mia.lay")):
        table.explain(*lessons)
        table.go_on("mia.practice", Line("mia.practice"), Line("setup.next"), patience=DOING)
        table.deal(calls.for_practice(), count_in=Line("mia.count_in"))
        table.step(Line("mia.practised"))
