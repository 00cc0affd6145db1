"""The end of a case: the scores, the winner, and what changes for next time."""

from companion.games.casebook import tell_ending
from companion.games.mia_london import career, rules
from companion.games.mia_london.case import Case, Mode
from companion.table.buttons import Button, in_order
from companion.table.effects import Effect
from companion.table.events import Score
from companion.table.line import Line, naming
from companion.table.table import Table


def finale(case: Case, table: Table) -> Case:
    scores, winners = rules.scores(case), rules.winners(case)
    table.emit(Score(scores))
    if case.target:
        if winners:
            table.sound(Effect.DRUM_ROLL)
            table.say(Line("mia.first_win" if case.first_case else "mia.team_wins"))
    elif case.alone and winners:
        table.say(Line("mia.score_alone", count=sum(scores.values())))
    elif winners:
        _name_the_winner(case, table)

    if not winners:
        table.sound(Effect.GETAWAY)
        tell_ending(table, Line("mia.escaped"), caught=False)
    elif not rules.is_caught(case):
        tell_ending(table, Line("mia.on_the_trail"), caught=False)
    else:
        table.sound(Effect.FANFARE)
        for player in case.players:
            if player not in winners:
                _applaud(case, table, player)
        tell_ending(table, Line("mia.caught"), caught=True)
    target = rules.next_target(case)
    if news := _career_news(case):
        table.say(*news)
    elif case.target and target and target.level > case.target.level:
        table.say(Line("mia.team_harder"))
    return rules.go_on(case)


def _name_the_winner(case: Case, table: Table) -> None:
    winners, deciders = rules.judge(rules.found(case))
    if case.mode is not Mode.BOOKLET:  # the box has just told the last card, with no press since
        table.go_on("mia.winner", Line("box.go_on" if deciders else "mia.see_winner"))
    if deciders:
        table.go_on("mia.winner", Line("mia.goal_tie"), Line("mia.see_winner"))
        table.preface(Line("mia.decider", accessory=deciders[-1]))
    table.sound(Effect.DRUM_ROLL)
    count = Line("mia.winning_score", count=rules.scores(case)[winners[0]])
    table.say(*([] if deciders else [count]), naming("mia.winner", winners))


def _applaud(case: Case, table: Table, player: Button) -> None:
    """Tell a child who has lost what she did find."""
    found = tuple(rules.found(case)[player])
    praise = Line("mia.found" if found else "mia.found_none", player=player, found=found)
    table.go_on("mia.winner", praise, Line("mia.clap"), Line("setup.next"))


def _career_news(case: Case) -> list[Line]:
    """With several children, only the way up is announced by name."""
    after = rules.next_rungs(case)
    before = {player: group.rung or 0 for group in case.groups for player in group.players}
    promoted = {player: rung for player, rung in after.items() if rung > before[player]}
    if not after or not (case.alone or case.team_career):
        match in_order(promoted):
            case ():
                return []
            case (player,):
                return [Line("mia.rank_for", player=player), Line("mia.rank", rank=after[player])]
            case several:  # each hears the new rank before the next deal
                return [Line("mia.ranks_for", players=several)]
    player = case.players[0]
    if promoted:
        return [Line("mia.promoted"), Line("mia.rank", rank=promoted[player])]
    if after[player] < before[player]:
        return [Line("mia.eased")]
    if after[player] == career.TOP:
        return [Line("mia.top")]
    below_par = min(rules.scores(case).values()) < career.PAR
    return [Line("mia.keep_going" if below_par else "mia.stays")]
