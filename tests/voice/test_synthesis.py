"""Real pyttsx3 with real espeak-ng."""

import array
import contextlib
import wave

import pytest

from companion.voice import synthesis
from companion.voice.synthesis import Pyttsx3
from tests.waiting import eventually


@pytest.fixture
def voice(tmp_path):
    with contextlib.closing(Pyttsx3(tmp_path / "speech")) as voice:
        yield voice


def spoken(voice, text, language="en-us"):
    return eventually(lambda: voice.clip(text, language, urgent=True))


def test_many_phrases_in_two_languages_are_each_whole_and_levelled(voice):
    clips = [spoken(voice, "Hello there. " * n, ("en-us", "fr")[n % 2]) for n in range(1, 7)]
    for shorter, longer in zip(clips, clips[2:], strict=False):  # of the same language
        assert longer.seconds > shorter.seconds + 0.8
    for count, clip in enumerate(clips, start=1):
        assert clip.seconds > 0.4 * count
        with wave.open(str(clip.path)) as file:
            samples = array.array("h", file.readframes(file.getnframes()))
        assert max(map(abs, samples)) == pytest.approx(16383, abs=2)


def test_the_cache_outlives_the_process_and_a_cut_file_is_made_again(voice, tmp_path):
    clip = spoken(voice, "Zoé")
    with contextlib.closing(Pyttsx3(tmp_path / "speech")) as later:
        assert later.clip("Zoé", "en-us", urgent=True) == clip
    clip.path.write_bytes(clip.path.read_bytes()[:1000])
    assert spoken(voice, "Zoé").path.stat().st_size > 1000


def test_a_name_is_never_a_command_or_a_path(voice, tmp_path):
    clip = spoken(voice, f"../$(touch {tmp_path}/owned) [[h@l'oU]]")
    assert clip.path.parent == tmp_path / "speech"
    assert not (tmp_path / "owned").exists()


def test_names_are_spoken_even_where_the_cache_cannot_be_written(voice, tmp_path):
    (tmp_path / "speech").write_text("a file in the way")
    assert spoken(voice, "Sam").seconds > 0.1


def test_the_cache_is_kept_within_its_limit(voice, tmp_path, monkeypatch):
    monkeypatch.setattr(synthesis, "CACHE_BYTES", 2500)
    (tmp_path / "speech").mkdir()
    for number in range(5):
        (tmp_path / "speech" / f"old-{number}").write_bytes(bytes(1000))
    spoken(voice, "Sam")
    assert len(list(tmp_path.glob("speech/old-*"))) == 2


def test_a_voice_that_is_not_there_is_a_failure(voice):
    voice.clip("Hello", "klingon", urgent=True)
    assert "klingon" in eventually(lambda: voice.failure)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("import time; time.sleep(999)", "does not answer"),
        ("import os; os._exit(11)", "it stopped"),
        ("raise ImportError('no espeak')", "no espeak"),
    ],
)
def test_a_broken_synthesiser_is_given_up_on(voice, tmp_path, monkeypatch, caplog, fault, cause):
    (tmp_path / "pyttsx3.py").write_text(fault)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    if "sleep" in fault:
        monkeypatch.setattr(synthesis, "TIMEOUT", 0.3)
    assert voice.clip("Hello", "en-us", urgent=True) is None
    eventually(lambda: voice.failure and not voice.responsive)
    assert cause in caplog.text
