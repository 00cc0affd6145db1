"""A family's box with the last release and its saves is given a ZIP alone, with no network."""

import hashlib
import json
import time
import zipfile

from companion.version import version
from companion.voice.script import digest
from tests.virtual_pi.build import FAMILY, PROJECT
from tests.virtual_pi.card import CARD_FILES, RELEASED, Card
from tests.virtual_pi.machine import Machine
from tests.virtual_pi.parent import heard, report_on, wait_for, wait_for_the_end_of

SETTINGS = (PROJECT / FAMILY / "card/companion.toml").read_bytes()
SAVES = PROJECT / FAMILY / "state"
STATE = "/var/lib/table-companion"
UNIT = "/etc/systemd/system/table-companion.service"
OWN_GREETING = "Hello from the sample."  # from this family's own lines
# Today's program runs until it has rewritten the saves in its own formats, and then its unit fails.
BROKEN = {
    "pyproject.toml": (f'version = "{version()}"', 'version = "99.0.0"'),
    "deploy/table-companion.service": (
        "Restart=always",
        f"ExecStartPost=sh -c 'until test -e {STATE}/children.json; do sleep 1; done;"
        f" sleep 5; echo spoilt >{STATE}/game.json; echo a broken release; exit 1'",
    ),
}


def put_release(card, changes):
    """Today's ZIP as next.zip, with one text replaced in each of those files."""
    path = card.folder / "next.zip"
    with zipfile.ZipFile(next(CARD_FILES.glob("*.zip"))) as old, zipfile.ZipFile(path, "w") as new:
        for member in old.infolist():
            content = old.read(member)
            if change := changes.get(member.filename.partition("/")[2]):
                assert change[0].encode() in content
                content = content.replace(*map(str.encode, change))
            new.writestr(member, content)
    card.put(path)


def saved(pi, name):
    return json.loads(pi.call("read", f"{STATE}/{name}", 0))


def checksums(pi, folder):
    return set(pi.shell(f"find {folder} -type f -exec sha256sum {{}} + | cut -c-64").split())


def a_welcome_back(pi, folder):
    """The sounds of a start with a saved game, with the greeting as that box synthesised it."""
    greeting = f"{STATE}/speech/{digest('en-us', OWN_GREETING)}.wav"
    return ["chime", pi.copy_out(greeting, folder / "greeting.wav"), "lobby.resume"]


def assert_one_release_and_the_recordings(pi):
    assert len(pi.shell("ls -d /opt/table-companion/release-*").split()) == 1
    recordings = {hashlib.sha256(file.read_bytes()).hexdigest() for file in SAVES.glob("voices/*")}
    assert recordings <= checksums(pi, f"{STATE}/voices")


def test_the_last_release_is_updated_with_no_network_and_offers_its_saved_game(tmp_path):
    card = Card(tmp_path / "card", RELEASED)
    card.put(*CARD_FILES.glob("*.zip"))
    with Machine(tmp_path, card) as pi:
        pi.wait_for_boot()
        wait_for_the_end_of(pi, "table-companion-card")
        assert "will be downloaded" not in pi.console()
        assert pi.shell("ls /sys/class/net") == "lo"
        assert_one_release_and_the_recordings(pi)
        assert pi.shell("companion --version") == f"companion {version()}"
        children = json.dumps(saved(pi, "children.json"), ensure_ascii=False)
        assert [name for name in ("Zoé", "Tom", "Léa", "Lay-ah") if name not in children] == []
        before = json.loads((SAVES / "records.json").read_text())["content"]["modes"]
        assert saved(pi, "records.json")["content"]["modes"] == before
        welcome = a_welcome_back(pi, tmp_path)
        pi.cut_power()
    report = report_on(card)
    assert (report["Result"], report["Version"]) == ("updated", version()), report["text"]
    assert card.read("table-companion/companion.toml") == SETTINGS
    said = ["updating", "updated", *welcome]
    assert heard(pi.recording, *said) == said


def test_a_broken_update_goes_back_to_the_old_saves_says_so_and_is_not_tried_again(tmp_path):
    card = Card(tmp_path / "card", RELEASED)
    put_release(card, BROKEN)
    with Machine(tmp_path / "broken", card) as pi:
        pi.wait_for_boot()
        unit = pi.shell(f"cat {UNIT}")
        wait_for_the_end_of(pi, "table-companion-card")
        wait_for(pi, "systemctl is-active table-companion && sleep 20", 240)
        assert pi.shell(f"cat {UNIT}") == unit
        assert_one_release_and_the_recordings(pi)
        pi.shell(f"test ! -e {STATE}/children.json")
        for name in ("game.json", "records.json", "preferences.json"):
            assert saved(pi, name) == json.loads((SAVES / name).read_text("utf-8"))
        welcome = a_welcome_back(pi, tmp_path)
        pi.cut_power()
    report = report_on(card)
    assert (report["Result"], report["Version"]) == ("went back", "4.0.0"), report["text"]
    assert report["File"] == "next.zip"
    assert "a broken release" in report["text"]
    assert card.read("table-companion/companion.toml") == SETTINGS
    said = ["updating", "went_back", *welcome]
    assert heard(pi.recording, *said) == said

    with Machine(tmp_path / "again", card) as pi:
        pi.wait_for_boot()
        wait_for_the_end_of(pi, "table-companion-card")
        time.sleep(20)  # for the greeting
        assert pi.console().count("Started table-companion.service") == 1
        pi.shell("sync")
    assert report_on(card) == report
    assert heard(pi.recording, *welcome) == welcome
    assert not heard(pi.recording, "updating")
