"""The scenes of a first case: one thing to do, and then one question on how it went."""

from companion.games.mimose_sam import box_thief, rules
from companion.games.mimose_sam.chase import Chase, Goal
from companion.games.mimose_sam.events import AskInChase
from companion.games.mimose_sam.rules import Act
from companion.table.asking import DOING, Care
from companion.table.buttons import GREEN, RED, WHITE
from companion.table.line import Line
from companion.table.table import Table


def carry(chase: Chase, table: Table) -> Chase:
    # The detective who moves last, so that the children's turns alternate.
    player = chase.carrier or chase.detectives[-1]
    ask = AskInChase("mimose.carry", (WHITE,), ripe=chase.ripe)
    order = Line("mimose.carry", player=player), Line("setup.next")
    table.ask(ask, *order, patience=DOING, music=True, tension=chase.tension)
    return rules.apply(chase)


def taste(chase: Chase, table: Table) -> Chase:
    return box_thief.take_fruit(chase, table, ripe=_check(table, "ripe"))


def hop(chase: Chase, table: Table) -> Chase:
    player = chase.mover.player
    table.ask(
        AskInChase("mimose.hop", (WHITE,), player=player),
        Line("mimose.move", player=player, spaces=chase.spaces),
        Line(f"mimose.towards_{chase.goal}"),
        Line("setup.next"),
        patience=DOING,
        music=True,
        tension=chase.tension,
    )
    return rules.apply(chase)


def arrive(chase: Chase, table: Table) -> Chase:
    if _check(table, chase.goal):
        return rules.apply(chase, Act.YES)
    table.preface(Line("mimose.keep_running" if chase.goal is Goal.CENTRE else "mimose.not_there"))
    return rules.apply(chase, Act.NO)


def search(chase: Chase, table: Table) -> Chase:
    table.go_on("mimose.search", Line("mimose.knock"), Line("setup.next"), patience=DOING)
    # After an answer from the thief, that face may be covered already.
    cover = Line("mimose.at_home_again" if chase.questions else "mimose.at_home")
    table.go_on("mimose.cover", cover, Line("setup.next"), patience=DOING)
    return rules.apply(chase)


def one_left(chase: Chase, table: Table) -> Chase:
    if _check(table, "one_left"):
        table.preface(Line("mimose.run_and_tell"))
        return rules.apply(chase, Act.YES)
    return rules.apply(chase, Act.NO)


def _check(table: Table, about: str) -> bool:
    ask = AskInChase("mimose.check", (GREEN, RED), about=str(about))
    question = Line(f"mimose.check_{about}"), Line("box.green_or_red")
    return table.ask(ask, *question, care=Care.HEARD) is GREEN
