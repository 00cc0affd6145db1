"""Mimose & Sam et le Voleur de Fruits."""

from companion.games.game import Game
from companion.games.mimose_sam import guide, rules, scenes

MIMOSE_SAM = Game(
    id="mimose-sam",
    script="mimose",
    modes=tuple(rules.Mode),
    fewest_players=2,
    has_thief=True,
    state=rules.Chase,
    start=rules.start_chase,
    play=scenes.play,
    outcome=rules.outcome,
    where=guide.where,
    rule=guide.rule,
    decision=guide.decision,
    sealed=rules.sealed,
)
