"""Mia London and the Case of the 625 Scoundrels."""

from companion.games.game import Game
from companion.games.mia_london import guide, rules, scenes

MIA_LONDON = Game(
    id="mia-london",
    script="mia",
    modes=tuple(rules.Mode),
    fewest_players=1,
    has_thief=False,
    state=rules.Case,
    start=rules.open_case,
    play=scenes.play,
    outcome=rules.outcome,
    where=guide.where,
    rule=guide.rule,
    decision=guide.decision,
    sealed=rules.sealed,
    pick_up=rules.pick_up,
)
