import shutil
import tomllib
from unittest import mock

import pytest

from companion import paths
from companion.table.line import Name
from companion.voice.clips import open_clip
from companion.voice.family_voices import FamilyVoices
from companion.voice.library import Library
from companion.voice.narrator import Narrator
from companion.voice.pronunciation import listed_names, name_file, shipped_name
from tests.family import MIMOSE
from tests.voice.test_recordings import record, spoken

LANGUAGES = ("en", "fr")
SOUNDS = {
    "en": set("AIOTWYbdfhijklmnpstuvwzæðŋɑɔəɛɜɡɪɹʃʊʌʒʤʧˈˌθᵊᵻ"),
    "fr": set("abdefijklmnopstuvwyzøœɑɔəɛɡɥɲʁʃʒʤʧ\N{COMBINING TILDE}"),
}


def files_of(language):
    groups = listed_names(language).values()
    return [name_file(language, spelling) for group in groups for spelling in group]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_listed_name_has_a_clip_and_every_clip_a_name(language):
    """After a change to config/names, run `make voice`."""
    files = files_of(language)
    clips = {file.stem: open_clip(file) for file in files}
    assert [name for name, clip in clips.items() if not (clip and 0.2 < clip.seconds < 1.6)] == []
    assert set((paths.SHIPPED_NAMES / language).iterdir()) == set(files)


def test_the_names_fit_in_5_megabytes():
    assert sum(path.stat().st_size for path in paths.SHIPPED_NAMES.rglob("*.ogg")) < 5e6


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_spelling_has_one_sound_and_it_is_of_its_language(language):
    files = files_of(language)
    assert len(set(files)) == len(files) >= 500
    assert [each for each in listed_names(language) if set(each) - SOUNDS[language]] == []


@pytest.mark.parametrize(
    ("name", "sound"), [("Noah", "noa"), ("Ethan", "etan"), ("Liam", "ljam"), ("Jade", "ʒad")]
)
def test_french_names_have_french_sounds(name, sound):
    assert name in listed_names("fr")[sound]


@pytest.fixture
def zoe(tmp_path, monkeypatch):
    """The only shipped name."""
    monkeypatch.setattr(paths, "SHIPPED_NAMES", tmp_path / "shipped")
    monkeypatch.setattr(paths, "NAME_LISTS", tmp_path / "never read")
    (tmp_path / "shipped" / "en").mkdir(parents=True)
    clip = tmp_path / "shipped" / "en" / "zoe.ogg"
    return shutil.copy(min((paths.SHIPPED_CLIPS / "en").iterdir()), clip)


def game_with(play, name):
    """The clips that were played, and what the robot was asked to say."""
    robot = mock.Mock(responsive=False, **{"clip.return_value": None})
    family = play(MIMOSE + "red,green", settings=f"names.red = '{name}'", synthesiser=robot)
    clips = spoken(family)
    family.heard()
    return clips, {call.args[0] for call in robot.clip.call_args_list}


@pytest.mark.parametrize("name", ["Zoe", "ZOÉ", "zoë", "Zoe\u0301", "Zoé ❤️"])
def test_a_shipped_name_needs_no_robot_whatever_its_case_or_accents(play, zoe, name):
    clips, robot = game_with(play, name)
    assert zoe in clips
    assert not robot


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_name_in_two_parts_never_gets_the_clip_of_another(language):
    names = [name for group in listed_names(language).values() for name in group]
    assert all(shipped_name(language, name.replace("-", " ")) for name in names)
    split = [f"{name[:-1]} {name[-1].upper()}." for name in names[::5]]
    split += ["Leo N.", "Leo-N", "Leo.N", "Ann A", "Li Am", "Oli Via", "M.I.A."]
    assert [name for name in split if shipped_name(language, name)] == []


def test_the_robot_says_any_other_name(play, zoe):
    clips, robot = game_with(play, "Zoe Ann")
    assert zoe not in clips
    assert robot == {"Zoe Ann."}


def test_pronounce_wins_over_the_shipped_clip(play, zoe, tmp_path):
    (tmp_path / "lines").mkdir()
    (tmp_path / "lines" / "en.toml").write_text('[pronounce]\nZoe = "Zo"')
    clips, robot = game_with(play, "Zoe")
    assert zoe not in clips
    assert robot == {"Zo."}


