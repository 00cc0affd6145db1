"""Runs the box while the parents' page is open. The page has the saves, so this writes none."""

import contextlib
import logging
import math

from companion.host.context import Context
from companion.problem import Problem
from companion.store import Unwritten
from companion.table.buttons import GREEN, MENU, WHITE
from companion.table.effects import Effect, note
from companion.table.events import Ask, Close
from companion.table.interruptions import Idle
from companion.table.line import Line
from companion.table.loop import Signal
from companion.table.page_port import (
    EntryRequest,
    Failed,
    Found,
    FromPage,
    HandedOver,
    LetIn,
    Opened,
    Page,
    Pressed,
    Touch,
    Watching,
)
from companion.table.presses import Press

_CLOSES_WHEN_UNUSED_FOR = 600.0
_LONGEST_START = 300.0  # longer than the network's unit allows itself
_REQUEST_LASTS = 5.0  # a browser that waits asks every second
_MOST_WAITING = 8
_WATCHING_LASTS = 3.0
_NO_ENTRY_AFTER_WATCHING = 7.0  # a slow link may only have paused the test
_SECOND_PRESS = 6.0
_POLL = 0.1

_ASK_WHILE_OPEN, _ASK_TO_ADMIT = Ask("page", (WHITE,)), Ask("page.knock", (GREEN,))

log = logging.getLogger(__name__)


