import tomllib

import msgspec
import pytest

from companion import paths
from companion.settings.reading import MOST_BYTES, read_settings
from companion.settings.schema import Audio, Cards, Lamps, Mimose, Names, Settings

LIT = Lamps(fitted=True)  # as in any file that does not say
CLEAN = """# Réglages
language = "fr"
pace = 1.5
music = false

[names]
red = "Léa"   # the eldest
green = "Zoé"

[mimose]
die = [
    1, 2,
    3,
]

[cards]
hat = ["Fleur", "L'étoile", "C", "D", "E"]
"""
EXPECTED = Settings(
    language="fr",
    pace=1.5,
    music=False,
    lamps=LIT,
    names=Names(red="Léa", green="Zoé"),
    mimose=Mimose((1, 2, 3)),
    cards=Cards(hat=("Fleur", "L'étoile", "C", "D", "E")),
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
        settings, problems = read_settings(path, ["en", "fr"])
        return settings, [problem.message for problem in problems]

    return read


def test_the_shipped_file_lists_every_default(read):
    text = (paths.SHIPPED_LINES.parent / "companion.toml").read_text(encoding="utf-8")
    assert read(text) == (Settings(), [])
    assert tomllib.loads(text) == msgspec.json.decode(msgspec.json.encode(Settings()))


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_reads_like_a_clean_one(read, form):
    assert read(AS_PEOPLE_SAVE_IT[form]) == (EXPECTED, [])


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
        "mimose.die = []",
        "mimose.die = [1, 2",
        "mimose.die = " + "[" * 3000,
        "buttons.red = 28",
        'cards.hat = ["only", "two"]',
        f'names.red = "{"a" * 31}"',
        r'names.red = "\u001b[2J"',
        "names = 3",
    ],
    ids=lambda line: line[:30],
)
def test_one_bad_value_is_named_and_costs_only_itself(read, line):
    settings, [problem] = read(f"idle_minutes = 5\n{line}\n[audio]\nvolume = 4\n")
    assert settings == Settings(idle_minutes=5, lamps=LIT, audio=Audio(volume=4))
    assert f"line 2: '{line.split()[0]}'" in problem


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("langauge = 'fr'", "'language', at the top"),
        ("[buton]\nred = 4", "'red', under [buttons]"),
        ("[audio]\nvolum = 4", "'volume', under [audio]"),
        ("[mimose]\npace = 1", "'pace', at the top"),
    ],
)
def test_a_misspelt_or_misplaced_key_gets_the_nearest_real_one(read, text, advice):
    assert advice in read(text)[1][0]


def test_a_key_set_twice_is_named_and_the_later_value_used(read):
    settings, [problem] = read("pace = 1\npace = 3")
    assert settings.pace == 3
    assert "line 2: 'pace' is set twice" in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [("pace = 1\n" + "#" * MOST_BYTES, "limit of 64 KiB"), (r"{\rtf1 pace = 1}", "rich text")],
    ids=["too large", "rich text"],
)
def test_a_whole_file_is_refused_with_the_cause(read, content, cause):
    settings, [problem] = read(content)
    assert settings == Settings()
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
    assert settings == Settings(lamps=LIT)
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
        ("", True),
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
