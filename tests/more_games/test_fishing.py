"""A game touches only its folder, its lines and the registry."""

import functools
import re
from pathlib import Path

import pytest

from companion import paths
from companion.cli import main
from companion.devices.screen.window import screen
from companion.devices.screen.window.view import View, follow
from companion.devices.sdl import pygame
from companion.games import GAMES, registry
from companion.table.buttons import GREEN, RED, WHITE
from companion.table.effects import SECONDS, Effect
from companion.table.events import Start, as_json
from companion.table.pictures import GOLD
from tests.family import MIA
from tests.more_games.fishing import FISHING, Catch


@pytest.fixture
def fishing(register):
    register(FISHING, Path(__file__).with_name("fishing.toml").read_text())


def test_its_setting_flag_event_progress_and_picture(fishing, play, state, capsys):
    flags = "--game fishing --players red --twice"
    family = play(flags, state=state, settings="[fishing]\nmost_fish = 1").go_to("fishing.cast")
    assert "You caught one fish!" in family.press(RED).heard()
    assert b'"event":"catch"' in as_json(family.seen(Catch)[0])

    surface = pygame.Surface(screen.SIZE)
    screen.Screen(surface, {}).draw(functools.reduce(follow, family.events, View()))
    assert tuple(surface.get_at(screen.STAGE.center)) == pytest.approx(
        tuple(pygame.Color(GOLD)), abs=8
    )

    assert family.press(RED).result.winners == (RED,)
    assert main(["records", "--state", str(state)]) == 0
    assert "fish caught: 2" in capsys.readouterr().out


def test_a_game_with_one_mode_is_not_asked_which(fishing, play):
    family = play("--language fr").press(GREEN, RED, WHITE).go_to("fishing.cast")
    assert "lobby.mode" not in str(family.events)


def test_its_slots_leave_another_games_alone(fishing, play):
    family = play(MIA + "red").go_to("mia.right").press(RED, *[WHITE] * 4)
    assert "one out of four" in family.heard()


def test_a_game_that_has_gone_costs_only_its_line_up(fishing, play, state, caplog):
    family = play("--game fishing --players red", state=state)
    family.context.choose("audio.volume", 5)
    family.go_to("fishing.cast").press(RED).heard()
    del GAMES["fishing"]
    family = play(state=state)
    assert (family.room.volume, WHITE in family.ask.buttons, caplog.messages) == (5, False, [])
    assert family.home.records.progress["fishing"]


def test_a_fifth_game_or_mode_is_refused_with_the_cause():
    with pytest.raises(ValueError, match="4 games, not 5"):
        registry(*(FISHING._replace(id=name) for name in "abcde"))
    with pytest.raises(ValueError, match="4 modes of fishing, not 5"):
        registry(FISHING._replace(modes=tuple("abcde")))


def test_every_effect_has_a_length():
    assert SECONDS.keys() == set(Effect)


def test_no_generic_module_names_a_game():
    package = Path(paths.__file__).parent
    generic = [file for file in package.rglob("*.py") if "games" not in file.parts[-3:]]
    words = re.compile(r"(?i)\b(mia|mimose|thief|accessory|rung|career|pawn|die)s?\b")
    assert len(generic) > 50
    assert [file.name for file in generic if words.search(file.read_text())] == []


def test_a_child_alone_is_offered_another_game_if_this_one_needs_two(fishing, register, play):
    register(FISHING._replace(fewest_players=2))
    assert "Shall we play Mia London instead?" in play().press(GREEN, RED, WHITE).heard()
    assert play().press(GREEN, RED, WHITE, GREEN).ask.id == "lobby.teach"
    assert play().press(GREEN, RED, WHITE, RED, GREEN, WHITE).ask.id == "fishing.cast"


def test_a_game_may_have_a_thief_with_no_seating_of_its_own(fishing, register, shipped_lines, play):
    register(FISHING._replace(has_thief=True))
    lines = shipped_lines / "fishing" / "en.toml"
    lines.write_text(lines.read_text().replace("where =", 'pick_thief = "Who steals?"\nwhere ='))
    family = play().press(GREEN, RED, GREEN, WHITE)
    assert family.heard().endswith("Who steals?")
    assert b'"thief":"green"' in as_json(family.press(GREEN).seen(Start)[0])
