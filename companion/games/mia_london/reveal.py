"""The hidden cards, one by one, and who had each right."""

from companion.games.mia_london import rules
from companion.games.mia_london.case import ACCESSORIES, Case, Mode
from companion.games.mia_london.events import AskAbout
from companion.table.asking import DOING, Care
from companion.table.buttons import FIVE, WHITE
from companion.table.effects import Effect
from companion.table.events import Score
from companion.table.line import Line, naming
from companion.table.table import Table


def open_booklets(case: Case, table: Table) -> Case:
    if case.mode is Mode.BOOKLET:
        table.go_on("mia.open", Line("mia.open"), how=Line("setup.next"), patience=DOING)
    else:
        table.go_on("mia.open", Line("mia.open_keyed"), patience=DOING)
    return rules.go_on(case)


def claim(case: Case, table: Table) -> Case:
    counted = case.clue.right
    table.emit(Score(rules.scores(case)))
    uncounted = [player for player in case.players if player not in counted]
    if not counted:
        question = [Line("mia.who_has_it")]
        if not case.checks_each_deck:  # which has had the card shown in a step
            question.insert(0, _turn_over(case))
        how = Line("mia.right")
    elif uncounted:
        question = [naming("mia.right", counted), Line("mia.right_more")]
        how = Line("mia.nobody_else")
    else:
        question, how = [naming("mia.right", counted)], Line("box.go_on")
    pressed = table.ask(
        AskAbout("mia.right", (*uncounted, WHITE), accessory=case.accessory),
        *question,
        how=how,
        short=[Line("mia.right_short" if uncounted else "box.go_on")],
        patience=DOING,
        care=Care.HEARD,
        together=True,
    )
    if pressed is not WHITE:
        return rules.claim(case, pressed)
    if case.checks_each_deck:
        if uncounted:
            comfort = Line("mia.comfort"), naming("mia.mend_book", uncounted), Line("setup.next")
            table.go_on("mia.mend", *comfort, patience=DOING)
    elif case.target or not counted:
        table.preface(*_how_it_went(case))
    return rules.go_on(case)


def key_in_boxed_card(case: Case, table: Table) -> Case:
    table.emit(Score(rules.scores(case)))
    how = Line("mia.boxed")
    face = table.ask(
        AskAbout("mia.boxed", FIVE, accessory=case.accessory),
        _turn_over(case),
        how,
        short=[how, Line("mia.rule_buttons")],
        short_more=[Line("mia.rule_buttons_more")],
        care=Care.HEARD,
    )
    return rules.key_in(case, face)


def unmask(case: Case, table: Table) -> Case:
    clue = case.clue
    if case.by_ear:
        next_up = [naming("mia.deal_for", case.group.players)] if case.deals_apart else []
        next_up.append(Line("mia.hidden", accessory=case.accessory))
        if case.step or case.turn:
            ask = AskAbout("mia.unmask", (WHITE,), accessory=case.accessory)
            table.ask(ask, *next_up, how=Line("box.press_white"))
        else:
            table.say(*next_up)
        table.sound(Effect.DRUM_ROLL)
    table.preface(Line("mia.hidden_is" if case.by_ear else "mia.boxed_is", face=clue.boxed))
    if clue.boxed and clue.names:
        table.preface(Line("mia.face", face=clue.boxed, own=clue.names[FIVE.index(clue.boxed)]))
    case = rules.mark_answers(case)
    table.say(*_how_it_went(case))
    table.emit(Score(rules.scores(case)))
    return rules.go_on(case)


def _turn_over(case: Case) -> Line:
    """Only the first card needs to be told where the hidden ones are."""
    return Line("mia.turn_over_next" if case.step else "mia.turn_over", accessory=case.accessory)


def _how_it_went(case: Case) -> list[Line]:
    right = case.clue.right
    if case.target:
        total = sum(rules.scores(case).values())
        reached = total - len(right) < case.target.level <= total
        lines = [Line("mia.team_count", answers=total) if right else Line("mia.team_none")]
        is_last = case.accessory == ACCESSORIES[-1]  # and the finale is about to say so
        return [*lines, Line("mia.team_enough")] if reached and not is_last else lines
    if len(case.group.players) == 1:
        return [Line("mia.right_alone" if right else "mia.wrong_alone")]
    return [naming("mia.right", right) if right else Line("mia.right_nobody")]
