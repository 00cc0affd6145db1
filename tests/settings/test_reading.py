import random
import time
from typing import Annotated

import pytest
from msgspec import Meta, Struct

from companion.settings.reading import MOST_BYTES, find_settings, open_settings
from companion.settings.schema import Audio, Buttons, Lamps, Names, Settings


class Toy(Struct, frozen=True):
    die: Annotated[tuple[int, ...], Meta(min_length=1, description="some faces")] = (1,)


class Decks(Struct, frozen=True):
    hat: Annotated[tuple[str, ...], Meta(description="five names")] = ()

    def __post_init__(self):
        if len(self.hat) not in (0, 5):
            raise ValueError("five or none")


class Extended(Settings, frozen=True):
    toy: Toy = Toy()
    decks: Decks = Decks()


LIT = Lamps(fitted=True)  # as in any file that does not say
CLEAN = """# Réglages
language = "fr"
pace = 1.5
music = false

[names]
red = "Léa"   # the eldest
green = "Zoé"

[toy]
die = [
    1, 2,
    3,
]

[decks]
hat = ["Fleur", "L'étoile", "C", "D", "E"]
"""
EXPECTED = Extended(
    language="fr",
    pace=1.5,
    music=False,
    lamps=LIT,
    names=Names(red="Léa", green="Zoé"),
    toy=Toy((1, 2, 3)),
    decks=Decks(hat=("Fleur", "L'étoile", "C", "D", "E")),
)


def quoted(opening, closing):
    parts = CLEAN.split('"')
    return "".join(f"{opening}{part}{closing}" if n % 2 else part for n, part in enumerate(parts))


AS_PEOPLE_SAVE_IT = {
    **{name: CLEAN.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "mac_roman")},
    **{name: CLEAN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "big-endian with a mark": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "windows lines": CLEAN.replace("\n", "\r\n").encode(),
    "old mac lines": CLEAN.replace("\n", "\r").encode(),
    "curly quotes": quoted("“", "”").encode(),
    "curly quotes from notepad": quoted("“", "”").encode("cp1252"),
    "curly quotes from textedit": quoted("“", "”").encode("mac_roman"),
    "half-curled quotes": quoted('"', "”").encode(),
    "single curly quotes": quoted("‘", "’").encode(),
    "guillemets": quoted("«\xa0", "\xa0»").encode(),
    "decomposed accents": CLEAN.replace("é", "e\u0301").encode(),
    "no-break spaces": CLEAN.replace(" = ", "\xa0=\xa0").encode(),
    "decimal comma": CLEAN.replace("1.5", "1,5").encode(),
    "quoted numbers": CLEAN.replace("1.5", '"1.5"').replace("false", '"false"').encode(),
    "no quotes": CLEAN.replace('"fr"', "fr").replace('"Léa"', "Léa").encode(),
    "other case": CLEAN.replace("language", "Language")
    .replace('"fr"', '"FR"')
    .replace("false", "False")
    .replace("[names]\nred", "[NAMES]\nRed")
    .encode(),
}


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "companion.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        settings, _, problems = open_settings(path, ["en", "fr"], Extended)
        return settings, [problem.message for problem in problems]

    return read


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form):
    settings, notes = read(AS_PEOPLE_SAVE_IT[form])
    assert settings == EXPECTED
    guessed = form.endswith(("cp1252", "mac_roman", "notepad", "textedit"))
    assert ["was read as" in note for note in notes] == [True] * guessed


@pytest.mark.parametrize(
    "line",
    [
        "pace = 0",
        "pace = nan",
        "pace = fast",
        "pace = true",
        "pace = 1" + "0" * 5000,
        "pace =",
        "pace",
        'language = "de"',
        'language = "fr',
        "music = 3",
        "toy.die = []",
        "toy.die = [1, 2",
        "toy.die = " + "[" * 3000,
        "buttons.red = 28",
        'decks.hat = ["only", "two"]',
        f'names.red = "{"a" * 31}"',
        r'names.red = "\u001b[2J"',
        "names = 3",
    ],
    ids=lambda line: line[:30],
)
def test_one_bad_value_is_named_and_costs_only_itself(read, line):
    settings, [problem] = read(f"idle_minutes = 5\n{line}\n[audio]\nvolume = 4\n")
    assert settings == Extended(idle_minutes=5, lamps=LIT, audio=Audio(volume=4))
    assert f"line 2: '{line.split()[0]}'" in problem


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("langauge = 'fr'", "'language', at the top"),
        ("[buton]\nred = 4", "'red', under [buttons]"),
        ("[audio]\nvolum = 4", "'volume', under [audio]"),
        ("[toy]\npace = 1", "'pace', at the top"),
    ],
)
def test_a_misspelt_or_misplaced_key_gets_the_nearest_real_one(read, text, advice):
    assert advice in read(text)[1][0]


