import logging
import platform
import re
from types import SimpleNamespace

import pytest

from companion import health
from companion.cli import main
from companion.devices.sound import sound_cards
from companion.devices.sound.sound_cards import Rank, SoundCard
from companion.devices.system import crash_log
from companion.family import RECORDS, Household, Records
from companion.health import devices, machine
from companion.problem import Problem
from companion.settings.resolving import Override
from companion.settings.schema import Audio
from companion.store import Store

FAULTS = {
    "settings": ("companion.toml", "pace = 99"),
    "pin_twice": ("companion.toml", "[buttons]\nred = 6"),
    "script": ("lines/en.toml", "[box]\nhelo = 'Hi.'"),
    "recording": ("recordings/box.hello.wav", "not a sound"),
    "recording_name": ("recordings/nobody.wav", "not a sound"),
    "set_aside": ("state/records.json", "{"),
}


@pytest.fixture
def config(tmp_path):
    (tmp_path / "companion.toml").touch()
    return tmp_path / "companion.toml"


def findings(config, state, **options):
    return health.findings(Household(config, Store(state, writes="never")), devices=True, **options)


@pytest.mark.parametrize("kind", FAULTS)
def test_the_page_the_doctor_and_the_voice_have_the_same_fault(
    kind, config, state, play, capsys, caplog
):
    file = config.parent / FAULTS[kind][0]
    file.parent.mkdir(exist_ok=True)
    file.write_text(FAULTS[kind][1])
    [(topic, finding)] = [each for each in findings(config, state) if each[1].kind == kind]
    assert finding.level == "fault"
    assert finding.remedy
    assert main(["doctor", "--config", str(config), "--state", str(state)]) == 1
    assert health.report([(topic, finding)]) in capsys.readouterr().out
    heard = play(settings=config.read_text(), state=state).heard()
    assert heard.count("Hold the menu button, then press blue.") == 1
    assert "command" not in heard
    assert finding.message.rpartition(": this ")[2] in caplog.text


def test_what_the_box_has_found_is_shown_once(config, state):
    config.write_text("pace = 99")
    [known] = Household(config, Store(None)).problems
    seen = [known, Problem.of("pin_busy", wire="buttons.red", pin=5, cause="busy")]
    kinds = [each.kind for _, each in findings(config, state, seen=seen)]
    assert (kinds.count("settings"), kinds.count("pin_busy")) == (1, 1)


def test_the_report_names_choices_but_not_the_code(config, state):
    home = Household(config, Store(state))
    home.choose("limits.code", ["yellow", "green", "yellow"])
    home.choose("audio.max_volume", 7)
    report = health.report(findings(config, state))
    assert "limits.code, audio.max_volume is 7" in report
    assert "yellow" not in report


@pytest.mark.parametrize("file", ["companion.toml", "lines/en.toml"])
@pytest.mark.parametrize(
    "text",
    [
        "[limits]\ncode: yellow, white, yellow",
        '[limits]\ncode = ["yellow", "whit"',
        '[limits]\ncode =\nyellow\n"white"',
        "[limits]\ncode\n[yellow white]\ngames = 2",
        'cod = ["yellow", "white"]',
        "yellow-white = true",
        "password hunter2",
        "hunter2",
        'password = "hunter2"',
    ],
)
def test_the_report_quotes_no_secret_from_a_broken_line(config, state, file, text):
    (path := config.parent / file).parent.mkdir(exist_ok=True)
    path.write_text(text)
    report = health.report(findings(config, state))
    assert f"{file}, line " in report
    report = re.sub(r"did you mean '[\w.]+'", "", report)  # one of the box's own names
    assert [word for word in ("yellow", "whit", "hunter2") if word in report] == []


def test_the_report_quotes_no_secret_from_a_crash_or_an_unusable_choice(config, state):
    home = Household(config, Store(state))
    home.prefer(overrides={"limits.cod": Override(["yellow"]), "pace": Override("hunter2")})
    with crash_log.keeping_crashes(state, expected=OSError):
        try:
            raise ValueError("yellow\nhunter2")
        except ValueError:
            logging.getLogger(__name__).exception("with hunter2")
    report = health.report(findings(config, state))
    for words in ("choice of limits.cod", "choice of pace", "test_findings.py", "ValueError"):
        assert words in report
    assert [word for word in ("yellow", "hunter2") if word in report] == []


def test_the_report_names_what_the_box_is_built_from(config, state, tmp_path, monkeypatch):
    encoder = "class/input/input3"
    files = {
        "firmware/devicetree/base/model": "Raspberry Pi 4 Model B Rev 1.4\0",
        f"{encoder}/name": "DragonRise Joystick\n",
        f"{encoder}/id/bustype": "0003\n",
        f"{encoder}/id/vendor": "0079\n",
        f"{encoder}/id/product": "0006\n",
        "class/input/input0/name": "vc4-hdmi-0\n",
        "cards": " 1 [Demo ]: USB-Audio - UACDemo\n  Jieli\n",
        "card1/pcm0p": "",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(machine, "SYS", tmp_path)
    monkeypatch.setattr(sound_cards, "ASOUND", tmp_path)
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: {"PRETTY_NAME": "Debian 13"})
    report = health.report(health.findings(Household(config, Store(state))))
    assert "model: Raspberry Pi 4 Model B Rev 1.4\n" in report
    assert "system: Debian 13, kernel " in report
    assert "sound cards: USB-Audio - UACDemo\n" in report
    assert "inputs: DragonRise Joystick (0079:0006)\n" in report


@pytest.mark.parametrize(
    ("rank", "doubted"),
    [(Rank.NAMED, False), (Rank.ADDED, False), (Rank.JACK, True), (Rank.HDMI, True)],
)
def test_a_socket_that_may_be_empty_is_pointed_out(rank, doubted):
    output = SimpleNamespace(faults=list, card=SoundCard(rank, "id", "name"), mixer_card=None)
    kinds = [each.kind for each in devices.sound_in_use(output, Audio())]
    assert ("socket" in kinds) is doubted


@pytest.mark.parametrize(("is_whole", "told"), [(True, "and is whole"), (False, "it is damaged")])
def test_a_file_that_was_set_aside_is_a_note_that_tells_if_it_is_whole(
    config, state, is_whole, told
):
    Store(state).save(RECORDS, Records())
    content = (state / "records.json").read_text() if is_whole else "{"
    (state / "records.unreadable-00000001").write_text(content)
    [row] = [row for row in health.report(findings(config, state)).splitlines() if "was set" in row]
    assert row.startswith("note storage")
    assert told in row
