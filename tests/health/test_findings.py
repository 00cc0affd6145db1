import ast
from pathlib import Path

import pytest

from companion import health, paths
from companion.cli import main
from companion.family import Household
from companion.problem import Kind, Problem
from companion.store import Store

FAULTS = {
    Kind.SETTINGS: ("companion.toml", "pace = 99"),
    Kind.PIN_TWICE: ("companion.toml", "[buttons]\nred = 6"),
    Kind.SCRIPT: ("lines/en.toml", "[box]\nhelo = 'Hi.'"),
    Kind.RECORDING: ("recordings/box.hello.wav", "not a sound"),
    Kind.RECORDING_NAME: ("recordings/nobody.wav", "not a sound"),
    Kind.SET_ASIDE: ("state/records.json", "{"),
}


@pytest.fixture
def config(tmp_path):
    (tmp_path / "companion.toml").touch()
    return tmp_path / "companion.toml"


def findings(config, state, **options):
    return health.findings(Household(config, Store(state, writes="never")), state, **options)


@pytest.mark.parametrize("kind", FAULTS)
def test_the_page_the_doctor_and_the_voice_have_the_same_fault(
    kind, config, state, play, capsys, caplog
):
    file = config.parent / FAULTS[kind][0]
    file.parent.mkdir(exist_ok=True)
    file.write_text(FAULTS[kind][1])
    [finding] = [each for each in findings(config, state) if each.kind == kind]
    assert finding.verdict == "MEND"
    assert finding.remedy
    assert main(["doctor", "--config", str(config), "--state", str(state)]) == 1
    assert health.report([finding]) in capsys.readouterr().out
    heard = play(settings=config.read_text(), state=state).heard()
    assert heard.count("Hold the menu button, then press blue.") == 1
    assert "command" not in heard
    assert finding.text in caplog.text


def test_what_the_box_has_found_is_shown_once(config, state):
    config.write_text("pace = 99")
    [known] = Household(config, Store(None)).problems
    seen = [known, Problem("pin 5 is busy", (), Kind.PIN_BUSY, "free it")]
    kinds = [each.kind for each in findings(config, state, seen=seen) if each.verdict == "MEND"]
    assert (kinds.count(Kind.SETTINGS), kinds.count(Kind.PIN_BUSY)) == (1, 1)


def test_the_report_names_choices_but_not_the_code(config, state):
    home = Household(config, Store(state))
    home.choose("limits.code", ["yellow", "green", "yellow"])
    home.choose("audio.max_volume", 7)
    report = health.report(findings(config, state))
    assert "limits.code, audio.max_volume is 7" in report
    assert "yellow" not in report


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_has_plain_words_in_both_languages(kind):
    english, french = (health.plain_words(kind, language) for language in ("en", "fr"))
    assert len({*english, *french}) == 4
    assert health.plain_words(kind, "de") == english
    assert not any(word in " ".join((*english, *french)) for word in ("sudo", "doctor"))


def test_every_problem_in_the_source_is_given_a_kind():
    trees = (ast.parse(path.read_text()) for path in Path(paths.__file__).parent.rglob("*.py"))
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    made = [call for call in calls if getattr(call.func, "id", "") == "Problem"]
    assert len(made) > 10
    assert [ast.unparse(call) for call in made if len(call.args + call.keywords) < 3] == []
