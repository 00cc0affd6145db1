import functools
import json
import os
import subprocess

import pytest

from companion.devices.screen.window import art, screen
from companion.devices.screen.window.choices import picture_of
from companion.devices.screen.window.view import View, at, follow
from companion.devices.sdl import pygame
from companion.games.mimose_sam.events import Clue
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, Button
from companion.table.events import Ask, Say
from companion.table.line import Name
from companion.table.pictures import NIGHT
from tests.family import MIA, MIMOSE, solve_by_ear
from tests.real_box import COMMAND
from tests.waiting import eventually


def view_of(family):
    family.heard()
    return functools.reduce(follow, family.events, View())


def test_the_view_has_the_dice_and_whose_turn_it_is(play):
    family = play(MIMOSE + "red,green,blue", settings="mimose.die = [2]")
    view = view_of(family.go_to("mimose.move", player=BLUE))
    assert (view.display.dice, view.turn, view.display.thief, view.display.move.spaces) == (
        (2, 2, 2),
        BLUE,
        RED,
        2,
    )
    assert view.lit == (RED, BLUE, WHITE)
    assert view_of(family.press(MENU)).paused


def test_the_view_has_no_scores_until_the_reveal(play):
    family = play(MIA + "red,green --mode by-ear")
    assert view_of(family.go_to("mia.open")).scores == {}
    view = view_of(solve_by_ear(play(MIA + "red,green --mode by-ear"), wrong={GREEN: 2}))
    assert (view.scores, view.winners) == ({RED: 4, GREEN: 2}, (RED,))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_view_of_both_games_can_be_drawn(sdl, play, language):
    surface = pygame.Surface(screen.SIZE)
    draw = screen.Screen(surface, {"red": Name("W" * 30)}).draw
    by_ear = solve_by_ear(play(f"{MIA}red,green --mode by-ear --language {language}"))
    chase = play(f"{MIMOSE}red,green --language {language}", settings="mimose.die = [3, 20]")
    view = View()
    for event in by_ear.events + chase.go_to("mimose.move", pawn=2).events:
        draw(view := follow(view, event))
    x, y = screen.BUTTON_CENTRES[WHITE]
    assert tuple(surface.get_at((x, y - 38))) == pytest.approx(tuple(art.COLOUR[WHITE]), abs=8)


def test_each_button_has_a_shape_of_its_own(sdl):
    def shape(button):
        picture = art.arcade_button(button, 100, lit=True).subsurface((28, 28, 44, 44))
        mask = pygame.mask.from_threshold(picture, NIGHT, (9, 9, 9, 255))
        return mask.count()

    assert len({shape(button) for button in Button}) == len(Button)


def test_a_real_window_takes_clicks_and_keys(tmp_path):
    events = tmp_path / "events"

    def asked(ask_id, times=1):
        lines = events.read_text().split("\n")[:-1] if events.exists() else []
        return [json.loads(line).get("id") for line in lines if '"ask"' in line].count(
            ask_id
        ) >= times

    xvfb_command = ["Xvfb", "-displayfd", "1", "-screen", "0", "960x680x24", "-nolisten", "tcp"]
    with subprocess.Popen(xvfb_command, stdout=subprocess.PIPE, text=True) as xvfb:
        env = {**os.environ, "DISPLAY": f":{xvfb.stdout.readline().strip()}"}
        del env["SDL_VIDEODRIVER"]
        xdotool = functools.partial(subprocess.run, env=env, check=True)
        box = subprocess.Popen(
            [COMMAND, "--seed", "1", "--events", events], env=env, stdin=subprocess.DEVNULL
        )
        try:
            eventually(lambda: asked("lobby.game"))
            xdotool(["xdotool", "mousemove", *map(str, screen.BUTTON_CENTRES[RED]), "click", "1"])
            eventually(lambda: asked("lobby.players"))
            xdotool(["xdotool", "key", "3"])
            eventually(lambda: asked("lobby.players", times=2))
            xdotool(["xdotool", "key", "Escape"])
            eventually(lambda: asked("pause"))
        finally:
            box.terminate()
            box.wait()
            xvfb.terminate()
    assert "Green is playing" in events.read_text()
    assert box.returncode == 0


def test_each_choice_in_the_lobby_has_a_picture_of_its_own(sdl, play):
    family = play().press(RED, RED, WHITE).take_back().press(YELLOW, RED, GREEN, WHITE, RED, WHITE)
    family.heard()
    asks = {ask.id: ask for ask in family.seen(Ask) if ask.id.startswith("lobby")}
    assert all(ask.choices.keys() == set(ask.buttons) for ask in asks.values())
    assert asks["lobby.teach"].choices == {RED: "known", GREEN: "teach", WHITE: "teach"}
    names = {choice for ask in family.seen(Ask) for choice in (ask.choices or {}).values()}
    pictures = {pygame.image.tobytes(art.drawn(picture_of(name), 60), "RGBA") for name in names}
    assert len(pictures) == len(names) > 9


def test_the_view_shows_who_has_which_die(play):
    family = play(MIMOSE + "red,green,blue", settings="mimose.die = [2]").go_to("mimose.die")
    assert view_of(family).display.share.players == (GREEN, BLUE)
    assert view_of(family.press(BLUE)).display.share.players == (GREEN, BLUE, BLUE)


def test_the_window_shows_who_is_speaking(sdl, play):
    family = play().press(RED, RED, WHITE, RED, GREEN)
    family.run_until(lambda: family.seen(Say)[-1].speakers)
    view, say = functools.reduce(follow, family.events, View()), family.seen(Say)[-1]
    moments = [say.t + 0.1, *(say.t + speaker.start + 0.1 for speaker in say.speakers)]
    views = [at(view, moment) for moment in moments]
    assert [v.speaker and v.speaker.name for v in views] == [None, "Captain Custard", "Mia London"]
    surface, pictures = pygame.Surface(screen.SIZE), set()
    for each in views:
        screen.Screen(surface, {}).draw(each)
        pictures.add(pygame.image.tobytes(surface, "RGB"))
    assert len(pictures) == 3


def test_the_view_has_the_thiefs_answer_until_the_next_roll(play):
    family = play(MIMOSE + "red,green --thief box").go_to("mimose.move")
    assert view_of(family).display.answer is None
    view = view_of(family.press(BLUE, GREEN))
    assert view.display.answer is family.seen(Clue)[0].answer
    assert view_of(family.go_to("mimose.sneak")).display.answer is None
