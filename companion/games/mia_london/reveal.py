"""The end of a case: the boxed cards one by one, the scores and the winner."""

from companion.games.mia_london import career, lessons, rules
from companion.games.mia_london.case import ACCESSORIES, Case, Mode
from companion.games.mia_london.events import AskAbout
from companion.table.asking import DOING, Care
from companion.table.buttons import FIVE, WHITE
from companion.table.effects import Effect
from companion.table.events import Score
from companion.table.line import Line, naming
from companion.table.table import Table


def open_booklets(case: Case, table: Table) -> Case:
    line = Line("mia.open" if case.mode is Mode.BOOKLET else "mia.open_keyed")
    lessons.before_the_reveal(case, table)
    table.go_on("mia.open", line, patience=DOING)
    return rules.go_on(case)


def claim(case: Case, table: Table) -> Case:
    counted = case.clue.right
    table.emit(Score(rules.scores(case)))
    if counted:
        everyone = counted == case.players
        question = [
            naming("mia.right", counted),
            Line("box.go_on" if everyone else "mia.right_more"),
        ]
    else:
        question = [Line("mia.turn_over", accessory=case.accessory), Line("mia.right")]
    uncounted = [player for player in case.players if player not in counted]
    pressed = table.ask(
        AskAbout("mia.right", (*uncounted, WHITE), accessory=case.accessory),
        *question,
        short=[Line("mia.right_short" if uncounted else "box.go_on")],
        patience=DOING,
        care=Care.HEARD,
        together=True,
    )
    if pressed is not WHITE:
        return rules.claim(case, pressed)
    if not counted:
        table.preface(_who_was_right(case))
    return rules.go_on(case)


def key_in_boxed_card(case: Case, table: Table) -> Case:
    table.emit(Score(rules.scores(case)))
    how = Line("mia.boxed")
    face = table.ask(
        AskAbout("mia.boxed", FIVE, accessory=case.accessory),
        Line("mia.turn_over", accessory=case.accessory),
        how,
        short=[how, Line("mia.rule_buttons")],
        short_more=[Line("mia.rule_buttons_more")],
        care=Care.HEARD,
    )
    return rules.key_in(case, face)


def unmask(case: Case, table: Table) -> Case:
    clue = case.clue
    if case.by_ear:
        next_up = Line("mia.hidden", accessory=case.accessory)
        if case.step:
            ask = AskAbout("mia.unmask", (WHITE,), accessory=case.accessory)
            table.ask(ask, next_up, Line("box.press_white"))
        else:
            table.say(next_up)
        table.sound(Effect.DRUM_ROLL)
    table.preface(Line("mia.hidden_is" if case.by_ear else "mia.boxed_is", face=clue.boxed))
    if clue.boxed and clue.names:
        table.preface(Line("mia.face", face=clue.boxed, own=clue.names[FIVE.index(clue.boxed)]))
    case = rules.mark_answers(case)
    table.say(_who_was_right(case))
    table.emit(Score(rules.scores(case)))
    return rules.go_on(case)


def finale(case: Case, table: Table) -> Case:
    scores = rules.scores(case)
    winners, deciders = rules.judge(rules.found(case))
    best = max(scores.values())
    table.emit(Score(scores))
    if case.alone:
        table.say(Line("mia.score_alone", count=best))
    elif winners:
        table.explain(*(Line("mia.score", player=p, count=n) for p, n in scores.items()))
        table.go_on("mia.winner", Line("mia.who_wins"))
        if deciders:
            table.say(Line("mia.tie"), *(Line("mia.decider", accessory=a) for a in deciders))
        table.sound(Effect.DRUM_ROLL)
        table.say(naming("mia.winner", winners))

    if not winners:
        table.sound(Effect.GETAWAY)
        table.tell(Line("mia.escaped"))
    elif case.alone and best < len(ACCESSORIES):
        table.tell(Line("mia.on_the_trail"))
    else:
        table.sound(Effect.FANFARE)
        table.tell(Line("mia.caught"))
    if case.rung is not None:
        table.say(*_career_news(case.rung, list(scores.values())))
    return rules.go_on(case)


def _who_was_right(case: Case) -> Line:
    right = case.clue.right
    if case.alone:
        return Line("mia.right_alone" if right else "mia.wrong_alone")
    return naming("mia.right", right) if right else Line("mia.right_nobody")


def _career_news(rung: int, scores: list[int]) -> list[Line]:
    new_rung = career.climb(rung, scores)
    if new_rung > rung:
        return [Line("mia.promoted"), Line("mia.rank", rank=new_rung)]
    if new_rung < rung:
        return [Line("mia.eased")]
    if rung == career.TOP:
        return [Line("mia.top")]
    return [Line("mia.keep_going" if min(scores) < career.PAR else "mia.stays")]
