import pytest

from companion.table.line import Name
from companion.voice.library import Library
from companion.voice.pronunciation import Pronunciation
from tests.family import MIMOSE


class Listener:
    responsive = False

    def __init__(self):
        self.given = set()

    def clip(self, text, *_, **__):
        self.given.add(text)


@pytest.fixture
def pronunciation(tmp_path):
    def pronunciation(pronounce=""):
        (tmp_path / "lines").mkdir()
        (tmp_path / "lines" / "en.toml").write_text(f"[pronounce]\n{pronounce}", encoding="utf-8")
        return Pronunciation(Library(tmp_path), "en")

    return pronunciation


@pytest.mark.parametrize("name", ["Mei ❤️", "⭐Mei⭐", "Mei 👩🏽‍🚀", "*Mei*", "Mei <3", "Mei™ :-D"])
def test_the_voice_is_given_a_name_without_its_symbols(play, name):
    voice = Listener()
    play(MIMOSE + "red,green", settings=f'names.red = "{name}"', synthesiser=voice)
    assert voice.given == {"Mei."}


@pytest.mark.parametrize("name", ["Marie-Claire", "D’Arcy", "Tom & Jo", "Tom 2", "सीता", "J. R"])
def test_what_belongs_to_a_name_is_kept(pronunciation, name):
    assert pronunciation().sentence(Name(name)).text == f"{name}."


@pytest.mark.parametrize("name", ["🦄", "❤️", "***", "?", "1️⃣"])
def test_a_name_of_symbols_alone_is_not_spoken(pronunciation, name):
    assert pronunciation().is_spelled_out(Name(name))


@pytest.mark.parametrize(
    "name", ["सीता", "ராம்", "น้ำใส", "مُحَمَّدٌ", "İpek", "明美", "Ọlá̀", "Νίκος", "J.R.", "Mei ❤️", "🦄"]
)
def test_pronounce_works_for_every_script(play, pronunciation, name):
    pronunciation(f'"{name}" = "Sam"')
    voice = Listener()
    play(MIMOSE + "red,green", settings=f'names.red = "{name}"', synthesiser=voice)
    assert voice.given in ({"Sam."}, {"Sam"})


def test_pronounce_leaves_part_of_a_word_alone(pronunciation):
    respell = pronunciation('"राम" = "Raam"\n"ता" = "Ta"\nAl = "Hal"').script.respell
    assert respell("राम, रामू, सीता, Alice, Al.") == "Raam, रामू, सीता, Alice, Hal."
