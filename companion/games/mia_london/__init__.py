"""Mia London and the Case of the 625 Scoundrels."""

from companion.games.game import Game
from companion.games.mia_london import guide, lessons, migrations, rules, scenes
from companion.games.mia_london.case import Case, Mode
from companion.games.mia_london.display import CaseDisplay
from companion.games.mia_london.pictures import CHOICES
from companion.games.mia_london.progress import Careers
from companion.games.mia_london.seating import SEATING
from companion.games.mia_london.settings import Cards
from companion.games.mia_london.start import open_case
from companion.games.mia_london.story import BOOK
from companion.table.line import Line

MIA_LONDON = Game(
    id="mia-london",
    script="mia",
    modes=tuple(Mode),
    fewest_players=1,
    state=Case,
    start=open_case,
    play=scenes.play,
    outcome=rules.outcome,
    where=guide.where,
    rule=guide.rule,
    decision=guide.decision,
    sealed=rules.sealed,
    pick_up=rules.pick_up,
    resume=scenes.resume,
    decided=rules.decided,
    begun=rules.begun,
    take_back_offer=guide.take_back_offer,
    rarer_modes=[Line("mia.modes_more")],
    modes_alone=[Line("mia.modes_alone"), Line("mia.modes_alone_more")],
    pictures=CHOICES,
    settings=("cards", Cards),
    progress=Careers,
    casebook=BOOK,
    display=CaseDisplay(),
    seating=SEATING,
    course=lessons.COURSE,
    old_roles=migrations.OLD_ROLES,
    state_migrations={1: migrations.case_from_version_1, 4: migrations.case_from_version_4},
    progress_migrations={1: migrations.progress_from_version_1},
)
