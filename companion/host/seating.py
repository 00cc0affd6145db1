"""Who is at the table: which colours join, and which child plays each of them."""

import contextlib

from companion.family import Child, Seats
from companion.games.game import Lineup
from companion.host.context import Context
from companion.table.asking import Care, Countdown, TimeUp
from companion.table.buttons import COLOURS, GREEN, RED, WHITE, Button, in_order
from companion.table.events import Ask
from companion.table.line import Line, naming
from companion.table.presses import QUIET
from companion.voice.file_names import without_accents

Players = tuple[Button, ...]
_AT_THE_SAME_TIME = 0.8 * QUIET  # seconds; over before a prompt would go live
_DOUBLE_TAP = 1.0


class AskWho(Ask, frozen=True, tag="ask"):
    """Asks whether the `player` is the child with this `name`."""

    name: str = ""


class Joining:
    """One round of joining. A child who says yes moves to that colour; a visitor only borrows."""

    def __init__(self, context: Context) -> None:
        self._context, self._table, self._home = context, context.table, context.home
        self._denied: set[tuple[Button, str]] = set()  # a colour, and a child who it is not
        self._pressed_at: dict[Button, float] = {}
        self._home.set_spoken_names(context.seats)

    def gather(self, players: Players, on_white: Line | None = None) -> Players:
        """Let colours join until white is pressed. `on_white` offers it before anybody has."""
        while self._has_names or players != COLOURS:
            pressed = self._ask_who_plays(players, on_white=on_white)
            if pressed is WHITE:
                return players
            players = self._join(pressed, players)
            if self._next_question(players):
                players = self._join_the_rest_of_the_presses(players)
                self._identify(players)
        self._table.preface(naming("lobby.joined", players))
        return players

    def same_children(self, lineup: Lineup, seats: Seats) -> Lineup | None:
        """The line-up for the children who had those seats. None if two now want one colour."""
        roster, borrowed = self._home.roster, self._context.borrowed
        places = {p: roster.colour_of(seats.get(p, "")) or p for p in lineup.players}
        if len(set(places.values())) < len(places):
            return None
        # A visitor may have gone home since, and a child who has lost her seat may still be here.
        in_doubt = [now for p, now in places.items() if self._context.seats[now] != seats.get(p)]
        borrowed.update(in_doubt)
        for colour in in_order(in_doubt):
            self._identify(in_order(places.values()), only=colour)
        return lineup.moved(places)

    @property
    def _has_names(self) -> bool:
        return any(child.name for child in self._home.roster.children)

    def _ask_who_plays(
        self, players: Players, countdown: Countdown | None = None, on_white: Line | None = None
    ) -> Button:
        choices = {colour: "player" for colour in COLOURS if colour not in players}
        question, short, more = [Line("lobby.players")], [Line("lobby.players_short")], []
        if players:
            choices[WHITE] = "go-on"
            then = Line("box.go_on" if players == COLOURS else "lobby.more")
            question = short = [naming("lobby.joined", players), then]
        elif on_white:
            choices[WHITE] = "again"
            question = short = [on_white, Line("lobby.other_players")]
        if any(self._home.players[player].text for player in players):
            more = [Line("lobby.not_you")]
        buttons = in_order([*choices, *(players if self._has_names else ())])
        return self._table.ask(
            Ask("lobby.players", buttons, choices=choices),
            *([] if countdown else question),
            more=more,
            short=short,
            countdown=countdown,
            together=True,
        )

    def _join(self, colour: Button, players: Players) -> Players:
        """A colour that has joined already is pressed again to say that it is somebody else."""
        now = self._context.loop.now()
        if colour in players and now > self._pressed_at.get(colour, -_DOUBLE_TAP) + _DOUBLE_TAP:
            self._denied = {pair for pair in self._denied if pair[0] is not colour}
            if self._home.players[colour].text:
                self._context.borrowed.add(colour)
        self._pressed_at[colour] = now
        return in_order([*players, colour])

    def _join_the_rest_of_the_presses(self, players: Players) -> Players:
        """Children press together, and a sister's red must not be taken for a no."""
        with contextlib.suppress(TimeUp):
            while (
                pressed := self._ask_who_plays(players, Countdown(_AT_THE_SAME_TIME))
            ) in COLOURS:
                players = self._join(pressed, players)
        return players

    def _identify(self, players: Players, only: Button | None = None) -> None:
        """Ask each unnamed colour about each absent child, until it says yes or none is left."""
        while question := self._next_question(players, only):
            colour, child = question
            if self._is_child(colour, child):
                self._home.keep_roster(self._home.roster.seated(colour, child.id))
                self._context.borrowed.discard(colour)
            else:
                self._denied.add((colour, child.id))
                if not self._next_question(players, colour):
                    self._table.preface(Line("lobby.visitor", colour=colour))
        self._home.set_spoken_names(self._context.seats)

    def _next_question(
        self, players: Players, only: Button | None = None
    ) -> tuple[Button, Child] | None:
        roster, seats = self._home.roster, self._context.seats
        present = {seats[player] for player in players}
        absent = [child for child in roster.children if child.name and child.id not in present]
        latest_first = sorted(players, key=lambda player: -self._pressed_at.get(player, 0))
        for colour in [only] if only else latest_first:
            untried = [child for child in absent if (colour, child.id) not in self._denied]
            if untried and not self._home.name_of(seats[colour]).text:
                # First the colour's usual child, and then those who have a colour at all.
                usual = {child: roster.colour_of(child.id) for child in untried}
                return colour, max(untried, key=lambda c: (usual[c] is colour, bool(usual[c])))
        return None

    def _is_child(self, colour: Button, child: Child) -> bool:
        roster = self._home.roster
        seat = roster.colour_of(child.id) or "none"
        # The line's own words stand in for a name that the box cannot say.
        name = [Line("lobby.which_child", own=self._home.name_of(child.id), seat=seat)]
        names = [without_accents(each.name) for each in roster.children]
        if names.count(without_accents(child.name)) > 1:
            name.append(Line("lobby.which_child", seat=seat))
        ask = AskWho("lobby.who", (GREEN, RED), player=colour, name=child.name)
        question = Line("lobby.who", colour=colour), *name, Line("box.yes_no")
        return self._table.ask(ask, *question, care=Care.HEARD) is GREEN
