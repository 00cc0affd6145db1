import pytest

from companion.table.buttons import MENU, RED, YELLOW
from companion.table.ports import Edge
from companion.table.presses import Hold, PressFilter


def filtered(*milliseconds, button=RED, at_start=False, until=1):
    """Edges at these times, alternately down and up."""
    presses = PressFilter()
    for number, t in enumerate(milliseconds):
        presses.feed(Edge(("gpio", 5), button, number % 2 == 0, t / 1000, at_start and not number))
    presses.advance(until)
    return presses


@pytest.mark.parametrize(
    ("edges", "count"),
    [
        pytest.param((0, 2), 0, id="a spike of 2 ms"),
        pytest.param((0, 2, 10, 12, 20, 22), 0, id="a train of spikes"),
        pytest.param((*(n / 2 for n in range(11)), 100), 1, id="ten edges in 5 ms, then held"),
        pytest.param((0, 30), 1, id="a tap of 30 ms"),
        pytest.param((0, 100, 101, 108, 109, 110), 1, id="bounce on release"),
        pytest.param((0, 30, 80, 110), 2, id="two quick taps"),
    ],
)
def test_debounce(edges, count):
    assert len(filtered(*edges).signals) == count


def test_a_press_acts_on_the_way_down():
    assert [press.button for press in filtered(0, until=0.006).signals] == [RED]


def test_only_a_press_after_half_a_second_of_quiet_is_calm():
    presses = filtered(0, 50, 400, 450, 800, 850, 1400, 1450, until=2)
    assert [press.calm for press in presses.signals] == [True, False, False, True]


@pytest.mark.parametrize(("milliseconds", "held"), [(2900, False), (3100, True)])
def test_menu_is_held_after_three_seconds(milliseconds, held):
    signals = filtered(0, milliseconds, button=MENU, until=5).signals
    assert any(isinstance(signal, Hold) for signal in signals) is held


def test_a_button_down_from_the_start_is_stuck_and_never_pressed_or_held():
    presses = filtered(0, button=MENU, at_start=True, until=11)
    assert not presses.signals
    assert presses.faults == [(MENU, "stuck")]


def test_a_button_that_comes_free_is_not_named():
    assert filtered(0, 10_500, button=YELLOW, until=11).faults == []


@pytest.mark.parametrize(("taps", "gap"), [(17, 300), (17, 650), (30, 200), (60, 700)])
def test_counting_is_never_taken_for_a_loose_wire(taps, gap):
    presses = filtered(*(n * gap + held for n in range(taps) for held in (0, 80)), until=99)
    assert (len(presses.signals), presses.faults) == (taps, [])
