import pytest

from companion.table.buttons import BLUE, GREEN, MENU, RED, WHITE, YELLOW, Button
from companion.table.events import Say


def run_test(family, press):
    """`press` is what really happens when a child obeys "press red"."""
    family.press(MENU, BLUE)
    for button in Button:
        if (button, "stuck") not in family.context.loop.presses.out_of_order(family.now):
            asked = f"Please press the {button} button."
            family.run_until(lambda asked=asked: asked in family.seen(Say)[-1].text)
            family.advance(1)
            press(button)
            family.advance(0.1)
    return family.heard()


def test_good_wiring_passes(play):
    family = play()
    assert "All six buttons work" in run_test(family, family.tap)
    assert family.ask.id == "pause"


def test_swapped_dead_and_stuck_buttons_are_found(play, caplog):
    family = play()
    family.edge(WHITE, down=True, at_start=True)
    wired_as = {RED: YELLOW, YELLOW: RED, BLUE: BLUE, MENU: MENU}
    said = run_test(family, lambda button: button is GREEN or family.tap(wired_as[button]))
    assert "That felt like the yellow button" in said
    assert "I did not feel the green button" in said
    assert "The white button seems to be stuck" in said
    assert "Some buttons need a grown-up" in said
    assert [message.split(";")[0] for message in caplog.messages] == [
        "the white button is stuck down",
        "the red button acts as yellow",
        "the yellow button acts as red",
        "the green button is dead",
    ]


@pytest.mark.parametrize(
    ("sockets", "learned"), [((11, 0, 7, 2, 9, 4), True), ((3, 3, 1, 0, 1, 3), False)]
)
def test_a_usb_encoder_is_learned_but_not_from_aimless_presses(play, state, sockets, learned):
    family = play(state=state)
    mapping = dict(zip(Button, sockets, strict=True))

    def press(button):
        for down in (True, False):
            family.edge(None, down=down, source=("usb", mapping[button]))
            family.advance(0.05)

    assert ("I have learned" in run_test(family, press)) is learned
    assert play(state=state).home.preferences.usb == (mapping if learned else None)


def test_two_identical_encoders_are_learned_by_their_ports_and_one_needs_none(play, state):
    def learn(ports, numbers):
        sources = dict(zip(Button, zip(ports, numbers, strict=True), strict=True))
        family = play(state=state)

        def press(button):
            port, number = sources[button]
            for down in (True, False):
                family.edge(None, down=down, source=(f"usb {port}", number))
                family.advance(0.05)

        assert "All six buttons work" in run_test(family, press)
        saved = play(state=state).home.preferences
        assert saved.usb == dict(zip(Button, numbers, strict=True))
        return saved.usb_ports

    assert learn("aaaabb", (0, 1, 2, 3, 0, 1)) == {RED: "a", YELLOW: "a", WHITE: "b", MENU: "b"}
    assert learn("cccccc", range(6)) is None


def test_an_unknown_contact_says_how_to_teach_it_and_holding_it_starts_the_test(play):
    family = play()
    family.heard()
    family.advance(family.room.silent_at - family.now + 1)
    family.edge(None, down=True, source=("usb", 3029))
    family.advance(1)
    assert "I do not know that button. To teach me, hold it down." in family.heard()
    family.advance(3)
    assert "Let's test my buttons" in family.seen(Say)[-1].text
