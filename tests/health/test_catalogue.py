"""The catalogue of problems agrees with the code and the script."""

import ast
import string
from pathlib import Path

import pytest

from companion import paths
from companion.problem import Place, Problem, catalogue
from companion.voice.library import Library
from companion.voice.preparing import REFUSALS, problem_with

KINDS = catalogue()
ENTRIES = KINDS | {
    f"{name}.{key}": kind | case
    for name, kind in KINDS.items()
    for key, case in kind.items()
    if isinstance(case, dict)
}
TREES = [ast.parse(path.read_text()) for path in Path(paths.__file__).parent.rglob("*.py")]
NODES = [node for tree in TREES for node in ast.walk(tree)]


def strings(nodes):
    return {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}


def slots_of(entry):
    text = entry["message"] + entry.get("remedy", "")
    return {name.partition(".")[0] for _, name, _, _ in string.Formatter().parse(text) if name}


def test_the_code_fills_every_slot_of_the_entries_that_it_names():
    calls = [n for n in NODES if isinstance(n, ast.Call) and ast.unparse(n.func) == "Problem.of"]
    named = [call for call in calls if isinstance(call.args[0], ast.Constant | ast.IfExp)]
    assert len(named) > 50
    for call in named:
        for name in strings(ast.walk(call.args[0])):
            assert slots_of(ENTRIES[name]) <= {each.arg for each in call.keywords}, name


@pytest.mark.parametrize("reason", REFUSALS)
def test_a_refused_recording_is_named_and_announced(reason):
    problem = problem_with(Path("red.wav"), reason)
    assert problem.message.startswith("red.wav ")
    assert [line.id for line in problem.spoken] == ["notice.recording"]


def test_every_entry_with_a_message_is_named_by_the_code():
    computed = {f"{kind}.{case}" for kind in ("settings", "script") for case in ("mistake", "more")}
    assert {name for name in ENTRIES if "message" in ENTRIES[name]} - strings(NODES) == computed


def test_every_entry_has_a_level_and_speaks_only_lines_of_the_script():
    lines = Library(Path("/nowhere")).scripts("en")[0].lines
    assert {entry["level"] for entry in ENTRIES.values()} == {"ok", "note", "doubt", "fault"}
    assert {entry["spoken"] for entry in ENTRIES.values() if "spoken" in entry} <= lines.keys()


@pytest.mark.parametrize("kind", sorted(KINDS.keys() - {"ok", "overridden"}))
def test_each_kind_has_plain_words_in_both_languages(kind):
    problem = Problem(kind, "fault", "", "")
    english, french = problem.shown("en"), problem.shown("fr")
    assert len({*english, *french}) == 4
    assert problem.shown("de") == english
    assert not any(word in " ".join((*english, *french)) for word in ("sudo", "doctor"))


def test_a_fault_is_spoken_with_its_pin_or_its_lines_and_a_note_is_silent():
    def spoken(entry, **slots):
        return [line.id for line in Problem.of(entry, **slots).spoken]

    twice = Place(Path("companion.toml"), (2, 5), "pace")
    assert spoken("pin_busy", wire="lamps.red", pin=0, cause="") == [
        "notice.pin",
        "notice.pin_busy",
    ]
    assert spoken("settings.mistake", place=twice, cause="") == [
        "notice.settings",
        *2 * ["notice.line"],
    ]
    assert spoken("settings.more", path="companion.toml", count=3) == []
