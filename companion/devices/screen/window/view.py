"""What is on show, worked out from the events so far."""

from dataclasses import dataclass, field, replace

from companion.games import GAMES
from companion.table.buttons import BLUE, COLOURS, GREEN, RED, WHITE, YELLOW, Button
from companion.table.events import Ask, Close, Event, Lamps, Result, Say, Score, Speaking, Start
from companion.table.pictures import Display, Picture

_YES_OR_NO = {GREEN: "yes", RED: "no"}
_MENUS = {
    "after.together": {GREEN: "players", RED: "no"},
    "pause": {RED: "back", YELLOW: "teach", GREEN: "settings", BLUE: "leave", WHITE: "go-on"},
    "pause.help": {YELLOW: "teach", WHITE: "go-on"},
    "pause.leave": {GREEN: "leave", RED: "no"},
    "pause.off": {GREEN: "off", RED: "no", BLUE: "page"},
    "settings": {RED: "loud", YELLOW: "pace", GREEN: "language", BLUE: "tips", WHITE: "go-on"},
    "settings.volume": {RED: "quiet", GREEN: "loud", WHITE: "go-on"},
}
_TOPICS = {
    "lobby.game": "games",
    "settings.pace": "pace",
    "settings.language": "language",
    **dict.fromkeys(("code", "asleep", "page", "page.knock"), "page"),
}


@dataclass(frozen=True)
class Stage:
    """What may be on the stage. The first of these that is set is drawn."""

    speaker: Speaking | None = None
    choices: dict[Button, str] = field(default_factory=dict)
    topic: str | None = None
    winners: tuple[Button, ...] | None = None
    display: Display = field(default_factory=Display)


@dataclass(frozen=True)
class View:
    """The panel, the players and the scores. The game's own `display` has the rest."""

    caption: str = ""
    lit: tuple[Button, ...] = ()
    players: tuple[Button, ...] = ()
    ask: Ask | None = None
    scores: dict[Button, int] = field(default_factory=dict)
    winners: tuple[Button, ...] | None = None
    said: Say | None = None
    speaker: Speaking | None = None
    display: Display = field(default_factory=Display)

    @property
    def turn(self) -> Button | None:
        asked = self.ask and self.ask.player
        return asked or (self.display.turn if self.winners is None else None)

    @property
    def answers(self) -> dict[Button, str]:
        """What green and red stand for, in a question that has no other answer."""
        return _YES_OR_NO if self.ask and self.ask.buttons == (GREEN, RED) else {}

    @property
    def stage(self) -> Stage:
        if not (ask := self.ask):
            return Stage(self.speaker, {}, None, self.winners, self.display)
        menu = {b: choice for b, choice in _MENUS.get(ask.id, {}).items() if b in ask.buttons}
        choices = ask.choices or menu or (self.answers if ask.id.startswith("lobby") else {})
        topic = _TOPICS.get(ask.id)
        return Stage(self.speaker, choices, topic, self.winners, self.display)

    def mark(self, player: Button) -> int | Picture | None:
        """What stands beside that player's name."""
        return self.scores.get(player, self.display.badge(player))


def at(view: View, now: float) -> View:
    """With whichever character is speaking at that time."""
    said = view.said
    speaking = (s for s in said.speakers if s.start <= now - said.t < s.end) if said else ()
    return replace(view, speaker=next(iter(speaking), None))


def follow(view: View, event: Event) -> View:
    if isinstance(event, Start):
        view = View(view.caption, players=event.players, display=GAMES[event.game].display)
    if not (isinstance(event, Ask) and event.id.startswith(("pause", "settings"))):
        view = replace(view, display=view.display.follow(event))
    match event:
        case Say():
            return replace(view, caption=event.text, said=event)
        case Lamps():
            return replace(view, lit=event.lit)
        case Ask(id="lobby.game" | "lobby.resume"):
            return View(view.caption, view.lit, ask=event)
        case Ask(id="lobby.players"):
            joined = tuple(colour for colour in COLOURS if colour not in (event.choices or ()))
            return View(view.caption, view.lit, joined, event)
        case Ask():
            return replace(view, ask=event)
        case Close():
            return replace(view, ask=None)
        case Score():
            return replace(view, scores=event.scores)
        case Result():
            return replace(view, winners=event.winners)
        case _:
            return view