class PageVisit:
    """Opens the page, lets browsers in by green, and takes the saves back when it closes."""

    def __init__(self, context: Context, page: Page) -> None:
        self._context = context
        self._loop = context.loop
        self._page = page
        self._directions: list[Line] = []  # empty until the page listens
        self._farewell = [Line("page.no_page")]
        self._ends_at = math.inf
        self._waiting: dict[str, float] = {}  # until when; green is for the first browser
        self._chosen = ""  # by green; it is let in when it asks again, so it is still there
        self._admitted: set[str] = set()  # a late request from one of these asks nothing
        self._speaker_was_lost = False
        self._ask: Ask | None = None
        self._asked_at = math.inf
        self._watched_until = self._menu_closes_until = -math.inf
        self._found: Found | None = None
        self._unwritten: Unwritten = {}

    def run(self) -> None:
        with self._loop.speaker_optional():
            self._visit()

    def _visit(self) -> None:
        loop, store = self._loop, self._context.home.store
        loop.say([Line("page.opening")])
        while store.busy:
            self._next()
        self._unwritten = store.hand_over()
        self._page.open()
        self._ends_at = loop.now() + _LONGEST_START
        while loop.now() < self._ends_at:
            self._step()
        loop.hush()
        self._prompt(None)
        while not self._page.close():
            self._next()
        self._context.reopen()
        loop.say(self._farewell)
        while loop.now() < loop.silent_at:  # no press cuts a cause short
            self._next()

    def _next(self) -> Signal | None:
        with contextlib.suppress(Idle):  # a parent at the page presses nothing
            return self._loop.next(self._loop.now() + _POLL)
        return None

    def _step(self) -> None:
        signal = self._next()
        if self._speaker_was_lost and not self._loop.speaker.lost:
            self._repeat()
        self._speaker_was_lost = self._loop.speaker.lost
        for message in self._page.receive():
            if self._loop.now() < self._ends_at:
                self._handle_message(message)
        if self._directions and self._loop.now() < self._ends_at:
            self._ask_about_waiting_browsers()
            self._report_problems()
        if isinstance(signal, Press) and self._loop.now() < self._ends_at:
            self._handle_press(signal)

    def _handle_message(self, message: FromPage) -> None:
        now = self._loop.now()
        match message:
            case Opened(address, password, in_browser):
                log.warning("the page is at http://%s/", address)
                if self._unwritten:
                    self._page.send(HandedOver(self._unwritten))
                self._directions = _directions(address, password)
                self._farewell = [Line("page.closed")]
                self._stay_open()
                self._loop.say([Line("page.let_in")] if in_browser else self._directions)
            case Failed(cause):
                log.warning("the page is not open: %s", cause.replace("_", " "))
                advice = [] if cause == "no_page" else [Line("page.try_a_cable")]
                self._end(Line(f"page.{cause}"), *advice)
            case EntryRequest(browser) if now > self._watched_until + _NO_ENTRY_AFTER_WATCHING:
                self._handle_entry_request(browser)
            case Touch():
                self._stay_open()
            case Watching():
                self._watched_until = now + _WATCHING_LASTS
                self._waiting.clear()

    def _handle_press(self, press: Press) -> None:
        loop, button = self._loop, press.button
        if not button or not (self._directions or button is MENU):
            loop.play(Effect.NOT_NOW)
            return
        loop.play(Effect.MENU if button is MENU else note(button))
        self._page.send(Pressed(button))
        self._stay_open()
        being_tested = press.t < self._watched_until
        if button is MENU and being_tested and press.t > self._menu_closes_until:
            self._menu_closes_until = press.t + _SECOND_PRESS
            loop.say([Line("page.close_sure")])
        elif button is MENU:
            self._end(Line("page.closed"))
        elif button is GREEN and self._waiting:
            if press.calm and press.t >= self._asked_at:
                self._chosen = next(iter(self._waiting))
        elif not being_tested:
            self._repeat()

    def _handle_entry_request(self, browser: str) -> None:
        has_place = browser in self._waiting or len(self._waiting) < _MOST_WAITING
        if browser == self._chosen:
            self._chosen = ""
            del self._waiting[browser]
            self._admitted.add(browser)
            self._page.send(LetIn(browser))
            self._prompt(None)
            self._loop.say([Line("page.let_in")])
        elif has_place and browser not in self._admitted:
            self._waiting[browser] = self._loop.now() + _REQUEST_LASTS

    def _ask_about_waiting_browsers(self) -> None:
        first = next(iter(self._waiting), None)
        self._waiting = {b: ends for b, ends in self._waiting.items() if ends > self._loop.now()}
        if self._chosen not in self._waiting:
            self._chosen = ""
        if first and first not in self._waiting:  # or its green would go to the next one
            self._prompt(None)
        if self._waiting and self._ask is not _ASK_TO_ADMIT:
            self._loop.say([Line("page.knock")])
        self._prompt(_ASK_TO_ADMIT if self._waiting else _ASK_WHILE_OPEN)

    def _prompt(self, ask: Ask | None) -> None:
        if ask is self._ask:
            return
        if self._ask:
            self._loop.emit(Close(self._ask.id))
        self._ask, self._asked_at = ask, self._loop.now()
        self._loop.light(ask.buttons if ask else ())
        if ask:
            self._loop.emit(ask)

    def _report_problems(self) -> None:
        problems = [problem for check in self._context.home.device_checks for problem in check()]
        for button, fault in self._loop.presses.out_of_order(self._loop.now()):
            entry = "button_held.in_play" if fault == "stuck" else "button_unreliable"
            problems.append(Problem.of(entry, button=button, state=fault))
        found = Found([(p.kind, p.level, p.message, p.remedy) for p in problems])
        if found != self._found:
            self._found = found
            self._page.send(found)

    def _repeat(self) -> None:
        self._loop.say([*([Line("page.knock")] if self._waiting else []), *self._directions])

    def _stay_open(self) -> None:
        self._ends_at = self._loop.now() + _CLOSES_WHEN_UNUSED_FOR

    def _end(self, *farewell: Line) -> None:
        self._farewell, self._ends_at = list(farewell), -math.inf


def _directions(address: str, password: str) -> list[Line]:
    network = [Line("page.hotspot"), *_spelled(password)] if password else [Line("page.home")]
    if address.startswith("127."):  # only this computer's browser can reach it
        network = []
    return [*network, Line("page.address"), *_spelled(address), Line("page.buttons")]


def _spelled(signs: str) -> list[Line]:
    return [Line("page.sign", sign=sign) for sign in signs]
