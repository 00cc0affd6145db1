"""A child keeps what is hers, whichever colour she sits at and whoever else sits there."""

import pytest
from msgspec.structs import replace

from companion.cli import main
from companion.family import MOST_CHILDREN, TooManyChildren
from companion.games.mia_london.events import Card
from companion.table.buttons import BLUE, GREEN, RED, WHITE, YELLOW
from companion.table.events import Start
from companion.table.line import Line
from tests.family import MIA, MIMOSE, solve_by_ear
from tests.listening import says
from tests.voice.test_recordings import record


def names(**by_colour):
    return "[names]\n" + "".join(f'{colour} = "{name}"\n' for colour, name in by_colour.items())


TWO = names(red="Zoé", yellow="Leo")


@pytest.fixture
def career(play, state):
    """Plays a faultless career game, and gives the rank, from 0, that it was played at."""

    def at(colour, settings):
        family = solve_by_ear(play(f"{MIA}{colour} --mode career", state=state, settings=settings))
        said = family.heard()
        return next(rank for rank in range(10) if says(said, "mia.rank", rank=rank))

    return at


def seated(home):
    return {str(colour): name.text for colour, name in home.players.items() if name.text}


def child_called(home, name):
    return next(child for child in home.roster.children if child.name == name)


def test_a_new_name_in_the_file_is_a_new_child_and_the_last_one_is_kept_whole(career):
    assert [career("red", TWO) for _ in range(2)] == [0, 1]
    assert career("red", names(red="Clara", yellow="Leo")) == 0
    assert career("green", names(red="Clara", green="ZOE")) == 2
    assert career("red", names(red="Clara")) == 1


def test_naming_an_unnamed_child_keeps_her_progress(career):
    assert [career("red", ""), career("red", TWO)] == [0, 1]
    assert career("red", names(red="")) == 0


def test_a_name_that_moves_in_the_file_leaves_a_visitors_progress_alone(career, home):
    career("green", "")
    home(names(red="Zoé"))
    assert career("green", names(red="Clara", green="Zoé")) == 0
    assert career("green", names(red="Clara")) == 1


@pytest.mark.parametrize(
    ("written", "children"),
    [("zoe", 2), (" ZOÉ ", 2), ("Zoe\\u0301", 2), ("Zoey", 3), ("Zo E.", 3)],
)
def test_a_name_matches_whatever_its_case_or_accents_and_no_further(home, written, children):
    home(TWO)
    assert len(home(names(blue=written, yellow="Leo")).roster.children) == children


def test_two_names_swap_in_the_file(home):
    before = home(TWO).roster.seats
    after = home(names(red="Leo", yellow="Zoé")).roster.seats
    assert (after[RED], after[YELLOW]) == (before[YELLOW], before[RED])


def test_a_mistake_in_the_file_unseats_nobody(home):
    home(TWO)
    assert seated(home('[names]\nred = "Zoé\nyellow = "Leo"')) == {"red": "Zoé", "yellow": "Leo"}


def test_a_seat_from_the_page_holds_until_that_line_of_the_file_changes(home):
    page = home(TWO)
    page.keep_roster(page.roster.added("Clara", RED))
    assert seated(home(TWO + "blue = 'Tom'")) == {"red": "Clara", "yellow": "Leo", "blue": "Tom"}
    assert seated(home(names(red="zoé")))["red"] == "zoé"


def test_a_name_past_the_twentieth_is_announced_and_costs_nobody_a_seat(home, play, state):
    page = home(TWO)
    for number in range(MOST_CHILDREN - 2):
        page.keep_roster(page.roster.added(f"Cousin {number}"))
    with pytest.raises(TooManyChildren):
        page.roster.added("One more")
    family = play(state=state, settings=names(red="Clara", yellow="Leo"))
    assert says(family.heard(), "notice.settings")
    assert "Zoé is playing" in family.press(RED, RED).heard()


def clip_seconds(family, colour):
    """The length of the family's own recording with which that colour is called, if any."""
    speech = family.context.narrator.prepare([Line("after.best", player=colour)]).speech()
    own = [clip for clip in speech.clips if clip.parent.name == "cache"]
    name = family.home.players[colour]
    return own and round(family.context.narrator.family.clip("en", name.key).seconds)


