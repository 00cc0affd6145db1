"""Real lgpio on the kernel's simulated GPIO chips."""

import time

from tests.virtual_pi.machine import until

LAMPS = {"red": 11, "yellow": 12, "green": 13, "blue": 17, "white": 25}
CONFIG = "/boot/firmware/config.txt"


def lamps_at(level, pi):
    return {colour for colour, pin in LAMPS.items() if pi.call("level", pin) == level}


def test_the_header_is_found_at_gpiochip15(box, pi, undo):
    undo("gpio-chip remove header; for n in {11..14}; do gpio-chip remove other$n; done; "
         "gpio-chip add header pinctrl-rp1; udevadm settle")  # fmt: skip
    pi.shell("""
        gpio-chip remove header
        for n in {0..14}; do gpio-chip add other$n gpio-brcmstb; done
        gpio-chip add header pinctrl-rp1
        for n in {0..10}; do gpio-chip remove other$n; done
        udevadm settle
    """)
    assert pi.shell("cd /dev; echo gpiochip*").split() == [f"gpiochip{n}" for n in range(11, 16)]
    box.start()
    assert box.answers(box.press)


def test_pins_that_come_late_are_taken_up_and_the_cause_is_given(box, pi, undo):
    undo("chgrp gpio /dev/gpiochip0")
    pi.shell("chgrp root /dev/gpiochip0")
    assert "Permission denied" in box.doctor()
    box.start()
    assert until(lambda: box.said("notice.no_gpio"))
    assert "Permission denied" in box.log()
    pi.shell("chgrp gpio /dev/gpiochip0")
    assert until(box.claimed_pins, 20)
    assert box.answers(box.press)


def test_older_settings_drive_the_lamps_but_not_an_amplifiers_pin(box, pi, undo):
    undo(f"sed -i '/^gpio=25/d' {CONFIG}")
    pi.shell(f"echo gpio=25=op,dh >>{CONFIG}")
    box.start("[lamps]\nred = 11\nwhite = 25\n")
    assert box.heard("notice.pin", pin=25)
    ask = box.next("ask")
    assert [pin for pin, way in box.claimed_pins().items() if way == "out"] == [11, 12, 13, 17]
    assert until(lambda: lamps_at(1, pi) == set(ask["buttons"]) - {"white"}, 5)
    assert "gpio=25=op,dh" in box.log()
    assert "gpio=25=op,dh" in box.doctor()


def test_buttons_to_3v3_and_active_low_lamps(box, pi):
    box.start('[buttons]\nwired_to = "3v3"\n[lamps]\nfitted = true\nactive_low = true\n')
    ask = box.next("ask")
    assert until(lambda: lamps_at(0, pi) == set(ask["buttons"]), 5)
    assert pi.call("level", 5) == 0, "the box pulls its buttons down"
    box.press(ask["buttons"][0], level=1)
    assert box.next("close", id=ask["id"], seconds=5)


def test_a_rattling_wire_is_named_and_ignored_until_it_is_still(box):
    box.start()
    ask = box.next("ask")
    loose = next(button for button in LAMPS if button not in ask["buttons"])

    def rattle():
        box.press(loose, seconds=0.05)
        time.sleep(0.1)

    def named():
        rattle()
        return box.said("box.loose", button=loose)

    def sounds():
        return len(box.events("sound"))

    assert until(named)
    before = sounds()
    for _ in range(8):
        rattle()
    assert sounds() == before
    box.press(ask["buttons"][0])
    assert box.next("close", id=ask["id"], seconds=2)

    time.sleep(3)
    box.press(loose)
    assert until(lambda: sounds() > before, 5)
