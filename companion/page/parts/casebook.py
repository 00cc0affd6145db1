"""How far each story is. Nothing is shown or played that the children have yet to hear."""

from typing import NamedTuple

from bottle import Bottle

from companion.family import Household
from companion.games import GAMES
from companion.games.casebook import Casebook
from companion.games.cast import MASKED, PORTRAITS
from companion.games.game import AnyGame
from companion.page.files import Files
from companion.page.hearing import play
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.page.wording import Refusal
from companion.table.line import Line
from companion.voice.script import Script


class Book(NamedTuple):
    game: AnyGame
    title: str
    length: int
    sides: int
    chapters: list[str]  # the titles so far
    cast: dict[str, str]  # the names of those met so far, by voice


def _view(home: Household, _link: Link) -> dict[str, object]:
    script, _ = home.library.scripts(home.settings.language)
    books = [_book(home, script, game, game.casebook) for game in GAMES.values() if game.casebook]
    return {"books": books, "story": home.settings.story}


def _book(home: Household, script: Script, game: AnyGame, casebook: Casebook) -> Book:
    finished = home.records.casebook(game.id).chapters
    titles, cast = [], dict[str, str]()
    for number in range(1, min(finished, casebook.chapters) + 1):
        opening = casebook.chapter(number).opening or ()
        title, *rest = (piece for line in opening for piece in script.fillings(line.id))
        titles.append(title.text.rstrip("."))
        cast |= {each.voice: script.voice_of(each).name for each in rest if each.voice in PORTRAITS}
    name, sides = script.slots["game"].get(game.id, game.id), home.records.casebook(game.id).sides
    return Book(game, name, casebook.chapters, sides, titles, cast)


def _lines(home: Household, game: str, number: int) -> list[Line]:
    """A chapter's lines so far. It gets the happy ending, since the records do not keep which."""
    casebook = GAMES[game].casebook if game in GAMES else None
    if not casebook or not 0 < number <= min(
        home.records.casebook(game).chapters, casebook.chapters
    ):
        raise Refusal("unheard", 404)
    story = casebook.chapter(number)
    untold = set(home.records.casebook(game).untold)
    endings = (*(story.caught or ()), *(story.escaped or ()))
    ending = story.caught if untold.isdisjoint(line.id for line in endings) else None
    hook = (line for line in story.hook if line.id not in untold)
    return [*(story.opening or ()), *(ending or ()), *hook]


def _add_routes(app: Bottle, files: Files, _link: Link) -> None:
    def hear(game: str, number: str) -> bytes:
        with files.reading() as home:
            return play(home, _lines(home, game, int(number)))

    app.get("/hear/<game>/<number:re:[0-9]{1,6}>", callback=hear)


CASEBOOK = Part("casebook", MASKED, _view, _add_routes)
