"""A family at the real host, on a virtual clock: `press`, `advance`, and read what was said."""

import math
import queue
import threading
from collections import Counter
from typing import NamedTuple

import msgspec

from companion.cli.assembly import assemble, open_household, single_game
from companion.cli.flags import parse
from companion.devices.simulated import VirtualRoom
from companion.family import open_recordings
from companion.games.mia_london.events import Card
from companion.host.host import Host
from companion.store import Store
from companion.table.buttons import MENU, RED, WHITE, Button
from companion.table.events import Ask, Close, Result, Say, Start
from companion.table.interruptions import Quit
from companion.table.line import Line
from companion.table.ports import Edge
from tests.driver import drive, plain

MIA = "--game mia-london --players "
MIMOSE = "--game mimose-sam --players "
# A family presses white through these by itself, unless it is made with `steps=True`.
_ONLY_WHITE = ("mia.unmask", "mia.winner")


class Room(VirtualRoom):
    """The host runs in a thread that takes strict turns with the test."""

    def __init__(self):
        super().__init__()
        self.to_host, self.to_test = queue.SimpleQueue(), queue.SimpleQueue()
        self.horizon, self.enough = 0, lambda: False
        self.volume, self.music_on = None, False

    def wait(self, until):
        if self.now() >= self.horizon or self.enough():
            self.to_test.put("waiting")
            if self.to_host.get() == "quit":
                raise Quit
            return []
        return super().wait(min(until, self.horizon))

    def set_volume(self, level):
        self.volume = level

    def music(self, *, on, tension=0):
        self.music_on, self.tension = on and self.music_allowed, tension


class Speech(NamedTuple):
    """A `say` event with the ids of its lines. A call in a deal has none."""

    say: Say
    lines: list[str]


class Heard(str):
    """The words of some speeches. `lines` has the ids of their lines."""

    def __new__(cls, speeches, voice):
        heard = super().__new__(cls, " ".join(each.say.text for each in speeches))
        heard.lines, heard._voice = [line for each in speeches for line in each.lines], voice
        return heard

    def has(self, line_id):
        """Whether that line was said. An unknown id fails, so no check outlives its line."""
        assert self._voice.has(Line(line_id)), f"there is no line {line_id}"
        return line_id in self.lines


