"""Mimose & Sam et le Voleur de Fruits."""

from companion.games.game import Game
from companion.games.mimose_sam import guide, lessons, migrations, rules, scenes
from companion.games.mimose_sam.chase import Chase, Mode
from companion.games.mimose_sam.display import ChaseDisplay
from companion.games.mimose_sam.pictures import CHOICES
from companion.games.mimose_sam.progress import Levels
from companion.games.mimose_sam.seating import SEATING
from companion.games.mimose_sam.settings import Dice
from companion.games.mimose_sam.start import start_chase
from companion.games.mimose_sam.story import BOOK

MIMOSE_SAM = Game(
    id="mimose-sam",
    script="mimose",
    modes=tuple(Mode),
    fewest_players=1,
    state=Chase,
    start=start_chase,
    play=scenes.play,
    outcome=rules.outcome,
    where=guide.where,
    rule=guide.rule,
    decision=guide.decision,
    sealed=rules.sealed,
    resume=scenes.resume,
    decided=rules.decided,
    begun=rules.begun,
    pictures=CHOICES,
    seating=SEATING,
    progress=Levels,
    settings=("mimose", Dice),
    casebook=BOOK,
    display=ChaseDisplay(),
    course=lessons.COURSE,
    state_migrations={2: migrations.chase_from_version_2, 4: migrations.chase_from_version_4},
    old_roles=migrations.OLD_ROLES,
)
