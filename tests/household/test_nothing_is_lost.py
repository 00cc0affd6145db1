"""Random weeks of games, names, seats, power cuts and a full disk, checked against `model.py`.

After every step, the box and the page must show what the model has. After a power cut, each file
may be as it was at any moment since the disk last took everything. That is one step ago at most,
unless the disk has been refusing writes. A failure prints the steps that led to it.
"""

import functools
import math
import re
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from companion.family import GAME, Child, Paths
from companion.page.files import Files
from companion.store import Store
from companion.table.buttons import BLUE, COLOURS, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Result, Say
from companion.table.page_port import HandedOver
from companion.voice.clips import Clip
from companion.voice.file_names import letters
from tests.host.test_page_visit import HOTSPOT, PlayedPage
from tests.household.disk import Disk
from tests.household.model import Game, Model, facts_in, plain

SEEDS = range(7)
STEPS = 50
NAMES = ("Zoé", "ZOE", "zoe", "Léo", "Leo", "Clara", "Inès", "Tom")
_A_NAME = re.compile(rf"\b({'|'.join(NAMES)})\b", re.IGNORECASE)
_MOST_ADDED = 7
_CACHED_LETTERS = functools.cache(letters)  # or matching file names takes most of the time
VISITOR = None


class PowerCut(Exception):
    pass


