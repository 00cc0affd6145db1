"""What is on show, worked out from the events so far."""

from dataclasses import dataclass, field, replace

from companion.table.buttons import COLOURS, Button
from companion.table.events import (
    Ask,
    Card,
    Close,
    Event,
    Lamps,
    Move,
    Result,
    Roll,
    Say,
    Score,
    Start,
)


@dataclass(frozen=True)
class View:
    caption: str = ""
    lit: tuple[Button, ...] = ()
    players: tuple[Button, ...] = ()
    thief: Button | None = None
    turn: Button | None = None
    scores: dict[Button, int] = field(default_factory=dict)
    winners: tuple[Button, ...] | None = None
    accessory: str | None = None
    card: Card | None = None
    dice: tuple[int, ...] = ()
    move: Move | None = None
    paused: bool = False


def follow(view: View, event: Event) -> View:
    match event:
        case Say():
            return replace(view, caption=event.text)
        case Lamps():
            return replace(view, lit=event.lit)
        case Start():
            return View(view.caption, players=event.players, thief=event.thief)
        case Ask():
            return _asking(view, event)
        case Close(id="mia.answer"):
            return replace(view, turn=None)
        case Card():
            return replace(view, card=event, accessory=event.accessory, paused=False)
        case Roll():
            return replace(view, dice=event.dice, move=None)
        case Move():
            return replace(view, move=event, turn=event.player)
        case Score():
            return replace(view, scores=event.scores, accessory=None, paused=False)
        case Result():
            return replace(view, winners=event.winners, turn=None)
        case _:
            return view


def _asking(view: View, ask: Ask) -> View:
    if ask.id.startswith(("pause", "settings")):
        return replace(view, paused=True)
    if ask.id in ("lobby.game", "lobby.resume"):
        return View(view.caption, view.lit)
    view = replace(view, paused=False, card=None, accessory=ask.accessory)
    if ask.id == "lobby.players":
        return replace(view, players=tuple(c for c in COLOURS if c not in ask.buttons))
    if ask.id == "mimose.roll":
        view = replace(view, dice=(), move=None)
    return replace(view, turn=ask.player or (view.turn if view.thief else None))
