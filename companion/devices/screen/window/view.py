"""What is on show, worked out from the events so far."""

from dataclasses import dataclass, field, replace

from companion.games import GAMES
from companion.table.buttons import COLOURS, GREEN, RED, Button
from companion.table.events import Ask, Close, Event, Lamps, Result, Say, Score, Speaking, Start
from companion.table.pictures import Display

_YES_OR_NO = {GREEN: "yes", RED: "no"}


@dataclass(frozen=True)
class View:
    """The panel, the players and the scores. The game's own `display` has the rest."""

    caption: str = ""
    lit: tuple[Button, ...] = ()
    players: tuple[Button, ...] = ()
    asked: Button | None = None
    scores: dict[Button, int] = field(default_factory=dict)
    winners: tuple[Button, ...] | None = None
    choices: dict[Button, str] = field(default_factory=dict)
    said: Say | None = None
    speaker: Speaking | None = None
    paused: bool = False
    display: Display = field(default_factory=Display)

    @property
    def turn(self) -> Button | None:
        return self.asked or (self.display.turn if self.winners is None else None)


def at(view: View, now: float) -> View:
    """With whichever character is speaking at that time."""
    said = view.said
    speaking = (s for s in said.speakers if s.start <= now - said.t < s.end) if said else ()
    return replace(view, speaker=next(iter(speaking), None))


def follow(view: View, event: Event) -> View:
    if isinstance(event, Start):
        view = View(view.caption, players=event.players, display=GAMES[event.game].display)
    if isinstance(event, Ask) and event.id.startswith(("pause", "settings")):
        return replace(view, paused=True)
    view = replace(view, display=view.display.follow(event))
    if isinstance(event, Ask):
        yes_or_no = (
            _YES_OR_NO if event.buttons == (GREEN, RED) and event.id.startswith("lobby") else {}
        )
        view = replace(view, choices=event.choices or yes_or_no)
    match event:
        case Say():
            return replace(view, caption=event.text, said=event)
        case Lamps():
            return replace(view, lit=event.lit)
        case Ask(id="lobby.game" | "lobby.resume"):
            return View(view.caption, view.lit, choices=view.choices)
        case Ask(id="lobby.players"):
            return replace(view, players=tuple(c for c in COLOURS if c not in view.choices))
        case Ask():
            return replace(view, asked=event.player)
        case Close():
            return replace(view, asked=None, choices={}, paused=False)
        case Score():
            return replace(view, scores=event.scores)
        case Result():
            return replace(view, winners=event.winners)
        case _:
            return view
