"""What earlier releases stored for Mia London, as the next version of each file has it."""

from typing import Any

from companion.games.mia_london.lessons import DEALING, PUT_BACK, SET_UP
from companion.table.buttons import COLOURS

# Version 2 kept roles. These are the lines that each one had taught.
OLD_ROLES = {
    "mia.setup": [*SET_UP, *PUT_BACK],
    "mia.cards": [*DEALING, "mia.lay", "mia.goal", "mia.dropped"],
    "mia.booklet": ["mia.flap_rule"],
    "mia.buttons": ["mia.buttons_first", "mia.buttons_last", "mia.answer_alone"],
    "mia.ear": ["mia.try_ear", "mia.setup_ear_goal", "mia.answer_ear"],
    "mia.team": ["mia.goal_together"],
    "mia.alone": ["mia.goal_alone"],
    "mia.rival": ["mia.goal_win", "mia.goal_tie"],
}


def case_from_version_1(case: dict[str, Any]) -> dict[str, Any]:
    """There was one group, whose fields stood among the others."""
    group = {name: case.get(name) for name in ("players", "clues", "rung")}
    rest = {name: value for name, value in case.items() if name not in group}
    return rest | {"groups": [group], "team_career": group["rung"] is not None}


def case_from_version_4(case: dict[str, Any]) -> dict[str, Any]:
    """A first case with real cards was the rulebook's game, with each deck fetched for its deal.

    Once its warm-up is over it goes on as that game. Until then it becomes the new first case.
    """
    if not case.get("first_case") or case["mode"] != "booklet":
        return case
    is_new = case.get("phase", "story") in ("story", "setup")
    (group,) = case["groups"]
    sizes = zip(group["clues"], (9, 5, 5, 7) if is_new else (9, 9, 9, 9), strict=True)
    return case | {
        "groups": [group | {"clues": [clue | {"sorted_to": cards} for clue, cards in sizes]}],
        "first_case": is_new,
        "games_since_first": 0,
        "target": {"level": 1} if is_new else None,
    }


def progress_from_version_1(records: dict[str, Any]) -> dict[str, Any]:
    """Careers were by team. Each colour takes the highest of its teams' rungs."""
    careers = records.pop("careers", {})
    rungs = {p: [rung for team, rung in careers.items() if p in team.split(",")] for p in COLOURS}
    return {"rungs": {str(player): max(held) for player, held in rungs.items() if held}}
