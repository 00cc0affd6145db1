"""The parents' page: its units, a simulated radio for the box, and another for a phone."""

import re
import time

import pytest

from tests.virtual_pi.machine import until
from tests.virtual_pi.phone import INSIDE, Phone, noted_down

LIGHT = "music = false\naudio.buffer = 2048"  # underruns would take the CPU from NetworkManager
JOURNAL = "journalctl --unit 'table-companion*' --unit NetworkManager | grep -v underrun | tail -80"
NETWORK_SCRIPT_STATE = "/var/lib/table-companion-network"
REDS_NAME_FORM = re.compile(r'id="red".*?action="(/children/[^/]+/name)"', re.DOTALL)
STOP_NETWORK_MANAGER = "systemctl stop NetworkManager wpa_supplicant"


@pytest.fixture
def phone(pi, undo):
    undo("ip netns delete phone")
    pi.shell("ip netns add phone")
    return Phone(pi)


@pytest.fixture
def radios(pi, undo, phone):
    """NetworkManager with Wi-Fi off, as Pi OS comes."""
    undo("modprobe --remove mac80211_hwsim")
    undo("[ ! -e /run/phone.pid ] || kill $(cat /run/phone.pid)")
    undo(STOP_NETWORK_MANAGER)
    pi.shell("""
        modprobe mac80211_hwsim radios=2
        udevadm settle
        iw phy $(cat /sys/class/net/wlan1/phy80211/name) set netns name phone
        systemctl start NetworkManager
        nmcli radio wifi off
    """)
    return lambda: pi.shell("nmcli radio wifi")


def ask_for_the_page(box):
    assert box.next("ask")
    time.sleep(1)
    box.press("menu", seconds=3.5)
    assert box.next("ask", id="pause.off")
    box.press("blue")


def open_page(box):
    """The numbers that the box says."""
    ask_for_the_page(box)
    assert box.next("ask", id="page", seconds=330), box.pi.shell(JOURNAL)
    assert until(lambda: box.said("page.address"))
    return noted_down(box.events("say")[-1]["text"])


def name_form(phone):
    """Where the page sends the name of the child at red, or None if it shows no such form."""
    found = REDS_NAME_FORM.search(phone.fetch("/")[1])
    return found and found[1]


def get_in(box, phone):
    for _ in range(2):  # the waiting page loads itself again
        assert not name_form(phone)
    assert box.next("ask", id="page.knock")
    assert box.heard("page.knock")
    assert not name_form(phone)
    box.press("green")
    assert until(lambda: name_form(phone))  # green lets it in when it next asks
    assert box.next("ask", id="page")


def everything_has_closed(pi):
    units = "systemctl is-active table-companion-page table-companion-network"
    stopped = until(lambda: pi.shell(units, check=False).split() == ["inactive"] * 2)
    return stopped and not pi.shell("ss -Htuln; ss -Hxl | grep table-companion", check=False)


def test_a_phone_joins_the_hotspot_and_changes_a_name(radios, box, pi, phone, tmp_path):
    box.start(LIGHT)
    assert everything_has_closed(pi)
    password, phone.address = open_page(box)
    assert box.heard("page.hotspot")
    phone.join("Table Companion", password)
    get_in(box, phone)

    page = pi.shell("systemctl show --value --property MainPID table-companion-page")
    assert pi.shell(f"stat --format %U /proc/{page}") == "companion"
    assert pi.shell(f"awk '/CapEff/ {{print $2}}' /proc/{page}/status") == f"{1 << 10:016x}"
    assert phone.fetch("/", Host="elsewhere.example")[0] == 403
    assert phone.fetch(name_form(phone), "was=&value=Maximiliana")[0] < 400

    box.press("menu")
    assert box.next("ask", id="lobby.game")
    assert everything_has_closed(pi)
    assert radios() == "disabled"
    assert "table-companion" not in pi.shell("nmcli --terse connection")

    rendered = until(
        lambda: pi.shell("ls /var/lib/table-companion/speech/*.wav 2>&-", check=False), 120
    )
    assert rendered, "pyttsx3 has not spoken the name"
    name = pi.copy_out(rendered, tmp_path / "name.wav")
    began = pi.recording.end()
    box.press("red")
    assert box.next("ask", id="lobby.players")
    box.press("red")
    assert until(lambda: "Maximiliana" in box.events("say")[-1]["text"])
    assert until(lambda: time.sleep(1) or pi.recording.gain_of(name, began), 20)


def test_the_radio_goes_back_after_a_crash_and_after_a_power_cut(radios, box, pi):
    box.start(LIGHT)
    open_page(box)
    assert radios() == "enabled"
    pi.shell(f"cp -a {NETWORK_SCRIPT_STATE} /run/at-the-cut; kill -KILL {box.fact('MainPID')}")
    assert everything_has_closed(pi)
    assert radios() == "disabled"

    # What a power cut would have left on the disk, and then NetworkManager's next start.
    pi.shell(f"""
        nmcli radio wifi on; {STOP_NETWORK_MANAGER}
        cp -a /run/at-the-cut/. {NETWORK_SCRIPT_STATE}; rm -r /run/at-the-cut
        systemctl start NetworkManager
    """)
    assert until(lambda: radios() == "disabled")


def test_on_a_home_network_it_makes_no_hotspot(phone, box, pi):
    pi.shell(f"""
        ip link add cable type veth peer cable netns phone
        ip address add 192.168.7.2/24 dev cable; ip link set cable up
        {INSIDE} sh -ec 'ip address add 192.168.7.1/24 dev cable; ip link set cable up'
        ip route add default via 192.168.7.1
    """)
    box.start(LIGHT)
    (phone.address,) = open_page(box)
    assert phone.address == "192.168.7.2"
    get_in(box, phone)
    box.stop()
    assert everything_has_closed(pi)


def test_it_says_why_there_is_no_network(box, pi, undo):
    box.start(LIGHT)
    ask_for_the_page(box)
    assert box.heard("page.no_network", seconds=330)
    undo(STOP_NETWORK_MANAGER)
    pi.shell("systemctl start NetworkManager")
    ask_for_the_page(box)
    assert box.heard("page.no_radio", seconds=330)
    assert everything_has_closed(pi)


def test_the_box_may_start_its_page_and_no_other_unit(pi):
    start = "setpriv --reuid companion --regid companion --clear-groups systemctl --no-ask-password"
    refusal = pi.shell(f"{start} start table-companion-network", check=False)
    assert "authentication required" in refusal.lower() or "Access denied" in refusal
