"""Each colour's name, voice, wins and ranks."""

from collections import Counter
from typing import NamedTuple

from bottle import Bottle

from companion.games import GAMES
from companion.games.cast import DETECTIVE
from companion.host.household import Household
from companion.page import recordings
from companion.page.fields import refusal
from companion.page.files import Files
from companion.page.forms import posted, saved
from companion.page.hearing import play
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.page.wording import Refusal
from companion.settings.schema import NAME_LENGTH
from companion.table.buttons import COLOURS, Button
from companion.table.line import Line
from companion.voice.recordings import LONGEST_NAME
from companion.voice.script import Script

_COLOUR = f"<colour:re:{'|'.join(COLOURS)}>"


class Rank(NamedTuple):
    name: str
    number: int
    of: int


class Child(NamedTuple):
    colour: Button
    name: str
    spelling: str
    recording: recordings.Source
    wins: Counter[str]  # by the game's title
    ranks: list[Rank]


def _view(home: Household, files: Files, _link: Link) -> dict[str, object]:
    script, _ = home.library.scripts(home.settings.language)
    sources = recordings.sources(home, files, COLOURS)
    return {
        "children": [_child(home, script, colour, sources[colour]) for colour in COLOURS],
        "name_length": NAME_LENGTH,
        "seconds": LONGEST_NAME,
        "upload": recordings.UPLOAD,
    }


def _child(home: Household, script: Script, colour: Button, source: recordings.Source) -> Child:
    wins: Counter[str] = Counter()
    ranks = []
    for game in GAMES.values():
        for mode, record in home.records.modes.items():
            if mode.startswith(f"{game.id}/"):
                wins[script.slots["game"].get(game.id, game.id)] += record.wins.get(colour, 0)
        if (place := home.records.progress_of(game).ranks().get(colour)) is not None:
            names = script.table(game.script, "rank")
            name = names[str(place)]
            ranks.append(Rank(name[:1].upper() + name[1:], place + 1, len(names)))
    return Child(colour, home.players[colour], home.spelling(colour), source, +wins, ranks)


def _add_routes(app: Bottle, files: Files, _link: Link) -> None:
    def rename(colour: str) -> None:
        with files.changing() as home:
            try:
                home.choose(f"names.{colour}", posted("value"))
            except ValueError:
                raise refusal(home, f"names.{colour}") from None
        said_by(colour)

    def respell(colour: str) -> None:
        with files.changing() as home:
            if not home.players[colour]:
                raise Refusal("nameless")
            try:
                home.respell(colour, posted("value"))
            except ValueError:
                raise refusal(home, f"names.{colour}") from None
        said_by(colour)

    def said_by(colour: str) -> None:
        saved("children", "recorded" if recordings.path(files, colour).exists() else "change")

    def move(colour: str) -> None:
        if (target := posted("to")) not in COLOURS:
            raise Refusal("value")
        with files.changing() as home:
            try:
                home.move_child(colour, target)
            except ValueError:
                raise Refusal("playing", 409) from None
        saved("children", "moved")

    def hear(colour: str) -> bytes:
        with files.reading() as home:
            call = Line("lobby.joined_one", player=Button(colour))
            return play(home, files, [call], naming=home.players[colour])

    app.post(f"/settings/names.{_COLOUR}", callback=rename)
    app.post(f"/children/{_COLOUR}/spelling", callback=respell)
    app.post(f"/children/{_COLOUR}/move", callback=move)
    app.get(f"/hear/{_COLOUR}", callback=hear)
    recordings.add_routes(app, files, "children", COLOURS)


CHILDREN = Part("children", DETECTIVE, _view, _add_routes)
