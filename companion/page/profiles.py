"""Describes a child for the page: her name, her colour, her ranks and her wins."""

from typing import NamedTuple

from companion.family import Child, Household, needs_a_recording
from companion.games import GAMES
from companion.page import recordings
from companion.page.wording import Refusal, Words
from companion.table.buttons import COLOURS, Button


class Profile(NamedTuple):
    """One child as the page shows her."""

    child: Child
    title: str  # her name, or words that can stand for one within a sentence
    colour: Button | None
    is_listed: bool  # False for a colour's unnamed child, who cannot be seated or removed
    has_progress: bool
    is_unspoken: bool  # the box cannot say her name, and has no recording of it
    ranks: list[str]
    wins: list[str]


def profile_of(home: Household, child: Child) -> Profile:
    words, records, ranks, wins = Words(home.settings.language), home.records, [], []
    script, _ = home.library.scripts(home.settings.language)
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
        title_of(home, child.id),
        home.roster.colour_of(child.id),
        child in home.roster.children,
        records.has_any_for(child.id),
        is_unspoken(home, child.id),
        ranks,
        wins,
    )


def is_unspoken(home: Household, child_id: str) -> bool:
    name = home.name_of(child_id)
    if not name.text or not needs_a_recording(home, name):
        return False
    return recordings.source_finder(home)(child_id) == "none"


def title_of(home: Household, child_id: str) -> str:
    words, roster = Words(home.settings.language), home.roster
    if name := find_child(home, child_id).name:
        return name
    if own := next((colour for colour in COLOURS if roster.unnamed[colour] == child_id), None):
        key = "children.visitor" if own in roster.seats else "children.unnamed"
        return words(key, colour=words(f"colour.{own}").lower())
    return words("children.nameless")


def find_child(home: Household, child_id: str) -> Child:
    if not (child := home.roster.child(child_id)):
        raise Refusal("gone", 404)
    return child
