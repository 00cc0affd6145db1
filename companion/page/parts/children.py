"""The children: who sits at each colour, and each one's name, voice and progress."""

import functools
from collections.abc import Callable
from typing import NoReturn

from bottle import Bottle
from msgspec.structs import replace

from companion.family import CHILD_ID, Child, Household
from companion.games.cast import DETECTIVE
from companion.page import recordings
from companion.page.fields import typed_name
from companion.page.files import Files
from companion.page.forms import posted, saved
from companion.page.hearing import play
from companion.page.link import Link
from companion.page.parts.part import Part
from companion.page.profiles import find_child, is_unspoken, profile_of, title_of
from companion.page.rendering import render
from companion.page.wording import Refusal, Words
from companion.table.buttons import COLOURS, Button
from companion.table.line import Line
from companion.voice.preparing import LONGEST_NAME

_COLOUR = f"<colour:re:{'|'.join(COLOURS)}>"
_CHILD = f"<child_id:re:{CHILD_ID}>"


def _view(home: Household, _link: Link) -> dict[str, object]:
    roster = home.roster
    unnamed = [Child(child_id) for child_id in roster.unnamed.values()]
    everyone = [profile_of(home, child) for child in (*roster.children, *unnamed)]
    return {
        "seated": [each for colour in COLOURS for each in everyone if each.colour is colour],
        "others": [p for p in everyone if not p.colour and (p.is_listed or p.has_progress)],
        "listed": [each for each in everyone if each.is_listed],
        "source_of": recordings.source_finder(home),
        "seconds": LONGEST_NAME,
        "upload": recordings.UPLOAD,
    }


def _confirm_name(home: Household, child_id: str, confirmation: str) -> NoReturn:
    """Confirms that a name is saved, and how the box will say it if that may be a surprise."""
    if home.name_of(child_id).text and home.recording(child_id).exists():
        confirmation = "recorded"
    saved("children", "unspoken" if is_unspoken(home, child_id) else confirmation)


def _add(files: Files, colour: str | None = None) -> None:
    with files.changing() as home:
        if not (name := typed_name(home)):
            raise Refusal("no_name")
        home.keep_roster(home.roster.added(name, Button(colour) if colour else None))
    _confirm_name(home, home.roster.children[-1].id, "added")


def _rename(files: Files, child_id: str) -> None:
    with files.changing() as home:
        child, name = find_child(home, child_id), typed_name(home)
        if child.name not in (posted("was"), name):  # or a second phone would type over a name
            raise Refusal("renamed", 409, name=title_of(home, child_id))
        home.keep_roster(home.roster.changed(replace(child, name=name)))
    _confirm_name(home, child_id, "respelled" if name and child.spelling else "change")


def _respell(files: Files, child_id: str) -> None:
    with files.changing() as home:
        if not (child := find_child(home, child_id)).name:
            raise Refusal("nameless")
        home.keep_roster(home.roster.changed(replace(child, spelling=typed_name(home))))
    _confirm_name(home, child_id, "change")


def _seat(files: Files, colour: str, child_id: str | None = None) -> None:
    with files.changing() as home:
        roster, seat = home.roster, Button(colour)
        if child_id and find_child(home, child_id) not in roster.children:
            raise Refusal("value")
        home.keep_roster(roster.swapped(seat, child_id) if child_id else roster.seated(seat, None))
    saved("children", "moved")


def _ask_first(files: Files, action: str, child_id: str) -> str:
    """The question before `action`, which is "afresh" or "remove", with all that would go."""
    with files.reading() as home:
        words = Words(home.settings.language)
        profile = profile_of(home, find_child(home, child_id))
        losses = [*profile.ranks, *profile.wins]
        if profile.has_progress:
            losses.append(words("ask.lessons"))
        if action == "remove":
            losses.append(words("ask.name"))
            if home.recording(child_id).exists():  # one on the SD card stays there
                losses.append(words("ask.recording_of", name=profile.title))
    title = words(f"ask.{action}_child", name=profile.title)
    note, yes = words(f"ask.{action}_keeps"), words(f"ask.{action}")
    return render(
        "question", words, title=title, losses=losses, note=note, yes=yes, part="children"
    )


def _start_afresh(files: Files, child_id: str) -> None:
    with files.changing() as home:
        home.start_afresh(find_child(home, child_id).id)
    saved("children", "afresh")


def _remove(files: Files, child_id: str) -> None:
    with files.changing() as home:
        if find_child(home, child_id) not in home.roster.children:
            raise Refusal("value")
        home.remove_child(child_id)
    saved("children", "child_removed")


def _hear(files: Files, child_id: str) -> bytes:
    with files.reading() as home:
        name = find_child(home, child_id).name
        colour = home.roster.colour_of(child_id) or COLOURS[0]
        home.set_spoken_names({colour: child_id})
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
    recordings.add_routes(app, files, "children", CHILD_ID, title_of)


CHILDREN = Part("children", DETECTIVE, _view, _add_routes)