class Week:
    """A family that does things at random, and answers truthfully when asked who is playing."""

    def __init__(self, seed, play, state, disk):
        self.chance, self.play, self.state, self.disk = Random(seed), play, state, disk
        self.model, self.may_be_on_disk = Model(), [Model()]
        self.file = dict.fromkeys(COLOURS, "")
        self.box = self.page = None
        self.table = {}  # who really is at each colour
        self.playing = None  # the game, from its start until the next prompt of the lobby

    def run(self):
        steps = {
            self.play_a_game: 8,
            self.play_a_little: 5,
            self.visit_the_page: 4,
            self.pull_the_plug: 3,
            self.fill_the_disk: 1,
            self.make_room: 1.5,
            self.cut_the_power_soon: 2,
            self.pause: 1.5,
        }
        week = self.chance.choices([*steps], steps.values(), k=STEPS)
        for step in [self.pull_the_plug, *week, self.make_room, self.pull_the_plug]:
            while step:
                print(step.__name__)
                try:
                    step = step()
                except PowerCut:
                    step = self.pull_the_plug

    # The disk and the power

    def fill_the_disk(self):
        self.disk.leave_free(self.chance.choice([-100, 0, 1, 1, 2, 3]))

    def make_room(self):
        self.disk.leave_free(math.inf)
        self.check_the_box()

    def cut_the_power_soon(self):
        self.disk.cut_after(self.chance.randrange(self.chance.choice([8, 40, 200])))

    def pull_the_plug(self):
        """A parent may then edit the names on the card, before the box is switched on again."""
        if self.box:
            self.box.pull_the_plug()
        self.disk.restore_power()
        self.go_back_to_what_is_on_disk()
        for colour in self.chance.sample(COLOURS, self.chance.choice([0, 0, 1, 2])):
            self.file[colour] = self.chance.choice([*NAMES, "", ""])
        print("  the file has", *(f"{colour}={name}" for colour, name in self.file.items()))
        if self.chance.random() < 0.1:
            self.disk.cut_after(self.chance.randrange(6))
        self.switch_on()

    def go_back_to_what_is_on_disk(self):
        """Check that each file matches one of the recent models, and go on from there."""
        store, model = Store(self.state, writes="never"), Model()
        earlier = [(each, each.facts()) for each in self.may_be_on_disk]
        for part, found in facts_in(store).items():
            fitting = [each for each, facts in earlier if facts[part] == found]
            assert fitting, f"{part} on the disk: {found}, and not {earlier[-1][1][part]}"
            setattr(model, part, getattr(fitting[-1], part))
        assert not store.problems
        saved = self.may_be_on_disk[0].unfinished
        if saved and not model.unfinished and saved.id in [game.id for game in self.model.results]:
            assert saved.id in [game.id for game in model.results], "neither saved nor counted"
        self.model, self.may_be_on_disk = deepcopy(model), [model]

    def switch_on(self):
        self.page, self.playing = PlayedPage(HOTSPOT), None
        self.box = self.play(
            f"--seed {self.chance.randrange(1000)}",
            settings="".join(f'names.{colour} = "{name}"\n' for colour, name in self.file.items()),
            state=self.state,
            page=self.page,
            steps=True,
        )
        self.model.children.read_the_file(self.file, self.box.home.roster)
        self.watch_the_box()
        self.check_the_box()

    # At the table

    def play_a_game(self):
        self.press()
        while self.box.ask.id != "lobby.rematch":
            self.press()

    def play_a_little(self):
        """As far as a game's first prompt, and perhaps some way into it."""
        while not self.playing:
            self.press()
        for _ in range(self.chance.choice([0, 0, 3, 12])):
            if self.playing:
                self.press()

    def pause(self):
        """Take back, change the players or leave the game."""
        if self.playing and self.model.unfinished:
            self.box.press(MENU)
            if RED in self.box.ask.buttons:
                self.box.press(RED)
            else:
                self.model.unfinished = self.playing = None
                self.box.press(BLUE, GREEN)
            self.check_the_box()

    def press(self):
        """Answer the open prompt with the `at_` method that is named after its id."""
        ask = self.box.ask
        answer = getattr(self, "at_" + ask.id.replace(".", "_"), self.at_any_other_prompt)
        button = answer(ask)
        if not self.playing:
            print(f"  {ask.id}: {button}", *(f"{c}={child}" for c, child in self.table.items()))
        self.box.press(button)
        self.check_the_box()

    def at_any_other_prompt(self, ask):
        return self.chance.choice(ask.buttons)

    def at_lobby_resume(self, _ask):
        self.table = self.model.unfinished.players
        return self.chance.choice([GREEN, GREEN, RED])

    def at_lobby_game(self, ask):
        if (
            WHITE in ask.buttons
            and self.chance.random() < 0.5
            and self.regroup(self.model.last_time)
        ):
            return WHITE
        return self.chance.choice([button for button in ask.buttons if button is not WHITE])

    def at_lobby_rematch(self, _ask):
        if self.regroup(self.model.results[-1]):
            return self.chance.choice([WHITE, WHITE, RED, YELLOW, YELLOW])
        return YELLOW

    def regroup(self, game):
        """Seat that game's children again, if all could tell the box who they are.

        One who has a colour goes to it. The box no longer knows who the forgotten ones were.
        """
        children, self.table = self.model.children, {}
        for colour, child in game.players.items():
            seat = None if child in game.forgotten else children.seat_of(child)
            can_answer = children.can_say_who_she_is(child, game.players)
            if not (seat or can_answer or child == children.unnamed[colour]):
                return False
            self.table[seat or colour] = child
        return True

    def at_lobby_players(self, ask):
        children = self.model.children
        joined = [colour for colour in COLOURS if colour not in ask.choices]
        if not joined:
            self.sit_down()
        for colour in joined:
            called, child = self.box.home.players[colour], self.table[colour]
            if called.child != child and (called.text or children.name(child)):
                return colour
        return next((colour for colour in self.table if colour not in joined), WHITE)

    def sit_down(self):
        children, self.table = self.model.children, {}
        colours = self.chance.sample(COLOURS, self.chance.choice([1, 2, 2, 2, 3, 4]))
        for colour in colours:
            free = [child for child in children.names if child not in self.table.values()]
            free = [child for child in free if children.can_say_who_she_is(child, colours)]
            usual = [child for child in free if children.seat_of(child) is colour]
            self.table[colour] = self.chance.choice([VISITOR, *free, *usual * len(free)])

    def at_lobby_who(self, ask):
        children, child = self.model.children, self.table[ask.player]
        question = self.box.seen(Say)[-1].text.rpartition("are you")[2].lower()
        hint = re.search(r"usually plays (\w+)|no colour yet", question)
        if ask.name != children.name(child) or (hint and hint[1] != children.seat_of(child)):
            return RED
        children.seat(ask.player, child)
        return GREEN

    # What the box does meanwhile

    def watch_the_box(self):
        """The model follows the game's state. It never reads the seats that the box saves."""
        store, table = self.box.home.store, self.box.context.table
        save, emit = store.save, table.emit

        def follow_and_save(form, content):
            if form is GAME:
                self.follow(content)
            save(form, content)

        def see_and_emit(event):
            if isinstance(event, Result):
                assert event.winners == self.playing.outcome.winners
                self.model.unfinished = None
            return emit(event)

        store.save, table.emit = follow_and_save, see_and_emit

    def follow(self, save):
        """Update the model with a game that the box is saving."""
        model, game = self.model, self.model.unfinished
        if not game or game.id != save.id:
            if game:
                model.follow(game)
                self.remember()
            players = {colour: self.who_plays(colour) for colour in save.lineup.players}
            # A change of mode begins the game again, with no visit to the lobby.
            forgotten = self.playing.forgotten if self.playing else frozenset()
            game = Game(save.id, save.lineup.game, save.lineup.mode, players, None, forgotten)
            model.last_time, self.table = game, players
        self.playing = model.unfinished = replace(game, state=save.state)
        model.follow(self.playing)
        self.remember()

    def who_plays(self, colour):
        """A visitor is any child with no name who belongs to that colour."""
        children, taken_for = self.model.children, self.box.home.players[colour].child
        if self.table[colour] is not VISITOR:
            return self.table[colour]
        assert taken_for in (children.unnamed[colour], children.seats.get(colour))
        assert not children.name(taken_for)
        return taken_for

    # On the page

    def visit_the_page(self):
        box, self.playing = self.box, None
        self.page.sent.clear()
        box.tap(MENU, seconds=3.2)
        box.press(BLUE).advance(1)
        assert box.ask.id == "page"
        unwritten = [each.files for each in self.page.sent if isinstance(each, HandedOver)]
        files = Files(Paths(box.home.config, self.state), dict(*unwritten))
        for _ in range(self.chance.randrange(5)):
            if self.chance.random() < 0.15:
                self.chance.choice([self.fill_the_disk, lambda: self.disk.leave_free(math.inf)])()
            self.change_something(files)
        box.press(MENU)
        self.check_the_box()

    def change_something(self, files):
        after = deepcopy(self.model)
        try:
            with files.changing() as home:
                self.change(home, after)
        except OSError:
            print("    refused")
            is_written = False
        else:
            self.model, is_written = after, True
        with files.reading() as home:
            self.check(home, is_written=is_written)

    def change(self, home, model):
        """One of the page's forms, done to the files as the page does it, and to the model."""
        chance, children, roster = self.chance, model.children, home.roster
        colour, name = chance.choice(COLOURS), chance.choice(NAMES)
        played = [*model.last_time.players.values()] if model.last_time else []
        everyone = [*children.names, *children.unnamed.values()]
        child = chance.choice(everyone + [each for each in played if each in everyone] * 2)
        forms = ["rename", "rename", "nobody", "afresh"]
        forms += ["add"] * (len(children.names) < _MOST_ADDED)
        forms += ["seat", "seat", "seat", "remove"] * (child in children.names)
        forms += ["record", "record"] * bool(children.name(child))
        form = chance.choice(forms)
        print(f"  {form} {child} {colour} {name}")
        if form == "add":
            colour = chance.choice([colour, None])
            home.keep_roster(roster.added(name, colour))
            children.add(name, colour, home.roster)
        elif form == "rename":
            name = chance.choice([name, name, name, ""])
            home.keep_roster(roster.changed(Child(child, name)))
            children.rename(child, name, home.roster)
        elif form == "seat":
            home.keep_roster(roster.swapped(colour, child))
            children.swap(colour, child)
        elif form == "nobody":
            home.keep_roster(roster.seated(colour, None))
            children.seat(colour, None)
        elif form == "afresh":
            home.start_afresh(child)
            model.forget(child)
        elif form == "remove":
            home.remove_child(child)
            model.forget(child)
            children.remove(child)
            model.voices.pop(child, None)
        else:
            model.voices[child] = chance.randbytes(chance.choice([100, 6000]))
            home.keep_recording(child, model.voices[child])

    # The checks

    def remember(self):
        self.may_be_on_disk.append(deepcopy(self.model))

    def check(self, home, *, is_written):
        """Compare the files with the model. Once they are written, no cut may undo them."""
        assert facts_in(home.store) == self.model.facts()
        self.remember()
        if self.disk.is_cut:
            raise PowerCut
        if is_written:
            del self.may_be_on_disk[:-1]

    def check_the_box(self):
        said = self.box.heard()
        if self.box.ask.id.startswith("lobby."):
            self.playing = None
        self.disk.has_refused = False
        self.box.home.store.flush()  # as the real box's thread does every two seconds
        self.check(self.box.home, is_written=not self.disk.has_refused)
        if self.playing:
            self.check_the_names(said)

    def check_the_names(self, said):
        game, children, voices = self.playing, self.model.children, self.box.context.narrator.family
        called = {colour: self.box.home.players.get(colour) for colour in game.players}
        for colour, child in game.earners.items():
            assert (called[colour].child, called[colour].text) == (child, children.name(child))
            if called[colour].text:
                voices.finish()
                clip = voices.clip("en", called[colour].key)
                assert (clip and clip.path.read_bytes()) == self.model.voices.get(child)
        everyone = [name.child for name in called.values() if name]
        assert len(set(everyone)) == len(everyone), "two colours are called as one child"
        if not game.forgotten and "are you" not in said:
            names = {plain(children.name(child)) for child in game.players.values()}
            assert {plain(name) for name in _A_NAME.findall(said)} <= names


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_earned_is_lost_or_given_to_another_child(seed, play, state, monkeypatch):
    def as_it_is(source, _target, *, is_name):
        return Clip(source, 0.5)

    monkeypatch.setattr("companion.voice.family_voices.prepare", as_it_is)
    monkeypatch.setattr("companion.voice.file_names.letters", _CACHED_LETTERS)
    Week(seed, play, state, Disk(state, monkeypatch)).run()
