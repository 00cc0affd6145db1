"""The first state of a case, from the line-up, the settings and the players' progress."""

from typing import Literal

from msgspec.structs import replace

from companion.games.game import Lineup, Options, chance
from companion.games.mia_london import career, rules
from companion.games.mia_london.case import ACCESSORIES, Case, Clue, Group, Mode, faces_at
from companion.games.mia_london.progress import Careers
from companion.games.mia_london.settings import Cards
from companion.games.staircase import Standing
from companion.table.buttons import Button

_FIRST_DEALS: tuple[Literal[5, 7, 9], ...] = (9, 5, 5, 7)


def open_case(lineup: Lineup, options: Options[Cards, Careers]) -> Case:
    mode, players = Mode(lineup.mode), lineup.players
    by_rung: dict[int | None, tuple[Button, ...]] = {None: players}
    if mode is Mode.CAREER:
        rungs = {p: career.on_the_ladder(options.progress.rungs.get(p, 0)) for p in players}
        by_rung = {r: tuple(p for p in players if rungs[p] == r) for r in sorted(rungs.values())}

    def clue(accessory: str, turn: int, rung: int | None) -> Clue:
        hidden = chance(options.seed, rules.for_group("boxed", turn), accessory).choice(
            faces_at(rung)
        )
        return Clue(
            boxed=hidden if mode in (Mode.BY_EAR, Mode.CAREER) else None,
            names=getattr(options.settings, accessory) if mode is not Mode.BOOKLET else (),
        )

    groups = tuple(
        Group(members, tuple(clue(accessory, turn, rung) for accessory in ACCESSORIES), rung)
        for turn, (rung, members) in enumerate(by_rung.items())
    )
    case = Case(options.seed, mode, groups, options.rematch)
    if options.first_case:
        return _as_first_case(case)
    games = (options.progress.games_since_first.get(player) for player in players)
    fewest = min((count for count in games if count is not None), default=None)
    case = replace(case, games_since_first=fewest, surprises=options.surprises)
    if not lineup.choices.get("together"):
        return case
    target = options.progress.targets.get(rules.target_key(mode, players), Standing(len(players)))
    return replace(case, target=target.within(len(ACCESSORIES) * len(players)))


def _as_first_case(case: Case) -> Case:
    """One right answer wins for the whole team, and with real cards the hats cannot fail."""
    target = None if case.mode is Mode.CAREER else Standing(1)
    case = replace(case, first_case=True, games_since_first=0, target=target)
    if case.by_ear:
        return case
    clues = tuple(Clue(sorted_to=cards) for cards in _FIRST_DEALS)
    return replace(case, groups=(Group(case.players, clues),))
