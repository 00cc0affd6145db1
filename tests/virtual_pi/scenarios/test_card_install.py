"""First installs, on a card that has never seen the project, from what `make card` gives."""

import time

from companion.version import version
from tests.virtual_pi.card import CARD_FILES, IMAGER_FILES, Card
from tests.virtual_pi.machine import Machine, until
from tests.virtual_pi.parent import (
    AN_INSTALL,
    DISABLED,
    heard,
    report_on,
    wait_for,
    wait_for_the_end_of,
)
from tests.virtual_pi.service import Service

INSTALLER = "deploy/install.sh$"
A_FIRST_INSTALL = ["getting_ready", "still_working", "chime", "box.hello", "lobby.game"]


def seconds_from_hook_to_sound(pi):
    assert until(lambda: pi.recording.samples().any(), AN_INSTALL), "it said nothing"
    made_by_the_hook = "/run/systemd/transient/table-companion-first.service"
    return int(pi.shell(f"echo $((EPOCHSECONDS - $(stat -c %Y {made_by_the_hook})))"))


def hold_the_installer_for_a_minute(pi):
    """On a fast host it would finish before its first reminder was due."""
    wait_for(pi, f"pkill -STOP -f {INSTALLER}")
    time.sleep(60)
    pi.shell(f"pkill -CONT -f {INSTALLER}")


def started(pi, unit):
    moment = int(pi.shell(f"systemctl show --value -p ExecMainStartTimestampMonotonic {unit}"))
    assert moment, f"{unit} never ran"
    return moment


def assert_installed(card):
    report = report_on(card)
    assert (report["Result"], report["Version"]) == ("installed", version()), report["text"]
    assert report["File"] == f"table-companion-{version()}.zip"
    assert b"[buttons]" in card.read("table-companion/companion.toml")


def test_with_imagers_files(tmp_path):
    card = Card(tmp_path / "card")
    card.put(*IMAGER_FILES, *CARD_FILES.iterdir())
    with Machine(tmp_path, card) as pi:
        pi.wait_for_boot()
        assert not pi.shell("find /opt /usr/bin -name '*companion*' -o -name espeak-ng")
        print(f"The first notice came {seconds_from_hook_to_sound(pi)} s after the hook.")
        pi.shell("test ! -e /usr/bin/espeak-ng")  # so it spoke before it installed anything
        hold_the_installer_for_a_minute(pi)
        wait_for_the_end_of(pi, "table-companion-first")
        wait_for(pi, f"test -e {DISABLED}", 120)
        pi.shell(f"test {DISABLED} -nt /var/lib/cloud/instance/boot-finished")
        pi.shell("id parent; test -e /var/lib/imager-runcmd-ran")
        pi.shell("grep -q 'apt-get.*install.*avahi-daemon' /var/log/cloud-init.log")
        assert started(pi, "cloud-init-network") > started(pi, "NetworkManager-wait-online")
        assert pi.shell("ls /sys/class/net; hostname").split() == ["lo", "playroom"]
        assert Service(pi).fact("NRestarts") == "0"
        pi.cut_power()  # as a parent would, now that it has greeted
    assert_installed(card)
    for file in IMAGER_FILES:
        assert card.read(file.name) == file.read_bytes()
    assert heard(pi.recording, *A_FIRST_INSTALL) == A_FIRST_INSTALL


def test_a_power_cut_is_mended_though_the_wizard_never_finishes(tmp_path):
    card = Card(tmp_path / "card")
    card.put(*CARD_FILES.iterdir())
    with Machine(tmp_path / "cut", card) as pi:
        pi.wait_for_boot()
        wait_for(pi, f"pgrep -f {INSTALLER}")
        pi.shell("until [ -e /var/lib/dpkg/updates/0008 ]; do sleep 0.3; done")
        pi.cut_power()
    assert report_on(card)["Result"] == "working"
    assert heard(pi.recording, "getting_ready")

    with Machine(tmp_path / "mended", card) as pi:
        pi.wait_for_boot()
        assert pi.shell("ls /var/lib/dpkg/updates"), "the cut came while dpkg was at work"
        hold_the_installer_for_a_minute(pi)
        wait_for_the_end_of(pi, "table-companion-first")
        assert not pi.shell("dpkg --audit")
        pi.shell("espeak-ng -q hello")
        assert pi.shell("systemctl show --value -p ActiveState userconfig") == "activating"
        pi.shell(f"test ! -e {DISABLED}")
        pi.cut_power()
    assert_installed(card)
    assert heard(pi.recording, *A_FIRST_INSTALL) == A_FIRST_INSTALL
