"""The script of a case, from the story to the last answer. reveal.py has the rest."""

from collections.abc import Callable
from typing import Any

from companion.games.casebook import tell_opening
from companion.games.mia_london import calls, finale, lessons, reveal, rules
from companion.games.mia_london.case import PILES, Case, Phase
from companion.games.mia_london.events import AskAbout
from companion.games.setting_up import set_up
from companion.table.asking import DOING, Care, Countdown, TimeUp
from companion.table.buttons import FIVE, GREEN, RED, WHITE, Button
from companion.table.line import Line, naming
from companion.table.table import Table


def tell_story(case: Case, table: Table) -> Case:
    tell_opening(table, Line("mia.story"))
    return rules.go_on(case)


def set_out(case: Case, table: Table) -> Case:
    if not case.by_ear and not case.first_case:  # which fetches each deck as it is needed
        steps, put_back = ([*map(Line, ids)] for ids in (lessons.SET_UP, lessons.PUT_BACK))
        # A first case leaves no stacks to put the cards back into.
        set_up(table, steps, put_back=put_back, rematch=case.rematch and not case.is_second_game)
    return rules.go_on(case)


def resume(case: Case, table: Table) -> Case:
    """Nobody remembers a deal from before the box was switched off."""
    if case.phase not in (Phase.LOCK, Phase.ANSWER):
        return case
    ask = AskAbout("mia.again", (GREEN, RED, WHITE), accessory=case.accessory)
    question = (
        Line("mia.where", accessory=case.accessory),
        Line("mia.offer_deal"),
        Line("box.yes_no"),
    )
    return rules.deal_again(case) if table.ask(ask, *question, care=Care.HEARD) is GREEN else case


def offer_surprise(case: Case, table: Table) -> Case:
    return rules.surprised(
        case, wanted=case.surprises.offer(table, case.seed, case.step + 1, "mia")
    )


def get_ready(case: Case, table: Table) -> Case:
    if rules.has_open_hats(case):  # its steps have done it all
        table.preface(Line("mia.hat_found"))
        return rules.go_on(case)
    clue, ear = case.clue, "_ear" if case.by_ear else ""
    key = [
        line
        for face, name in zip(case.group.faces, clue.names, strict=False)
        for line in (Line("mia.face_brief", face=face), Line("mia.face", face=face, own=name))
    ]
    for some in filter(None, (key[:6], key[6:])):  # three cards at most in a prompt
        table.go_on("mia.key", *some, Line("mia.key_point"), patience=DOING)
    if clue.deals and not case.by_ear:
        table.go_on("mia.regather", Line("mia.regather"), Line("setup.next"), patience=DOING)
    elif clue.deals:
        table.preface(Line("mia.regather_ear"))
    table.preface(*_stakes(case))
    slots: dict[str, Any] = {"accessory": case.accessory, "piles": PILES[case.accessory]}
    last = Line("mia.ears_open" if case.by_ear else "mia.books_shut")
    question = [Line(f"mia.ready{ear}", **slots), last]
    if case.checks_each_deck:  # a step has just had this deck mixed
        dealer = Line("mia.the_rest_alone" if case.alone else "mia.the_rest")
        question = [Line("mia.watch") if case.step == 1 else dealer, last]
    table.go_on("mia.ready", *question, how=Line("mia.start"), patience=DOING)
    return rules.go_on(case)


def deal(case: Case, table: Table) -> Case:
    cards = calls.by_ear(case) if case.by_ear else calls.for_real_cards(case)
    pace = rules.pace(case, table.pace, is_chosen=table.pace_is_chosen)
    heard = table.deal(cards, count_in=Line("mia.count_in"), pace=pace)
    if heard and case.surprise == "encore":
        table.preface(Line("mia.encore"))
        if not case.by_ear:
            table.go_on("mia.encore", Line("mia.encore_gather"), Line("mia.start"), patience=DOING)
        heard = table.deal(cards, count_in=Line("mia.count_in"), pace=pace)
    return rules.go_on(case) if heard else rules.deal_again(case)


def lock_booklets(case: Case, table: Table) -> Case:
    waiting = list(case.players)
    countdown = Countdown(table.answer_seconds)
    question = [_which(case) if case.step else Line("mia.locked", accessory=case.accessory)]
    if case.first_case:
        find = Line("mia.next_strip", accessory=case.accessory)
        question = [Line("mia.hush"), find, Line("mia.locked_done")]
    while waiting:
        awaited = [] if case.alone else [naming("mia.waiting", waiting)]
        try:
            pressed = table.ask(
                AskAbout("mia.locked", (*waiting, WHITE), accessory=case.accessory),
                *question,
                short=[*awaited, _which(case), Line("mia.locked_short")],
                patience=DOING,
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
        # In a known game the slower child is left to think, after the first deck.
        question = [] if case.step and not case.first_case else [naming("mia.waiting", waiting)]
    return rules.go_on(case)


def key_answer(case: Case, table: Table) -> Case:
    player, *others = case.to_answer
    # Closing one's eyes is explained in the first round only.
    watched, in_full = len(case.group.players) > 1, not case.step
    turn = [Line("mia.answer" if in_full else "mia.answer_quick", player=player)] if watched else []
    whose = Line("mia.answer_alone") if case.alone else Line("mia.answer_short", player=player)
    buttons = Line("mia.answer_ear") if case.by_ear else Line("mia.rule_buttons")
    answer: Button | None = None
    try:
        answer = table.ask(
            AskAbout("mia.answer", FIVE, accessory=case.accessory, player=player),
            *turn,
            _which(case),
            how=Line("mia.answer_ear" if case.by_ear else "mia.answer_alone"),
            more=[] if case.by_ear else [Line("mia.buttons_again")],
            short=[whose, buttons],
            short_more=[] if case.by_ear else [Line("mia.rule_buttons_more")],
            care=Care.SECRET,
            countdown=Countdown(table.answer_seconds),
            music=not case.by_ear,  # a tune would wipe out the notes just heard
        )
    except TimeUp:
        table.say(Line("mia.time_up"))
    if watched and not others:
        table.preface(Line("mia.eyes_open"))
    return rules.answer(case, answer)


def _stakes(case: Case) -> list[Line]:
    """Whose deal this is and, before their first, the target and their rank."""
    group = case.group
    lines = [naming("mia.deal_for", group.players)] if case.deals_apart else []
    if case.step or case.clue.deals:
        return lines
    if case.target and not case.turn:
        lines.insert(0, Line("mia.target", answers=case.target.level))
    if case.deals_apart and not case.turn:
        lines.insert(0, Line("mia.apart"))
    if group.rung is not None:
        lines.append(Line("mia.rank", rank=group.rung))
    return lines


def _which(case: Case) -> Line:
    return Line("mia.which_ear") if case.by_ear else Line("mia.which", accessory=case.accessory)


_SCENES: dict[Phase, Callable[[Case, Table], Case]] = {
    Phase.STORY: tell_story,
    Phase.SETUP: set_out,
    Phase.SURPRISE: offer_surprise,
    Phase.READY: get_ready,
    Phase.DEAL: deal,
    Phase.LOCK: lock_booklets,
    Phase.ANSWER: key_answer,
    Phase.OPEN: reveal.open_booklets,
    Phase.CLAIM: reveal.claim,
    Phase.KEY_IN: reveal.key_in_boxed_card,
    Phase.UNMASK: reveal.unmask,
    Phase.FINALE: finale.finale,
}


def play(case: Case, table: Table) -> Case:
    return _SCENES[case.phase](case, table)