@pytest.mark.parametrize("file", ["red.wav", "zoe.wav", "en/Red.wav"])
def test_a_recording_on_the_card_stays_with_its_child(play, state, home, tmp_path, file):
    def heard_at(colour, settings):
        family = play(state=state, settings=settings)
        assert not says(family.heard(), "notice.recording")
        return clip_seconds(family, colour)

    (tmp_path / "recordings/en").mkdir(parents=True)
    record(tmp_path / "recordings" / file, seconds=2)
    assert heard_at(RED, TWO) == 2
    assert not heard_at(RED, names(red="Clara"))
    assert heard_at(BLUE, moved := names(red="Clara", blue="Zoé")) == 2
    for name, expected in (("", []), ("Zoey", 2)):
        page = home()
        page.keep_roster(page.roster.changed(replace(page.roster.child("red"), name=name)))
        assert heard_at(BLUE, moved) == expected


def test_a_file_that_replaces_red_wav_is_for_whoever_sits_at_red_then(play, state, tmp_path):
    (tmp_path / "recordings").mkdir()
    record(tmp_path / "recordings/red.wav", seconds=2)
    play(state=state, settings=TWO)
    record(tmp_path / "recordings/red.wav", seconds=1)
    family = play(state=state, settings=names(red="Clara", blue="Zoé"))
    assert (clip_seconds(family, RED), clip_seconds(family, BLUE)) == (1, [])


def test_a_respelling_is_spoken_but_not_shown_and_is_one_childs(play, state, home):
    twins = names(red="Léa", green="Léa")
    page = home(twins)
    page.keep_roster(page.roster.changed(replace(page.roster.child("red"), spelling="Lay-ah")))
    family, asked = play(state=state, settings=twins), []
    clip = family.room.clip
    family.room.clip = lambda text, *rest, **more: asked.append(text) or clip(text, *rest, **more)
    for colour, respelled in ((GREEN, False), (RED, True)):
        speech = family.context.narrator.prepare([Line("after.best", player=colour)]).speech()
        assert (speech.text.endswith("for Léa!"), "Lay-ah." in asked) == (True, respelled)


def test_a_team_keeps_its_level_at_any_colours_and_a_stranger_has_none_of_it(play, state):
    def target(players, settings):
        flags = f"{MIA}{players} --mode by-ear --together"
        return solve_by_ear(play(flags, state=state, settings=settings)).seen(Start)[0].target

    assert target("red,yellow", TWO) == 2
    assert target("red,yellow", names(red="Clara", yellow="Leo")) == 2
    assert target("green,blue", names(green="Leo", blue="Zoé")) == 5


def test_an_unfinished_game_keeps_the_seats_that_it_began_with(play, state, home):
    play(MIMOSE + "red,yellow", state=state, settings=TWO).go_to("setup").pull_the_plug()
    family = play("--resume", state=state, settings=names(red="Clara", yellow="Leo"))
    assert "Zoé is the thief" in family.heard()
    family.go_to("mimose.move").press(RED, GREEN).heard()
    after = home()
    wins = {c.name: after.records.wins_of(c.id, "mimose-sam") for c in after.roster.children}
    assert wins == {"Zoé": 1, "Leo": 0, "Clara": 0}


def test_a_fresh_start_is_not_undone_by_the_unfinished_game(career, play, state, home):
    for colour in ("red", "red", "yellow", "yellow"):
        career(colour, TWO)
    family = play(f"{MIA}red,yellow --mode career", state=state, settings=TWO)
    family.go_to("mia.ready").pull_the_plug()
    home().start_afresh("red")
    family = solve_by_ear(play("--resume", state=state, settings=TWO))
    assert "Zoé" in family.heard()
    assert max(card.number for card in family.seen(Card)) == 7
    assert [career("red", TWO), career("yellow", TWO)] == [0, 3]


def test_the_lobby_repeats_the_last_game_at_the_childrens_new_colours(play, state, home):
    family = play(MIMOSE + "red,yellow", state=state, settings=TWO)
    family.go_to("mimose.move").press(RED, GREEN).heard()
    page = home()
    page.keep_roster(page.roster.swapped(GREEN, child_called(page, "Leo").id))
    family = play(state=state, settings=TWO).press(WHITE)
    assert "Leo is the thief" in family.heard()
    assert (family.seen(Start)[0].players, family.seen(Start)[0].thief) == ((RED, GREEN), GREEN)


def test_the_records_command_names_each_child_and_clearing_keeps_them(career, home, state, capsys):
    career("red", TWO)
    career("red", names(red="Clara"))
    main(["records", "--state", str(state)])
    shown = capsys.readouterr().out
    assert "wins: Zoé 1, Clara (red) 1" in shown
    assert "career of Zoé: rank 2" in shown
    assert "career of Clara (red): rank 2" in shown
    main(["records", "--clear", "--state", str(state)])
    assert [child.name for child in home().roster.children] == ["Zoé", "Leo", "Clara"]