def test_a_spelling_from_the_page_wins_over_the_shipped_clip(zoe, tmp_path):
    robot = mock.Mock()
    Narrator(
        Library(tmp_path),
        robot,
        FamilyVoices({}, tmp_path, []),
        language="en",
        seed=0,
        players={},
        names=[Name("Zoe", "Zoë")],
    )
    assert robot.clip.call_args.args[0] == "Zoë."


def test_a_recording_wins_over_the_shipped_clip(play, zoe, tmp_path):
    (tmp_path / "recordings").mkdir()
    record(tmp_path / "recordings" / "Zoe.wav")
    clips, _ = game_with(play, "Zoe")
    assert zoe not in clips
    assert any(clip.parent == tmp_path / "cache" for clip in clips)


@pytest.mark.parametrize("name", ["../../x", "/etc/x", "a\0b", "..", "", "x" * 5000, "․․／x"])
def test_a_name_stays_text_in_the_path(zoe, name):
    assert name_file("en", name).parent == zoe.parent
    assert shipped_name("en", name) is None


def test_only_a_new_sound_is_rendered_and_only_once(tmp_path, monkeypatch):
    pytest.importorskip("onnxruntime", reason="it needs the studio extra")
    import numpy as np

    from companion.studio.first_names import record_names

    monkeypatch.setattr(paths, "SHIPPED_NAMES", tmp_path)
    monkeypatch.setattr(paths, "NAME_LISTS", tmp_path)
    voice = Library(tmp_path).shipped("fr").voice
    model = mock.Mock()
    model.say_phonemes.return_value = np.sin(np.arange(12_000, dtype=np.float32) / 9)

    def rendered(rows, takes=""):
        (tmp_path / "fr.txt").write_text(rows, encoding="utf-8")
        (tmp_path / "takes.toml").write_text(takes, encoding="utf-8")
        model.reset_mock()
        record_names("fr", voice, lambda: model)
        clips = {file.stem: file.read_bytes() for file in (tmp_path / "fr").iterdir()}
        return model.say_phonemes.call_count, clips

    count, first = rendered("Sofia Sophia = sofjˈa\nNoé = noˈe\nTom = tˈɔm")
    assert count == 3
    assert first["sofia"] == first["sophia"]
    count, second = rendered("Sofya Sofia = sofjˈa\nNoé = nɔˈe")
    assert count == 1
    assert second.keys() == {"sofya", "sofia", "noe"}
    assert second["sofya"] == second["sofia"] == first["sofia"]
    assert second["noe"] != first["noe"]
    take = 'fr."nɔˈe" = { say = "nɔˈe! ty ʒu.", speed = 0.8, style = 40, cut = [100, 400] }'
    count, third = rendered("Sofia = sofjˈa\nNoé = nɔˈe", take)
    (say, paced), options = model.say_phonemes.call_args
    assert (count, say, paced.speed, options) == (1, "nɔˈe! ty ʒu.", 0.8, {"style": 40})
    assert open_clip(name_file("fr", "Noé")).seconds == pytest.approx(0.3, abs=0.02)
    assert third["sofia"] == first["sofia"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_clip_is_the_take_that_is_chosen_for_it(language, tmp_path, monkeypatch):
    """After a change to config/names, run `make voice`."""
    pytest.importorskip("onnxruntime", reason="it needs the studio extra")
    from companion.studio.first_names import record_names

    shutil.copytree(paths.SHIPPED_NAMES / language, tmp_path / language)
    monkeypatch.setattr(paths, "SHIPPED_NAMES", tmp_path)
    voice = Library(tmp_path).shipped(language).voice
    report = record_names(language, voice, lambda: pytest.fail("a clip is out of date"))
    assert report == f"0 rendered, {len(listed_names(language))} kept, 0 removed"


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_take_says_its_name_as_listed_and_is_cut_out_of_any_other_words(language):
    takes = tomllib.loads((paths.NAME_LISTS / "takes.toml").read_text(encoding="utf-8"))[language]
    assert takes.keys() <= listed_names(language).keys()
    for phonemes, take in takes.items():
        words = [word.strip(",.!").replace("ˈ", "") for word in take["say"].split()]
        assert phonemes.replace("ˈ", "") in words
        assert len(words) == 1 or take["cut"]
