"""The code and the script agree on every line id, even one that the code computes."""

import ast
import re
from pathlib import Path

import pytest

from companion import paths
from companion.games import GAMES
from companion.problem import catalogue
from companion.voice.library import Library

LINES = Library(Path("/nowhere")).scripts("en")[0].lines.keys()
GROUPS = {line.partition(".")[0] for line in LINES}
TREES = [ast.parse(path.read_text()) for path in Path(paths.__file__).parent.rglob("*.py")]
NODES = [node for tree in TREES for node in ast.walk(tree)]
STRINGS = {n.value for n in NODES if isinstance(n, ast.Constant) and isinstance(n.value, str)}
STRINGS |= {kind["spoken"] for kind in catalogue().values() if "spoken" in kind}
# A StrEnum's values are its members' names in lower case.
WORDS = STRINGS | {node.id.lower() for node in NODES if isinstance(node, ast.Name)}


def templates(node):
    """The ids that an expression can give, with None for each part that is worked out."""
    match node:
        case ast.Constant(value=str(text)):
            return [[text]]
        case ast.JoinedStr(values=parts):
            return [[part.value if isinstance(part, ast.Constant) else None for part in parts]]
        case ast.IfExp():
            return templates(node.body) + templates(node.orelse)
    return []


def given_to(function):
    calls = (n for n in NODES if isinstance(n, ast.Call) and getattr(n.func, "id", "") == function)
    return [template for call in calls for template in templates(call.args[0])]


def fits(template, line):
    """Whether some words of the source, or numbers, would fill the template to give that id."""
    pattern = "".join(re.escape(part) if part else r"(\w*?)" for part in template)
    match = re.fullmatch(pattern, line)
    return bool(match) and all(part in WORDS or part.isdigit() for part in match.groups())


NAMED = given_to("Line") + [[*t, end] for t in given_to("naming") for end in ("_one", "_many")]
NAMED = [
    template for template in NAMED if any(template[:-1]) or template[-1] not in ("_one", "_many")
]


COURSES = [game.course for game in GAMES.values()]
TAUGHT = {
    *(line for course in COURSES for r in course.rules for line in (r.id, r.short, r.how)),
    *(line for course in COURSES for step in course.steps for line in (step.id, *step.also)),
    *(line for course in COURSES for line in course.set_up),
} - {None}


def test_every_id_in_a_course_or_an_old_role_is_a_line():
    old = {line for game in GAMES.values() for ids in game.old_roles.values() for line in ids}
    assert len(TAUGHT) > 50
    assert (TAUGHT | old) - LINES == set()


def test_every_id_that_the_code_gives_is_a_line():
    assert len(NAMED) > 100
    assert [t for t in NAMED if not any(fits(t, line) for line in LINES)] == []


# test_casebook.py compares the casebooks with the stories that are made of them.
@pytest.mark.parametrize("group", sorted(each for each in GROUPS if "_casebook" not in each))
def test_every_line_is_given_by_the_code(group):
    """So a slip in one word of a computed id shows as a line that nothing can say."""
    lines = [line for line in LINES - STRINGS - TAUGHT if line.startswith(f"{group}.")]
    assert [line for line in lines if not any(fits(t, line) for t in NAMED)] == []
