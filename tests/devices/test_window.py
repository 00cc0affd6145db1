import functools
import hashlib
import json
import os
import subprocess

import pytest

from companion import paths
from companion.devices.screen.window import art, screen
from companion.devices.screen.window.choices import picture_of
from companion.devices.screen.window.panel import WindowPanel
from companion.devices.screen.window.typeface import legible
from companion.devices.screen.window.view import View, at, follow
from companion.devices.sdl import pygame
from companion.games.mia_london.events import Card
from companion.games.mimose_sam.events import AskInChase, Clue
from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, Button
from companion.table.events import Ask, Say
from companion.table.line import Name
from companion.table.pictures import INK, LID, NIGHT
from tests.family import MIA, MIMOSE, solve_by_ear
from tests.host.test_page_visit import HOTSPOT, PlayedPage
from tests.real_box import COMMAND
from tests.waiting import eventually

CODE = 'limits.code = ["red", "green", "yellow"]'


def view_of(family):
    family.heard()
    return functools.reduce(follow, family.events, View())


def pixels(surface):
    return hashlib.sha256(pygame.image.tobytes(surface, "RGB")).hexdigest()


def shown(view, names=(), language="en"):
    surface = pygame.Surface(screen.SIZE)
    screen.Screen(surface, {c: Name(n) for c, n in dict(names).items()}).draw(view, language)
    return pixels(surface)


def drawn(picture):
    surface = pygame.Surface((100, 100))
    with art.painting(surface, surface.get_rect(), 1, LID) as pen:
        picture(pen)
    return surface


