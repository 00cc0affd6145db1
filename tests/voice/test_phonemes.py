"""What real espeak-ng gives the voice. A recogniser cannot tell a word read with an accent."""

import re

import pytest

from companion import paths
from companion.studio.phonemes import other_languages, phonemes
from tests.voice.shipped_phonemes import LANGUAGES, main, shipped_script


@pytest.mark.parametrize("language", LANGUAGES)
def test_espeak_stays_in_the_language_in_every_shipped_sentence(language):
    script = shipped_script(language)
    foreign = [
        sentence.text
        for sentence in script.sentences()
        if other_languages(script.respell(sentence.text), script.voice_of(sentence).phonemes)
    ]
    assert not foreign, "respell the word under [pronounce]"


def test_a_word_of_another_language_is_noticed():
    assert other_languages("Madame Chantilly se cache.", "fr-fr") == ["en"]
    assert other_languages("Hello, 민준!", "en-us") == ["ko"]
    assert other_languages("Le voleur (encore) se cache.", "fr-fr") == []


@pytest.mark.parametrize(
    ("words", "sounds"),
    [
        ("Chantilly", "ʃɑ̃tiji"),
        ("à dos", "a do "),
        ("Mimose", "mimoz"),
        ("en plus", "ɑ̃ plys"),
        (r"de plus\.", "də plys"),
        ("chose", "ʃoz"),
        ("lunettes étaient", "lynɛt etɛ"),
        ("détectives ont", "detɛktiv ɔ̃"),
        ("un et", "œ̃ e "),
        ("deux et", "dø e "),
        ("trois et", "tʁwa e "),
        ("le un en", "lə œ̃ ɑ̃ "),
        ("justement", "ʒystømɑ̃"),
        # What the respellings must leave alone.
        ("plus de", "ply də"),
        ("deux enfants", "døz ɑ̃fɑ̃"),
    ],
)
def test_french_words_have_their_sound_in_every_sentence(words, sounds):
    script = shipped_script("fr")
    texts = [each.text for each in script.sentences() if re.search(rf"(?i)\b{words}", each.text)]
    assert texts, "no sentence has these words any more"
    for text in texts:
        assert sounds in re.sub("[ˈˌː-]", "", phonemes(script.respell(text), "fr-fr")), text


def test_the_listing_of_new_sentences_has_only_those_without_a_clip(tmp_path, monkeypatch, capsys):
    script = shipped_script("fr")
    new = next(each for each in script.sentences() if "Chantilly" in each.text)
    (tmp_path / "fr").mkdir()
    for name in set(map(script.clip_name, script.sentences())) - {script.clip_name(new)}:
        (tmp_path / "fr" / name).touch()
    monkeypatch.setattr(paths, "SHIPPED_CLIPS", tmp_path)
    main(["--language", "fr", "--new"])
    text, sounds = capsys.readouterr().out.splitlines()
    assert text == new.text
    assert "ʃɑ̃tijˈi" in sounds
