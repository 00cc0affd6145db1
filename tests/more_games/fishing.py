"""A whole game on one page, with a setting, a flag, an event, progress and a picture of its own."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from companion.games.game import (
    Flag,
    Frozen,
    Game,
    GameSettings,
    Outcome,
    Progress,
    Seating,
    chance,
)
from companion.table.buttons import Button
from companion.table.events import Ask, Event
from companion.table.line import Line
from companion.table.pictures import GOLD, Display, row


class Pond(GameSettings, frozen=True):
    """`[fishing]` in the settings file."""

    most_fish: Annotated[int, Meta(ge=1, le=3, description="a number from 1 to 3")] = 3


class Trip(Frozen, frozen=True):
    """The saved facts."""

    seed: int
    most_fish: int
    casts: tuple[Button, ...]
    catches: tuple[int, ...] = ()


class Catch(Event, frozen=True):
    """The event `catch`."""

    fish: int


class Basket(Progress, frozen=True):
    """All the fish ever caught."""

    fish: int = 0

    def after(self, trip):
        return replace(self, fish=self.fish + sum(trip.catches))

    def describe(self):
        return [f"fish caught: {self.fish}"]


class Net(Display, frozen=True):
    """The latest catch, in the window."""

    fish: int = 0

    def follow(self, event):
        return replace(self, fish=event.fish) if isinstance(event, Catch) else self

    def draw(self, pen):
        for x in row(self.fish, 150):
            pen.disc(GOLD, x, 100, 40)
            pen.shape(GOLD, (x + 30, 100), (x + 70, 70), (x + 70, 130))


def start(lineup, options):
    casts = lineup.players * (2 if lineup.choices.get("twice") else 1)
    return Trip(options.seed, options.settings.most_fish, casts)


def cast(trip):
    """The rules: a pure function."""
    fish = chance(trip.seed, "cast", len(trip.catches)).randint(1, trip.most_fish)
    return replace(trip, catches=(*trip.catches, fish))


def play(trip, table):
    """The only scene."""
    player = trip.casts[len(trip.catches)]
    table.ask(Ask("fishing.cast", (player,), player), Line("fishing.cast", player=player))
    trip = cast(trip)
    table.emit(Catch(trip.catches[-1]))
    table.say(Line("fishing.caught", count=trip.catches[-1]))
    return trip


def outcome(trip):
    return (
        Outcome(tuple(dict.fromkeys(trip.casts))) if len(trip.catches) == len(trip.casts) else None
    )


FISHING = Game(
    id="fishing",
    script="fishing",
    modes=("pond",),
    fewest_players=1,
    state=Trip,
    start=start,
    play=play,
    outcome=outcome,
    where=lambda _: Line("fishing.where"),
    rule=lambda _: [Line("fishing.where")],
    decision=lambda _: None,
    sealed=lambda _: False,
    seating=Seating(flags=(Flag("twice", "everyone casts twice"),)),
    settings=("fishing", Pond),
    progress=Basket,
    display=Net(),
)
