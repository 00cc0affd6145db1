"""The children: who sits at each colour, and each one's name, voice and progress."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple, NoReturn

from bottle import Bottle
from msgspec.structs import replace

from companion.family import (
    CHILD_ID,
    MOST_CHILDREN,
    Child,
    Household,
    TooManyChildren,
    needs_a_recording,
)
from companion.games import GAMES
from companion.games.cast import DETECTIVE
from companion.page import recordings
from companion.page.fields import typed_name
from companion.page.files import Files
from companion.page.forms import posted, saved
from companion.page.hearing import play
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.page.rendering import Question, ask
from companion.page.wording import Refusal, Words
from companion.table.buttons import COLOURS, Button
from companion.table.line import Line
from companion.voice.preparing import LONGEST_NAME
from companion.voice.script import Script

_COLOUR = f"<colour:re:{'|'.join(COLOURS)}>"
_CHILD = f"<child_id:re:{CHILD_ID}>"


class Profile(NamedTuple):
    """One child as the page shows her."""

    child: Child
    title: str  # her name, or words that can stand for one within a sentence
    colour: Button | None
    is_listed: bool  # False for a colour's unnamed child, who cannot be seated or removed
    has_progress: bool
    is_unspoken: bool
    ranks: list[str]
    wins: list[str]


def _view(home: Household, _files: Files, _link: Link) -> dict[str, object]:
    roster, (script, _) = home.roster, home.library.scripts(home.settings.language)
    unnamed = [Child(child_id) for child_id in roster.unnamed.values()]
    everyone = [_profile(home, script, child) for child in (*roster.children, *unnamed)]
    return {
        "seated": [each for colour in COLOURS for each in everyone if each.colour is colour],
        "others": [p for p in everyone if not p.colour and (p.is_listed or p.has_progress)],
        "listed": [each for each in everyone if each.is_listed],
        "source_of": recordings.source_finder(home),
        "seconds": LONGEST_NAME,
        "upload": recordings.UPLOAD,
    }


def _profile(home: Household, script: Script, child: Child) -> Profile:
    words, records, ranks, wins = Words(home.settings.language), home.records, [], []
    for game in GAMES.values():
        if count := records.wins_of(child.id, game.id):
            title = script.slots["game"].get(game.id, game.id)
            wins.append(words("children.wins", count=count, game=title))
        if (place := records.rank_of(child.id, game)) is not None:
            names = script.table(game.script, "rank")
            name = names[str(place)][:1].upper() + names[str(place)][1:]
            ranks.append(words("children.rank", name=name, number=place + 1, of=len(names)))
    return Profile(
        child,
        _title(home, child.id),
        home.roster.colour_of(child.id),
        child in home.roster.children,
        records.has_any_for(child.id),
        _is_unspoken(home, child.id),
        ranks,
        wins,
    )


def _is_unspoken(home: Household, child_id: str) -> bool:
    name = home.name_of(child_id)
    if not name.text or not needs_a_recording(home, name):
        return False
    return recordings.source_finder(home)(child_id) == "none"


def _named(home: Household, child_id: str, news: str) -> NoReturn:
    """Tell that a name is saved, and how the box will say it if that may be a surprise."""
    if home.name_of(child_id).text and home.recording(child_id).exists():
        news = "recorded"
    saved("children", "unspoken" if _is_unspoken(home, child_id) else news)


def _title(home: Household, child_id: str) -> str:
    words, roster = Words(home.settings.language), home.roster
    if name := _child(home, child_id).name:
        return name
    if own := next((colour for colour in COLOURS if roster.unnamed[colour] == child_id), None):
        key = "children.visitor" if own in roster.seats else "children.unnamed"
        return words(key, colour=words(f"colour.{own}").lower())
    return words("children.nameless")


def _child(home: Household, child_id: str) -> Child:
    if not (child := home.roster.child(child_id)):
        raise Refusal("gone", 404)
    return child


@contextlib.contextmanager
def _changing(files: Files) -> Iterator[Household]:
    try:
        with files.changing() as home:
            yield home
    except TooManyChildren:
        raise Refusal("too_many", 409, most=MOST_CHILDREN) from None


def _add(files: Files, colour: str | None = None) -> None:
    with _changing(files) as home:
        if not (name := typed_name(home)):
            raise Refusal("no_name")
        home.keep_roster(home.roster.added(name, Button(colour) if colour else None))
    _named(home, home.roster.children[-1].id, "added")


def _rename(files: Files, child_id: str) -> None:
    with _changing(files) as home:
        child, name = _child(home, child_id), typed_name(home)
        if child.name not in (posted("was"), name):  # or a second phone would type over a name
            raise Refusal("renamed", 409, name=_title(home, child_id))
        home.keep_roster(home.roster.changed(replace(child, name=name)))
    _named(home, child_id, "respelled" if name and child.spelling else "change")


def _respell(files: Files, child_id: str) -> None:
    with _changing(files) as home:
        if not (child := _child(home, child_id)).name:
            raise Refusal("nameless")
        home.keep_roster(home.roster.changed(replace(child, spelling=typed_name(home))))
    _named(home, child_id, "change")


def _seat(files: Files, colour: str, child_id: str | None = None) -> None:
    with _changing(files) as home:
        roster, seat = home.roster, Button(colour)
        if child_id and _child(home, child_id) not in roster.children:
            raise Refusal("value")
        home.keep_roster(roster.swapped(seat, child_id) if child_id else roster.seated(seat, None))
    saved("children", "moved")


def _ask_first(files: Files, action: str, child_id: str) -> str:
    """The question before `action`, which is "afresh" or "remove", with all that would go."""
    with files.reading() as home:
        words = Words(home.settings.language)
        script, _ = home.library.scripts(home.settings.language)
        profile = _profile(home, script, _child(home, child_id))
        losses = [*profile.ranks, *profile.wins]
        if profile.has_progress:
            losses.append(words("ask.lessons"))
        if action == "remove":
            losses.append(words("ask.name"))
            if home.recording(child_id).exists():  # one on the card stays there
                losses.append(words("ask.recording_of", name=profile.title))
    title = words(f"ask.{action}_child", name=profile.title)
    stays = words(f"ask.{action}_keeps")
    return ask(words, Question(title, losses, words(f"ask.{action}"), "children", stays))


def _start_afresh(files: Files, child_id: str) -> None:
    with _changing(files) as home:
        home.start_afresh(_child(home, child_id).id)
    saved("children", "afresh")


def _remove(files: Files, child_id: str) -> None:
    with _changing(files) as home:
        if _child(home, child_id) not in home.roster.children:
            raise Refusal("value")
        home.remove_child(child_id)
    saved("children", "child_removed")


def _hear(files: Files, child_id: str) -> bytes:
    with files.reading() as home:
        name = _child(home, child_id).name
        colour = home.roster.colour_of(child_id) or COLOURS[0]
        home.call_by({colour: child_id})
        return play(home, [Line("lobby.joined_one", player=colour)], naming=name)


def _add_routes(app: Bottle, files: Files, _link: Link) -> None:
    changes: dict[str, Callable[..., None]] = {
        "/children": _add,
        f"/seats/{_COLOUR}/new": _add,
        f"/seats/{_COLOUR}/nobody": _seat,
        f"/seats/{_COLOUR}/{_CHILD}": _seat,
        f"/children/{_CHILD}/name": _rename,
        f"/children/{_CHILD}/spelling": _respell,
        f"/children/{_CHILD}/afresh": _start_afresh,
        f"/children/{_CHILD}/remove": _remove,
    }
    for path, change in changes.items():
        app.post(path, callback=functools.partial(change, files))
    question = f"/children/{_CHILD}/<action:re:afresh|remove>"
    app.get(question, callback=functools.partial(_ask_first, files))
    app.get(f"/hear/{_CHILD}", callback=functools.partial(_hear, files))
    recordings.add_routes(app, files, "children", CHILD_ID, _title)


CHILDREN = Part("children", DETECTIVE, _view, _add_routes)
