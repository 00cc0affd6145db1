"""The first state of a chase, from the line-up, the settings and the players' progress."""

from msgspec.structs import replace

from companion.games.game import Lineup, Options
from companion.games.lineup import team_of
from companion.games.mimose_sam.chase import TOP_LEVEL, Chase, Mode
from companion.games.mimose_sam.progress import Levels
from companion.games.mimose_sam.settings import Dice
from companion.games.staircase import Standing
from companion.table.buttons import BLUE, GREEN, RED, YELLOW, next_clockwise


def start_chase(lineup: Lineup, options: Options[Dice, Levels]) -> Chase:
    against_the_box = lineup.choices.get("box") or len(lineup.players) == 1
    # Green and red are busy with yes and no, so the box sits at one of them only if it must.
    free = (colour for colour in (BLUE, YELLOW, GREEN, RED) if colour not in lineup.players)
    thief = next(free) if against_the_box else lineup.thief or lineup.players[0]
    detectives = [player for player in lineup.players if player is not thief]
    head = lineup.head if lineup.head in detectives else next_clockwise(thief, detectives)
    first = detectives.index(head)
    from_head = (*detectives[first:], *detectives[:first])
    mode, die = Mode(lineup.mode), options.settings.die
    chase = Chase(options.seed, mode, die, thief, from_head, options.rematch)
    if options.first_case:
        return replace(chase, first_case=True, level=1, carrier=None if against_the_box else thief)
    if not against_the_box:  # a child would lose her turn by the others' vote
        return replace(chase, surprises=options.surprises.without("nap"))
    chase = replace(chase, surprises=options.surprises)
    if level := lineup.choices.get("level"):
        return replace(chase, level=int(level))
    standing = options.progress.levels.get(team_of(detectives), Standing()).within(TOP_LEVEL)
    return replace(chase, level=standing.level, standing=standing)
