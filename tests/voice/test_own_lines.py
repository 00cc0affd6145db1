import time

import pytest

from companion.edited_toml.names import files_in
from companion.table.buttons import RED, WHITE
from companion.voice.library import Library, find_own_files
from companion.voice.own_lines import MOST_BYTES, Released, reworded
from companion.voice.script import Script, VoiceChoice
from tests.family import MIA, MIMOSE

SHIPPED = Script(
    voice=VoiceChoice("heart", "en-us", "en-us", 1),
    voices={},
    pronounce={"Mimose": "Meemoze"},
    slots={"player": {"red": "Red", "blue": "Blue"}, "toy.thing": {"hat": "hat", "tie": "tie"}},
    lines={"box.hello": ("Hello.",), "box.bye": ("Bye.",), "toy.find": ("{player}: {thing}.",)},
)


class Hung:
    responsive = True

    def clip(self, *_, **__):
        return None


@pytest.fixture
def own_lines(tmp_path):
    def write(text, name="en.toml", encoding="utf-8"):
        (tmp_path / "lines").mkdir(exist_ok=True)
        (tmp_path / "lines" / name).write_text(text, encoding=encoding)
        return Library(tmp_path)

    return write


@pytest.fixture
def reword(tmp_path):
    def reword(text):
        (tmp_path / "en.toml").write_text(text, encoding="utf-8")
        script, problems, *_ = reworded(SHIPPED, tmp_path / "en.toml", Released(), language="en")
        return script, [problem.message for problem in problems]

    return reword


def test_an_owner_rewords_a_line_as_notepad_saves_it(play, own_lines):
    own_lines("[Mimose]\r\nThief_Is = “Watch out for {Player}!”\r\n", "EN.toml.txt", "utf-16")
    assert "Watch out for Red!" in play(MIMOSE + "red,green", settings="").heard()


def test_a_reworded_line_falls_back_on_the_shipped_one(play, own_lines):
    own_lines('[mia]\ncount_in = "Off we go!"')
    family = play(MIA + "red", settings="", synthesiser=Hung()).go_to("mia.ready").press(WHITE)
    assert "Ready, steady, go!" in family.heard()


def test_an_owner_adds_a_language(play, own_lines):
    own_lines(
        'voice.espeak = "de"\nlobby.joined_one = "{player} spielt."\nslots.player.red = "Rot"',
        "de.toml",
    )
    assert "Rot spielt." in play(settings='language = "de"').press(RED, RED).heard()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('nxet = "Go."', "did you mean 'mia.next'"),
        ('next = "Go, {player}."', "has no slot {player}"),
        ('pile = "{pile:heap}."', "needs a table [slots.heap]"),
        ('pile = "{pile.__class__}"', "has a brace"),
        ("next = 3", "must be some words"),
        ("next = []", "must be some words"),
        ('next = "|"', "must be some words"),
        (f'next = "{"la " * 200}"', "limit of 400"),
    ],
    ids=lambda text: text[:30],
)
def test_one_bad_line_is_named_and_costs_only_itself(own_lines, line, cause):
    library = own_lines(f'[mia]\n{line}\nlast = "The end."')
    script, shipped = library.scripts("en")
    assert script.lines == {**shipped.lines, "mia.last": ("The end.",)}
    [problem] = library.problems
    assert "line 2" in problem.message
    assert cause in problem.message


def test_an_oversized_line_file_is_refused_aloud(play, own_lines, caplog):
    own_lines("#" * (MOST_BYTES + 1))
    assert "a mistake in your file of lines" in play(settings="").heard()
    assert "limit of 256 KiB" in caplog.text


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_copy_of_a_shipped_script_reads_as_itself(own_lines, language):
    text = own_lines("").shipped_files[language].read_text(encoding="utf-8")
    library = own_lines(text, f"{language}.toml")
    script, shipped = library.scripts(language)
    assert library.problems == []
    assert script.lines == shipped.lines
    assert [*map(script.clip_name, script.sentences())] == [
        *map(shipped.clip_name, shipped.sentences())
    ]


@pytest.mark.parametrize("slip", ["", 'bye = ["See you!" "So long!"]'])
def test_a_long_string_is_read_whether_or_not_the_rest_is_valid(reword, slip):
    script, problems = reword(f'[box]\n{slip}\nhello = """\nGood\nday = fun!"""')
    assert script.lines == {**SHIPPED.lines, "box.hello": ("Good day = fun!",)}
    assert ["missing a comma" in problem for problem in problems] == [True] * bool(slip)


def test_an_unclosed_long_string_does_not_swallow_the_next(reword):
    script, [problem] = reword('[box]\nbye = """\nSo long\nhello = """\nHi."""')
    assert script.lines == {**SHIPPED.lines, "box.hello": ("Hi.",)}
    assert "line 2" in problem


def test_shared_words_reach_a_games_table_and_its_own_words_win(reword):
    text = 'toy.slots.thing.tie = "bow"\n[slots.thing]\nhat = "cap"\ntie = "knot"'
    script, problems = reword(text)
    assert (script.slots["toy.thing"], problems) == ({"hat": "cap", "tie": "bow"}, [])
    assert SHIPPED.slots["toy.thing"]["hat"] == "hat"


def test_a_games_new_table_does_not_hide_the_shared_one(reword):
    script, problems = reword('[toy]\nfind = "{thing}, {player}!"\nslots.player.red = "Ruby"')
    assert (script.slots["toy.player"], problems) == ({"red": "Ruby", "blue": "Blue"}, [])
    assert script.slots["player"] == SHIPPED.slots["player"]


def test_an_owners_pronunciation_replaces_the_shipped_one(reword):
    assert reword('pronounce.Mimose = "Mimosa"')[0].respell("Mimose") == "Mimosa"


@pytest.mark.parametrize("line", ["It was a dark night, and all was still.\n", "On and on. "])
def test_a_book_of_prose_is_cheap_and_not_listed_in_full(reword, line):
    began = time.process_time()
    script, problems = reword(line * (250_000 // len(line)))
    assert time.process_time() - began < 1
    assert script == SHIPPED
    assert 1 <= len(problems) <= 11


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("English.toml", "named en.toml"),
        ("français.toml.txt", "named fr.toml"),
        ("fr.txt", "named fr.toml"),
        ("my lines.toml", "named for its language"),
        ("de.toml.txt", "de.toml is read instead"),
    ],
)
def test_a_file_that_is_not_read_is_named(tmp_path, name, advice):
    for file in ("de.toml", "._de.toml", "notes.txt", name):
        (tmp_path / file).touch()
    files, [problem] = find_own_files(files_in(tmp_path))
    assert files == {"de": tmp_path / "de.toml"}
    assert name in problem.message
    assert advice in problem.message


def test_a_speaker_needs_no_cut_before_it_and_a_mistyped_one_is_named(reword):
    lines = '[box]\nhello = "Look! @gran Hello @home now."\nbye = "@grann Bye."'
    script, [problem] = reword(f"{lines}\n[voices.gran]\npitch = 0.9")
    spoken = [("Look!", "narrator"), ("Hello @home now.", "gran")]
    assert list(script.fillings("box.hello")) == spoken
    assert "line 3: 'box.bye' has no voice @grann; did you mean @gran?" in problem