@pytest.mark.parametrize("again", ["pace", "Pace"])
def test_a_key_set_twice_keeps_its_first_value_and_both_lines_are_named(read, again):
    settings, [problem] = read(f"pace = 1\n\n{again} = 3")
    assert settings.pace == 1
    assert "'pace' is set twice, on line 1 and line 3" in problem


@pytest.mark.parametrize("heading", ["#[lamps]", "lamps]", "lamps", "(lamps)", "[lamps]]"])
def test_keys_under_a_lost_heading_do_not_reach_the_table_before(read, heading):
    text = f"[buttons]\nred = 4\n{heading}\nred = 22\nblue = 24\n[audio]\nvolume = 4"
    settings, problems = read(text)
    assert (settings.buttons, settings.audio.volume) == (Buttons(red=4), 4)
    assert "line 4" in str(problems)
    assert "heading on line 3" in problems[-1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('names.red = "Ana" green = "Bo"', "second setting"),
        ("names.red = “Ana”, green = “Bo”", "second setting"),
        ("pace = 1 music = false", "second setting"),
        ('names.red = "Ana', "missing a quote"),
        ('names.red = Ana"', "missing a quote"),
        ('decks.hat = ["a, "b", "c", "d", "e", "f"]', "missing a quote"),
        ('decks.hat = [\n"a"\n"b",\n]', "missing a comma"),
        ("toy.die = [1,\n2,", "missing a square bracket"),
        ("pace =", "has no value"),
        ("pace: 3", "no = sign"),
        ('pace = "3 minutes"', "must be seconds"),
        ('limits.minutes = "1:30"', "must be minutes"),
        ("limits.minutes = 1,000", "must be minutes"),
        ("limits.games = 2,5", "must be a whole number"),
        ('buttons.red = "pin 4"', "must be a BCM pin"),
    ],
)
def test_a_slip_is_named_with_its_cause(read, line, cause):
    settings, [problem] = read(f"{line}\nidle_minutes = 5")
    assert settings == Extended(idle_minutes=5, lamps=LIT)
    assert "line 1" in problem
    assert cause in problem


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ('language = "Français"', 'language = "fr"'),
        ("language = French", 'language = "fr"'),
        ("music = no", "music = false"),
        ('music = "Off"', "music = false"),
        ('pace = "4s"', "pace = 4"),
        ("pace = 1,5 secondes", "pace = 1.5"),
        ("idle_minutes = 10 min", "idle_minutes = 10"),
        ("limits.minutes = 045", "limits.minutes = 45"),
        ("limits.minutes = 1 h 30", "limits.minutes = 90"),
        ("limits.games = 2 parties", "limits.games = 2"),
        ("audio.volume = 05", "audio.volume = 5"),
        ("idle_minutes = never", "idle_minutes = 0"),
        ("pace = ,5", "pace = 0.5"),
        ('buttons.red = "GPIO 4"', "buttons.red = 4"),
        ("buttons.wired_to = 3V3", 'buttons.wired_to = "3v3"'),
        ("names.red = No", 'names.red = "No"'),
        ('names.red = "Al "Ace" Li"', "names.red = 'Al \"Ace\" Li'"),
    ],
)
def test_a_value_as_a_parent_writes_it_is_understood(read, written, meant):
    assert read(written) == (read(meant)[0], [])


@pytest.mark.parametrize("name", ["Óscar", "Léa", "Íñigo", "Åsa", "Jürgen"])
def test_a_windows_file_keeps_its_accents_and_the_guess_is_only_noted(tmp_path, name):
    path = tmp_path / "companion.toml"
    path.write_bytes(f'[names]\r\nblue = "{name}"\r\n'.encode("cp1252"))
    settings, _, [note] = open_settings(path, ["en"], Settings)
    assert (settings.names.blue, note.spoken) == (name, ())
    assert "Windows Western" in note.message


def test_a_page_of_prose_is_cheap_and_not_listed_in_full(read):
    began = time.process_time()
    _, problems = read("".join(f"Once upon a time, chapter {n} = dull.\n" for n in range(1500)))
    assert time.process_time() - began < 1
    assert len(problems) == 11


@pytest.mark.parametrize(
    ("names", "used", "mentioned"),
    [
        ([], "companion.toml", 0),
        (["companion.toml", "._companion.toml", "other.toml"], "companion.toml", 0),
        (["companion.toml.txt"], "companion.toml.txt", 1),
        (["Companion.txt"], "Companion.txt", 1),
        (["companion.toml", "companion.toml.txt"], "companion.toml", 1),
        (["companion.txt", "companion.toml.txt"], "companion.toml", 1),
    ],
)
def test_a_misnamed_file_is_used_only_when_it_is_alone(tmp_path, names, used, mentioned):
    for name in names:
        (tmp_path / name).touch()
    path, problems = find_settings(tmp_path / "companion.toml")
    assert (path.name, len(problems)) == (used, mentioned)


