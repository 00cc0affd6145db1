"""The script of a case, from the story to the last answer. reveal.py has the rest."""

from collections.abc import Callable

from companion.games.mia_london import career, reveal, rules
from companion.games.mia_london.case import FULL_DEAL, PILES, Case, Mode, Phase
from companion.games.mia_london.events import AskAbout, Card
from companion.games.setting_up import set_up
from companion.table.asking import Care, Countdown, TimeUp
from companion.table.buttons import COLOURS, FIVE, WHITE, Button
from companion.table.dealing import Call
from companion.table.effects import note
from companion.table.line import Line, naming
from companion.table.table import Table


def tell_story(case: Case, table: Table) -> Case:
    table.preface(Line("mia.story"))
    if case.rung is not None:
        table.preface(Line("mia.rank", rank=case.rung), Line("mia.deck_size", cards=case.cards))
    return rules.go_on(case)


def set_out(case: Case, table: Table) -> Case:
    if not case.by_ear:
        steps = ["booklets", "piles", "box", "dealer"]
        steps += ["buttons"] if case.mode is Mode.BUTTONS else []
        lines = [Line(f"mia.setup_{step}") for step in steps]
        set_up(table, lines, put_back=Line("mia.put_back"), rematch=case.rematch)
    elif not case.rematch:
        table.tip(Line("mia.setup_ear"), Line("mia.setup_ear_goal"))
    return rules.go_on(case)


def get_ready(case: Case, table: Table) -> Case:
    clue, ear = case.clue, "_ear" if case.by_ear else ""
    if clue.deals:
        table.preface(Line(f"mia.regather{ear}"))
    lines = [Line(f"mia.ready{ear}", accessory=case.accessory, piles=PILES[case.accessory])]
    for face, name in zip(case.faces, clue.names, strict=False):
        lines += [Line("mia.key", face=face), Line("mia.face", face=face, own=name)]
    start = Line(f"mia.start{ear}")
    table.go_on("mia.ready", *lines, start, short=[start])
    return rules.go_on(case)


def deal(case: Case, table: Table) -> Case:
    calls = _calls_by_ear(case) if case.by_ear else _calls_for_real_cards(case.accessory)
    pace = None if case.rung is None else career.LADDER[case.rung].pace
    if not table.deal(calls, count_in=Line("mia.count_in"), pace=pace):
        return rules.deal_again(case)
    return rules.go_on(case)


def lock_booklets(case: Case, table: Table) -> Case:
    waiting = list(case.players)
    countdown = Countdown(table.style.answer_seconds)
    question, how = Line("mia.locked", accessory=case.accessory), Line("mia.locked_short")
    while waiting:
        try:
            pressed = table.ask(
                AskAbout("mia.locked", (*waiting, WHITE), accessory=case.accessory),
                question,
                short=[naming("mia.waiting", waiting), how],
                countdown=countdown,
                music=True,
                together=True,
            )
        except TimeUp:
            table.say(Line("mia.time_up"))
            break
        if pressed is WHITE:
            break
        waiting.remove(pressed)
        question = naming("mia.waiting", waiting)
    return rules.go_on(case)


def key_answer(case: Case, table: Table) -> Case:
    player, *others = case.to_answer
    which = Line("mia.which_ear") if case.by_ear else Line("mia.which", accessory=case.accessory)
    turn = Line("mia.answer_alone") if case.alone else Line("mia.answer", player=player)
    answer: Button | None = None
    try:
        answer = table.ask(
            AskAbout("mia.answer", FIVE, accessory=case.accessory, player=player),
            *([turn] if case.clue.answers else [which, turn]),
            short=[turn if case.alone else Line("mia.answer_short", player=player)],
            care=Care.SECRET,
            countdown=Countdown(table.style.answer_seconds),
            music=not case.by_ear,  # a tune would wipe out the notes just heard
        )
    except TimeUp:
        table.say(Line("mia.time_up"))
    if not others and not case.alone:
        table.preface(Line("mia.eyes_open"))
    return rules.answer(case, answer)


def _calls_for_real_cards(accessory: str) -> list[Call]:
    calls = []
    for number in range(1, FULL_DEAL + 1):
        pile = rules.pile(accessory, number)
        if number <= PILES[accessory]:  # numbers disturb remembering, so only on the first lap
            line = Line("mia.pile", pile=pile)
        else:
            line = Line("mia.last" if number == FULL_DEAL else "mia.next")
        calls.append(Call(Card(accessory, number, pile), line, lamp=COLOURS[pile - 1]))
    return calls


def _calls_by_ear(case: Case) -> list[Call]:
    names = dict(zip(FIVE, case.clue.names, strict=False))
    return [
        Call(
            Card(case.accessory, number, rules.pile(case.accessory, number), face),
            Line("mia.face", face=face, own=names.get(face)),
            lamp=face,
            sound=note(face),
        )
        for number, face in enumerate(rules.shuffled_deck(case), start=1)
    ]


_SCENES: dict[Phase, Callable[[Case, Table], Case]] = {
    Phase.STORY: tell_story,
    Phase.SETUP: set_out,
    Phase.READY: get_ready,
    Phase.DEAL: deal,
    Phase.LOCK: lock_booklets,
    Phase.ANSWER: key_answer,
    Phase.OPEN: reveal.open_booklets,
    Phase.CLAIM: reveal.claim,
    Phase.KEY_IN: reveal.key_in_boxed_card,
    Phase.UNMASK: reveal.unmask,
    Phase.FINALE: reveal.finale,
}


def play(case: Case, table: Table) -> Case:
    return _SCENES[case.phase](case, table)
