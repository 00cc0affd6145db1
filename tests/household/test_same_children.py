"""A game that is begun again, played again or resumed stays with the children who played it."""

from companion.family import GAME, Child
from companion.table.buttons import BLUE, GREEN, RED, WHITE, YELLOW

TWO = '[names]\nred = "Zoé"\nyellow = "Leo"\n'
MIA_LONDON, YES, NO, TEACH = RED, GREEN, RED, GREEN


def with_a_visitor_at_red(play, state):
    """Leaves a first case at its first prompt, and switches off. Returns the household."""
    family = play(state=state, settings=TWO).press(MIA_LONDON, YELLOW, RED, RED, NO, WHITE, TEACH)
    assert family.ask.id == "mia.twins"
    family.pull_the_plug()
    return family.home


def test_a_resumed_game_keeps_its_children_when_its_mode_changes(play, state):
    begun = with_a_visitor_at_red(play, state).store.load(GAME)
    family = play(state=state, settings=TWO).press(YES, BLUE)
    family.heard()
    changed = family.home.store.load(GAME)
    assert changed.lineup.mode != begun.lineup.mode
    assert changed.children == begun.children


def test_like_last_time_asks_for_a_child_who_has_no_seat(play, state):
    home = with_a_visitor_at_red(play, state)
    home.keep_roster(home.roster.changed(Child(home.roster.unnamed[RED], "Clara")))
    home.store.clear(GAME)
    family = play(state=state, settings=TWO).press(WHITE)
    assert (family.ask.id, family.ask.name) == ("lobby.who", "Zoé")
    assert family.press(NO).ask.name == "Clara"
    family.press(YES).heard()
    assert family.home.players[RED].text == "Clara"


def test_a_resumed_game_never_calls_two_colours_by_one_name(play, state):
    home = with_a_visitor_at_red(play, state)
    home.start_afresh(home.roster.unnamed[RED])
    home.keep_roster(home.roster.swapped(RED, home.roster.seats[YELLOW]))
    family = play(state=state, settings=TWO).press(YES)
    family.heard()
    assert [c for c, name in family.home.players.items() if name.text == "Leo"] == [YELLOW]