class Window:
    """The real panel, on a family's virtual clock."""

    def __init__(self, family):
        self.family, self.seen = family, 0
        self.now, self.post, self.polled_panels = family.room.now, family.room.edges.append, set()
        home = family.home
        self.panel = WindowPanel(self, home.players, lambda: home.settings.language)
        self.run(0.1)

    def run(self, seconds):
        for _ in range(round(seconds / 0.05)):
            self.family.advance(0.05)
            for event in self.family.events[self.seen :]:
                self.panel.show(event)
            self.seen = len(self.family.events)
            self.panel.redraw()

    def send(self, kind, **fields):
        self.panel.handle(pygame.Event(kind, **fields))

    def click(self, x, y):
        self.send(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_LEFT, pos=(x, y))
        self.send(pygame.MOUSEBUTTONUP, button=pygame.BUTTON_LEFT, pos=(x, y))

    def resize(self, *size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.send(pygame.WINDOWSIZECHANGED)
        self.run(0.1)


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
    assert view_of(family.press(MENU)).stage.choices[GREEN] == "settings"
    assert view_of(family.press(WHITE)).stage == view.stage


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
        draw(view := follow(view, event), language)
    x, y = screen.BUTTON_CENTRES[WHITE]
    assert surface.get_at((x, y - 30))[:3] == pytest.approx(pygame.Color(INK[WHITE])[:3], abs=8)
    # Redrawing only what has changed leaves nothing behind.
    assert pixels(surface) == shown(view, {"red": "W" * 30}, language)


def test_each_button_has_a_shape_of_its_own(sdl):
    def shape(button):
        picture = drawn(lambda pen: art.arcade_button(pen, button, lit=True))
        mask = pygame.mask.from_threshold(picture, NIGHT, (9, 9, 9, 255))
        return mask.count()

    assert len({shape(button) for button in Button}) == len(Button)


def test_a_real_window_takes_clicks_and_keys(tmp_path):
    events, config = tmp_path / "events", tmp_path / "companion.toml"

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
        config.write_text(CODE)
        flags = ["--seed", "1", "--events", events, "--config", config]
        box = subprocess.Popen([COMMAND, *flags], env=env, stdin=subprocess.DEVNULL)
        try:
            eventually(lambda: asked("lobby.game"))
            xdotool(["xdotool", "mousemove", *map(str, screen.BUTTON_CENTRES[RED]), "click", "1"])
            eventually(lambda: asked("lobby.players"))
            xdotool(["xdotool", "key", "3"])
            eventually(lambda: asked("lobby.players", times=2))
            xdotool(["xdotool", "key", "Escape"])
            eventually(lambda: asked("pause"))
            xdotool(["xdotool", "key", "p"])
            eventually(lambda: asked("code"))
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
    pictures = {pixels(drawn(picture_of(name))) for name in names}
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
    assert len({shown(each) for each in views}) == 3


def test_the_view_has_the_thiefs_answer_until_the_next_roll(play):
    family = play(MIMOSE + "red,green --thief box").go_to("mimose.move")
    assert view_of(family).display.answer is None
    view = view_of(family.press(BLUE, GREEN))
    assert view.display.answer is family.seen(Clue)[0].answer
    assert view_of(family.go_to("mimose.sneak")).display.answer is None


@pytest.mark.parametrize(("language", "colour"), [("en", "Red"), ("fr", "Rouge"), ("es", "Red")])
def test_a_plate_with_no_name_has_the_colour_in_the_boxs_language(sdl, language, colour):
    view = View(players=(RED,))
    assert shown(view, {}, language) == shown(view, {"red": colour}, language)
    assert shown(view, {}, language) != shown(view, {"red": "Léa"}, language)


@pytest.mark.parametrize("name", ["مريم", "さくら", "Li 明"])
def test_a_name_that_the_typeface_lacks_is_shown_as_the_colour(sdl, name):
    named = shown(View(f"{name}, roll!", players=(RED,)), {"red": name})
    assert named == shown(View("Red, roll!", players=(RED,)))


def test_the_typeface_has_names_in_three_alphabets_and_every_shipped_line(sdl):
    lines = "".join(file.read_text("utf-8") for file in paths.SHIPPED_LINES.rglob("*.toml"))
    for text in ("Zoë Łucja Nguyễn Şule Саша Ελένη", "".join(set(lines) - set("\n ")), "a\xa0!"):
        assert legible(text) == text
    assert legible("Le\N{COMBINING ACUTE ACCENT}a 🦄") == "Léa"
    assert legible("Are you مريم?") == "Are you …?"


def test_only_a_question_of_yes_or_no_marks_green_and_red():
    assert follow(View(), Ask("any", (GREEN, RED))).answers == {GREEN: "yes", RED: "no"}
    assert follow(View(), Ask("any", (RED, GREEN))).answers == {}  # two players' colours


def test_the_offer_of_a_team_takes_the_winners_place(sdl):
    won = View(players=(RED, GREEN), winners=(GREEN,))
    offered = follow(won, Ask("after.together", (GREEN, RED, WHITE)))
    assert offered.stage.choices == {GREEN: "players", RED: "no"}
    assert shown(offered) != shown(won)


def test_a_turn_to_carry_the_thief_clears_the_last_move(play):
    view = view_of(play(MIMOSE + "red,green --thief box").go_to("mimose.move"))
    view = follow(view, AskInChase("mimose.carry", (WHITE,), ripe=2))
    assert (view.turn, view.display.dice, view.display.ripe) == (None, (), 2)


def test_an_idle_window_is_not_redrawn_until_its_language_changes(sdl, play, monkeypatch):
    window, flips = Window(play().go_to("lobby.game")), []
    monkeypatch.setattr(pygame.display, "flip", lambda: flips.append(pixels(surface)))
    english = pixels(surface := pygame.display.get_surface())
    window.run(2)
    assert flips == []
    window.family.context.choose("language", "fr")
    window.run(1)
    assert len(flips) == 1
    assert flips != [english]


def test_a_click_finds_its_button_after_a_resize(sdl, play):
    window = Window(play().go_to("lobby.game"))
    for size in ((1, 1), (300, 2), (2020, 1360)):
        window.resize(*size)
    x, y = screen.BUTTON_CENTRES[RED]
    window.click(50 + 2 * x, 2 * y)
    window.run(1)
    assert window.family.ask.id == "lobby.players"


def _in_a_deal(family):
    family.go_to("mia.ready").press(WHITE).run_until(lambda: family.seen(Card))


@pytest.mark.parametrize(
    "reach",
    [
        lambda family: None,
        lambda family: family.go_to("mia.answer"),
        lambda family: family.press(MENU, GREEN),
        lambda family: family.tap(MENU, seconds=3.2),
        _in_a_deal,
    ],
    ids=["start", "secret", "settings", "switch-off", "deal"],
)
def test_the_control_opens_the_page_and_more_clicks_do_not_close_it(sdl, play, reach):
    family = play(MIA + "red --mode by-ear", page=(page := PlayedPage(HOTSPOT)))
    reach(family)
    window = Window(family)
    for seconds in (0.1, 3, 1):
        window.click(*screen.PAGE_CONTROL.center)
        window.run(seconds)
    assert (page.is_open, family.ask.id) == (True, "page")


@pytest.mark.parametrize(("last", "opens"), [(YELLOW, True), (BLUE, False)])
def test_the_code_guards_the_pages_key(sdl, play, last, opens):
    family = play(settings=CODE, page=(page := PlayedPage(HOTSPOT)))
    window = Window(family)
    for _ in range(2):
        window.send(pygame.KEYDOWN, key=pygame.K_p)
        window.run(6)
    assert (page.is_open, family.ask.id) == (False, "code")
    family.press(RED, GREEN, last).advance(1)
    assert page.is_open is opens
