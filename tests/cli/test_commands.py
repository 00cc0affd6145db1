import tomllib
from pathlib import Path

import msgspec
import pytest

from companion import paths
from companion.cli import main
from companion.devices.system.lock import only_box
from companion.family.household import settings_schema
from companion.settings.reading import open_settings
from tests.family import MIA, solve_by_ear


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--colour", "--colour"),
        ("dance", "dance"),
        ("simulate --game chess", "chess"),
        ("simulate --game mia-london --mode real-dice", "real-dice"),
        ("simulate --game mia-london --players red,white", "white"),
        ("simulate --game mia-london --players red,red", "twice"),
        ("simulate --game mia-london --thief red", "no --thief"),
        ("simulate --game mimose-sam --players red", "at least 2"),
        ("simulate --game mimose-sam --players red,green --thief blue", "blue"),
        ("simulate --game mimose-sam --thief red --head red", "both"),
        ("simulate --game mimose-sam --resume", "--resume"),
        ("simulate --game mimose-sam --players red,yellow,green,blue --thief box", "three players"),
        ("simulate --game mimose-sam --level 2", "--level needs --thief box"),
        ("simulate --game mimose-sam --thief box --level 7", "'7' is not one of 1, 2"),
        ("simulate --game mimose-sam --thief box --head blue", "blue"),
        ("simulate --game mimose-sam --together", "no --together"),
        ("simulate --together", "needs --game"),
        ("simulate --players red", "needs --game"),
        ("simulate --language de", "'de'"),
        ("simulate --seed x", "--seed"),
        ("simulate --config /no/such.toml", "/no/such.toml"),
        ("simulate --resume", "no saved game"),
        ("play --resume", "no saved game"),
        ("doctor --untranslated", "a language of your own"),
        ("play --panel keyboard", "keyboard"),
        ("play --events /no/such/folder/events", "--events"),
    ],
)
def test_a_wrong_flag_exits_2_with_one_line(capsys, arguments, cause):
    assert main(arguments.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_a_second_copy_is_told_how_to_stop_the_service(capsys, state, monkeypatch):
    paths.SERVICE_RUNTIME.mkdir()
    monkeypatch.setenv("COMPANION_SERVICE", "1")
    with only_box(state, uses_devices=True):
        monkeypatch.delenv("COMPANION_SERVICE")
        assert main(["play"]) == 2
    assert "sudo systemctl stop table-companion" in capsys.readouterr().err


def test_two_copies_do_not_share_a_save(companion, state):
    with only_box(state, uses_devices=False):
        assert "another companion is using" in companion("simulate --state", state).stderr


def test_records_are_shown_and_cleared(companion, play, state):
    solve_by_ear(play(MIA + "red --mode career", state=state))
    assert companion("records --state", state).stdout.splitlines() == [
        "mia-london/career: 1 played",
        "  wins: red 1",
        "  best scores: red 4",
        "career of red: rank 2 of 10, 5 cards at 2.0 s",
    ]
    assert companion("records --clear --state", state).returncode == 0
    assert companion("records --state", state).stdout == "No game has been finished yet.\n"


def test_the_doctor_passes_a_healthy_box(companion, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    done = companion("doctor")
    assert (done.returncode, done.stderr) == (0, "")
    assert "all 6 pins open" in done.stdout
    assert "Allo Boss (6)" in done.stdout


def test_the_doctor_says_how_to_mend_each_fault(companion, tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text("pase = 2")
    (tmp_path / "pyttsx3.py").write_text("raise ImportError('no espeak')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "none-such")
    done = companion("doctor --state /proc/state --config", tmp_path / "settings.toml")
    lines = done.stdout.splitlines()
    mends = {
        line.split()[1]: lines[n + 1] for n, line in enumerate(lines) if line.startswith("MEND")
    }
    assert list(mends) == ["settings", "pins", "sound", "voice", "storage"]
    assert all("->" in remedy for remedy in mends.values())
    assert done.returncode == 1


def test_the_shipped_settings_file_lists_every_default():
    file, schema = paths.SHIPPED_LINES.parent / "companion.toml", settings_schema()
    settings, _, problems = open_settings(file, ["en"], schema)
    assert (settings, problems) == (schema(), [])
    assert tomllib.loads(file.read_text()) == msgspec.json.decode(msgspec.json.encode(schema()))


def test_the_version_is_the_projects(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"companion {project['version']}\n"