class Family:
    def __init__(
        self,
        flags="",
        *,
        state=None,
        config=None,
        synthesiser=None,
        in_use=bool,
        background=False,
        steps=False,
        **host_options,
    ):
        flags = parse(["simulate", "--seed", "1", *flags.split()])
        flags.config = config
        store = Store(state, writes="in_background" if background else "at_once")
        self.home = open_household(flags, store)
        only = single_game(flags, store)
        self.room = room = Room()
        self.events, self.open, self.ended, self.status = [], None, False, None
        self.speeches, self._presses = {}, {}  # by their place in `events`
        self._lines, self._read_up_to = [], 0
        self._passes = () if steps else _ONLY_WHITE
        voices = open_recordings(self.home, self.home.config.parent / "cache")
        voices.finish()
        self.context = assemble(
            self.home,
            inputs=room,
            speaker=room,
            synthesiser=synthesiser or room,
            family=voices,
            listeners=[self._see],
            seed=flags.seed,
            in_use=in_use,
        )
        self._note_line_ids(self.context.loop)
        host = Host(self.context, seed=flags.seed, **host_options)
        threading.Thread(target=self._run, args=(host, only), daemon=True).start()
        self._await_host()

    @property
    def now(self):
        return self.room.now()

    @property
    def ask(self):
        """The open prompt, once there is one; None if the box has stopped."""
        self.run_until(lambda: self.open)
        while self.open and self.open.id in self._passes and not self.ended:
            self._press_when_heard(WHITE)
            self.run_until(lambda: self.open)
        return self.open

    @property
    def result(self):
        _ = self.ask
        return self.seen(Result)[-1]

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def heard(self):
        """All that has been said since the last call, up to the next prompt."""
        _ = self.ask
        start, self._read_up_to = self._read_up_to, len(self.events)
        news = [speech for place, speech in self.speeches.items() if place >= start]
        return Heard(news, self.context.loop.voice)

    def watch(self):
        """Yields each event from now on as its JSON reads, and an `ask` only while it is open."""
        read = len(self.events)
        while True:
            ask = self.ask
            news, read = self.events[read:], len(self.events)
            yield from (msgspec.to_builtins(event) for event in news if not isinstance(event, Ask))
            if self.ended:
                return
            yield msgspec.to_builtins(ask)

    def log(self):
        """Every event as its JSON reads, with each `press` among them, until the plug is pulled."""
        for place, event in enumerate([*self.events, None]):
            if word := self._presses.get(place):
                yield {"event": "press", "button": word}
            if word == "off" or event is None:
                return
            yield msgspec.to_builtins(event)

    def press(self, *words):
        """Answer one prompt after another, each a second after it has been spoken.

        A word is a button, or "me" for the player who is asked, "thief" for the thief's colour,
        "right" or "wrong" to answer from the calls, "wait" for a minute, or "off" to pull the plug.
        """
        for word in words:
            assert self.ask, "the box has stopped"
            word = self._presses[len(self.events)] = self._button_for(word)
            if word == "off":
                self.pull_the_plug()
            elif word == "wait":
                self.advance(60)
            else:
                self._press_when_heard(Button(word))
        return self

    def step(self, policy=plain):
        """Answer one prompt as that policy would."""
        return self.press(policy(msgspec.to_builtins(self.ask)))

    def _button_for(self, word):
        if word in ("right", "wrong"):
            return calls_for(self, self.ask).most_common()[-1 if word == "right" else 0][0]
        if word == "thief":
            return self.seen(Start)[-1].thief
        return self.ask.player if word == "me" else word

    def _press_when_heard(self, button):
        self.advance(max(self.room.silent_at - self.now, 0) + 1)
        self.tap(button)
        self.advance(0.6)

    def tap(self, button, seconds=0.05):
        """Press right now, whatever is going on."""
        self.edge(button, down=True)
        self.advance(seconds)
        self.edge(button, down=False)

    def edge(self, button, *, down, source=None, at_start=False):
        source = source or ("gpio", list(Button).index(button))
        self.room.edges.append(Edge(source, button, down, self.now, at_start))

    def go_to(self, ask_id, **fields):
        """Take the plainest way through the game as far as this prompt."""
        drive(self, event="ask", id=ask_id, **fields)
        return self

    def take_back(self):
        return self.press(MENU, RED)

    def advance(self, seconds):
        self._resume(self.now + seconds, lambda: False)

    def run_until(self, enough, within=600):
        if not enough():
            self._resume(self.now + within, enough)
        assert self.ended or enough(), "a dead end"

    def pull_the_plug(self):
        if not self.ended:
            self.room.to_host.put("quit")
            self._await_host()

    def _resume(self, horizon, enough):
        assert math.isfinite(horizon)
        if not self.ended:
            self.room.horizon, self.room.enough = horizon, enough
            self.room.to_host.put("go")
            self._await_host()

    def _await_host(self):
        news = self.room.to_test.get(timeout=60)
        self.ended = news != "waiting"
        if isinstance(news, BaseException):
            raise news

    def _run(self, host, only):
        try:
            self.status = host.run(only)
            self.room.to_test.put("ended")
        except BaseException as error:  # noqa: BLE001
            self.room.to_test.put(error)

    def _note_line_ids(self, loop):
        say = loop.say

        def noting(lines):
            self._lines = [line.id for line in lines]
            say(lines)

        loop.say = noting

    def _see(self, event):
        if isinstance(event, Say):
            self.speeches[len(self.events)], self._lines = Speech(event, self._lines), []
        self.events.append(event)
        if isinstance(event, Ask | Close):
            self.open = event if isinstance(event, Ask) else None


def calls_for(family, ask):
    """How often each face came in the deal that is asked about, if this family heard it."""
    cards = (card for card in family.seen(Card) if ask.player in (card.players or [ask.player]))
    deal = [card for card in cards if card.face and card.accessory == ask.accessory]
    return Counter(card.face for card in deal[-deal[-1].number :]) if deal else Counter()


def solve_by_ear(family, wrong=()):
    """Answer from the calls. `wrong` gives, for each player, how many answers to fumble."""
    fumbles = Counter(wrong)

    def answer(ask):
        if ask["id"] != "mia.answer":
            return WHITE
        fumbles[ask["player"]] -= 1
        return "wrong" if fumbles[ask["player"]] >= 0 else "right"

    while family.ask and not family.ask.id.startswith("lobby"):
        family.step(answer)
    return family