@pytest.mark.parametrize(
    ("content", "cause"),
    [("pace = 1\n" + "#" * MOST_BYTES, "limit of 64 KiB"), (r"{\rtf1 pace = 1}", "rich text")],
    ids=["too large", "rich text"],
)
def test_a_whole_file_is_refused_with_the_cause(read, content, cause):
    settings, [problem] = read(content)
    assert settings == Extended()
    assert cause in problem


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("buttons.red = 6", "buttons.red: pin 6 is used twice, also by buttons.yellow"),
        ("lamps.red = 9", "lamps.red: pin 9 is used twice, also by buttons.white"),
        ("buttons.red = 2", "pin 2 belongs to I2C"),
        ("lamps.red = 3", "pin 3 belongs to I2C"),
        ("buttons.menu = 19", "pin 19 belongs to I2S"),
    ],
)
def test_a_pin_that_cannot_be_had_goes_back_to_its_default(read, text, cause):
    settings, [problem] = read(text)
    assert settings == Extended(lamps=LIT)
    assert cause in problem


def test_two_buttons_may_swap_pins(read):
    settings, problems = read("[buttons]\nred = 6\nyellow = 5")
    assert (settings.buttons.red, settings.buttons.yellow, problems) == (6, 5, [])


def test_a_button_takes_a_pin_from_a_lamp(read):
    settings, [problem] = read("buttons.red = 17")
    assert (settings.buttons.red, settings.lamps.blue) == (17, "none")
    assert "leaving that lamp out" in problem
    assert read('buttons.red = 17\nlamps.blue = "None"')[1] == []


def test_the_wake_pin_is_allowed_with_a_warning(read):
    settings, [warning] = read("buttons.menu = 3")
    assert settings.buttons.menu == 3
    assert "wakes a halted Pi" in warning


@pytest.mark.parametrize(
    ("text", "fitted"),
    [
        ("", False),
        (" \r\n# nothing yet\n[lamps]\n", False),
        ("\ufeff", False),
        (b"\xff" * 512, False),
        ("pace = 2", True),
        ("[lamps]\nred = 4", True),
        ("[lamps]\nfitted = true", True),
        ("[lamps]\nfitted = false", False),
        ("[lamps]\nfitted = flase", False),
        ("[lamps]\nfited = false", False),
    ],
)
def test_a_file_from_before_lamps_fitted_still_drives_its_lamps(read, text, fitted):
    assert read(text)[0].lamps.fitted is fitted


def test_a_lamp_that_is_not_fitted_leaves_its_pin_to_a_button(read):
    assert read("buttons.red = 17\nlamps.fitted = false")[1] == []


def test_valid_utf_8_is_always_read_as_utf_8(read):
    chance = random.Random(1)
    odd = [*"⭐🦄™°²€£ßÿÑő明éÉ½×¡♥µ", "❤️", "Tom", "Léa", "Åsa", "Аня", "राम"]
    for _ in range(300):
        name = "".join(chance.choices(odd, k=chance.randint(1, 3)))
        text = chance.choice(["", "\ufeff", "# coding: cp1252\n"]) + f'names.red = "{name}"'
        settings, problems = read(text)
        assert (settings.names.red, problems) == (name, [])


@pytest.mark.parametrize("pasted", ["\u200eLéa", "\u202aLéa\u202c", "Lé\xada"])
def test_a_pasted_name_loses_its_invisible_marks(read, pasted):
    assert read(f'names.red = "{pasted}"') == read('names.red = "Léa"')


@pytest.mark.parametrize("size", [1, 7, 2559, 4096])
def test_a_file_of_zeros_is_reported_and_drives_no_lamp(read, size):
    settings, [problem] = read(bytes(size))
    assert settings == Extended()
    assert "damaged: zero bytes" in problem


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16", "utf-16-be"])
def test_only_whole_lines_before_zeros_are_used(read, encoding):
    settings, [problem, *_] = read(
        'names.red = "Léa"\nbuttons.red = 2'.encode(encoding) + bytes(99)
    )
    assert settings == Extended(names=Names(red="Léa"))
    assert "line 2: from here on it is damaged" in problem


def test_a_file_that_is_not_text_is_refused(read):
    settings, [problem] = read(b"PK\x03\x04" + random.Random(1).randbytes(2000))
    assert settings == Extended()
    assert "not plain text" in problem
