import pytest

from companion.table.buttons import RED, WHITE
from companion.table.events import Card
from companion.voice.library import MOST_BYTES, Library
from tests.family import MIA, MIMOSE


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


def test_a_name_comes_before_the_colour_and_stays_text(play):
    family = play(MIMOSE + "red,green", settings="names.red = '{player} | $(x) <b>'")
    assert "{player} | $(x) <b>. Red is the thief." in family.heard()


def test_a_name_is_left_out_until_it_is_ready_and_never_waited_for(play):
    family = play(MIMOSE + "red,green", settings="names.red = 'Léa'", synthesiser=Hung())
    family.advance(1)
    assert "Red is the thief" in family.heard()
    assert "Léa" not in str(family.events)
    assert family.now == 1


def test_with_a_hung_synthesiser_the_shipped_clips_take_over(play):
    settings = 'voice = "pyttsx3"\ncards.hat = ["A", "B", "C", "D", "E"]'
    family = play(MIA + "red --mode by-ear", settings=settings, synthesiser=Hung())
    assert family.ask.id == "mia.ready"
    assert family.now < 1, "the buttons do not wait for the voice"
    said = family.go_to("mia.answer").heard()
    assert all(f"The {card.face} card." in said for card in family.seen(Card))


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
