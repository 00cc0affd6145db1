from itertools import pairwise

import pytest

from companion.games.mia_london.events import Card
from companion.table.buttons import COLOURS, FIVE, GREEN, MENU, RED, WHITE, YELLOW
from companion.table.events import Lamps, Say, Sound
from tests.family import MIA
from tests.listening import says


def dealing(play, cards, flags="red", **options):
    family = play(MIA + flags, **options).go_to("mia.ready").press(WHITE)
    family.run_until(lambda: len(family.seen(Card)) == cards)
    return family


def gaps(events):
    return [later.t - earlier.t for earlier, later in pairwise(events)]


@pytest.mark.parametrize(("settings", "pace"), [("", 2.0), ("pace = 1.25", 1.25)])
def test_cards_keep_the_beat_and_the_last_gets_all_of_its_own(play, settings, pace):
    family = dealing(play, 9, settings=settings)
    assert gaps([*family.seen(Card), family.ask]) == pytest.approx([pace] * 9, abs=0.002)


def test_a_first_case_is_told_each_cards_pile(play):
    family = play().press(RED, RED, WHITE, GREEN).go_to("mia.ready").press(WHITE)
    family.run_until(lambda: len(family.seen(Card)) == 5)
    calls = ["first_card", "beside", "beside", "cover", "cover_next"]
    for say, call in zip(family.seen(Say)[-5:], calls, strict=True):
        assert says(say.text, f"mia.{call}")


def test_each_call_ticks_and_lights_its_pile(play):
    family = dealing(play, 9)
    family.go_to("mia.ready").press(WHITE).run_until(lambda: len(family.seen(Card)) == 18)
    for card in family.seen(Card):
        now = [event for event in family.events if event.t == card.t]
        assert Sound("tick", t=card.t) in now
        assert Lamps((COLOURS[card.pile - 1],), t=card.t) in now
    calls = [say.text for say in family.seen(Say)[-9:]]
    assert calls[:3] == ["Pile one.", "Pile two.", "Pile three."]
    assert calls[3:] == ["Next card."] * 5 + ["Last card."]


def test_mashing_neither_disturbs_nor_shortens_a_deal(play):
    family = dealing(play, 1)
    while len(family.seen(Card)) < 9:
        assert not family.room.music_on
        family.tap(WHITE)
        family.advance(0.1)
    assert gaps(family.seen(Card)) == pytest.approx([2] * 8, abs=0.002)
    assert {sound.name for sound in family.seen(Sound)[-9:]} == {"tick"}


def test_a_pause_lets_the_call_finish_and_resumes_with_a_count_in(play):
    family = dealing(play, 3)
    call_ends = family.room.silent_at
    family.tap(MENU)
    assert family.ask.id == "pause"
    assert family.seen(Say)[-1].t == pytest.approx(call_ends, abs=0.002)
    family.heard()
    family.press(WHITE)
    assert family.heard().startswith(
        "The next card is number four. It goes on pile four. Ready, steady, go! Pile four."
    )
    assert [card.number for card in family.seen(Card)] == list(range(1, 10))


def test_a_pace_chosen_in_the_pause_applies_to_the_rest_of_the_deal(play):
    family = dealing(play, 3)
    family.tap(MENU)
    family.press(GREEN, YELLOW, RED, WHITE, WHITE).go_to("mia.locked")
    assert gaps(family.seen(Card)[3:]) == pytest.approx([3] * 5, abs=0.002)


def test_a_lost_speaker_blinks_and_then_the_cards_are_dealt_again(play):
    family = dealing(play, 4)
    family.room.lost = True
    family.advance(5)
    assert [lamps.lit for lamps in family.seen(Lamps)[-6:]].count(FIVE) == 3
    assert len(family.seen(Card)) == 4
    family.room.lost = False
    assert family.ask.buttons == (WHITE,)
    assert "Gather those cards" in family.seen(Say)[-1].text
    family.go_to("mia.locked")
    assert [card.number for card in family.seen(Card)[4:]] == list(range(1, 10))


def test_a_late_speaker_still_gets_the_greeting(play):
    family = play()
    family.room.lost = True
    family.advance(10)
    assert not family.seen(Say)
    family.room.lost = False
    assert "detectives!" in family.heard()


@pytest.mark.parametrize("into_the_beat", [0, 0.3, 1.9])
@pytest.mark.parametrize("seconds", [0.5, 7])
def test_a_stall_delays_the_cards_and_each_keeps_its_whole_beat(play, into_the_beat, seconds):
    family = dealing(play, 3)
    family.advance(into_the_beat)
    family.room.stall(seconds)
    family.go_to("mia.locked")
    assert gaps(family.seen(Card)) == pytest.approx([2, 2, 2 + seconds, 2, 2, 2, 2, 2], abs=0.002)
