"""The family's own recordings, through the real decoder."""

import io
import itertools
import os
import shutil
import subprocess
import sys
import threading
from unittest import mock

import numpy as np
import pytest
import soundfile

from companion import paths
from companion.atomic_write import unfinished
from companion.cli import main
from companion.family import Household, decoded_recordings, open_recordings
from companion.games.mia_london.events import Card
from companion.store import Store
from companion.table.buttons import COLOURS
from companion.table.events import Say
from companion.table.line import Name
from companion.table.ports import CLIP_GAP
from companion.voice import family_voices
from companion.voice.library import Library
from companion.voice.preparing import Unusable
from companion.voice.pronunciation import Pronunciation
from companion.voice.script import Sentence
from tests.family import MIA, MIMOSE
from tests.listening import says
from tests.real_box import RATE, RealBox

LEA = 'names.red = "Léa"\n'
HER_NAME = Name("Léa", child="red").key


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "recordings").mkdir()
    (tmp_path / "companion.toml").write_text(LEA, encoding="utf-8")
    return tmp_path / "recordings"


def record(path, seconds=1.0, *, rate=16_000, channels=1, peak=0.3, silence=0.5, **form):
    """A tone for a voice, in a room that hisses, after the click of the recorder's button."""
    voice = peak * np.sin(2 * np.pi * 440 * np.arange(round(seconds * rate)) / rate)
    sound = np.pad(voice, round(silence * rate))
    sound += np.random.default_rng(0).normal(0, peak / 60, len(sound))
    sound[100:110] = peak
    form.setdefault("format", path.suffix[1:].upper())
    soundfile.write(path, np.tile(np.clip(sound, -1, 1)[:, None], channels), rate, **form)
    return path


def opened(folder):
    home = Household(folder.parent / "companion.toml", Store(None))
    family = open_recordings(home, folder.parent / "cache")
    family.finish()
    return family, [str(problem) for problem in home.problems]


def spoken(family):
    """Every clip that reaches the speaker from now on."""
    clips, speak = [], family.room.speak
    family.room.speak = lambda speech: (clips.extend(speech.clips), speak(speech))
    return clips


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("Léa.wav", {"rate": 8000, "peak": 0.01}),
        ("LÉA.WAV", {"rate": 96_000, "channels": 2, "subtype": "PCM_24", "format": "WAVEX"}),
        ("red.wav", {"rate": 44_100, "subtype": "FLOAT", "peak": 3}),
        ("Le\u0301a.mp3", {"rate": 44_100, "channels": 2}),
        ("Léa.ogg.ogg", {"rate": 22_050}),
        ("Léa.opus", {"rate": 48_000, "format": "OGG", "subtype": "OPUS"}),
        ("lea.flac", {"rate": 48_000, "channels": 2}),
        ("Léa.wav", {"format": "MP3", "rate": 44_100}),
    ],
)
def test_a_recording_is_trimmed_and_levelled_whatever_its_form(folder, name, form):
    record(folder / name, **form)
    (folder / f"._{name}").write_bytes(b"a Mac leaves these")
    family, problems = opened(folder)
    assert problems == []
    sound, rate = soundfile.read(family.clip("en", HER_NAME).path)
    assert len(sound) / rate == pytest.approx(1.16, abs=0.06)
    assert np.sqrt(np.mean(sound**2)) == pytest.approx(0.095, abs=0.01)
    assert np.argmax(np.abs(np.fft.rfft(sound))) * rate / len(sound) == pytest.approx(440, abs=2)


def test_a_wav_from_a_pipe_has_no_length_in_its_header_and_plays(folder):
    (folder / "Léa.wav").write_bytes(subprocess.check_output(["espeak-ng", "--stdout", "Lea"]))
    family, problems = opened(folder)
    assert problems == []
    assert 0.3 < family.clip("en", HER_NAME).seconds < 0.8


def test_an_mp3_that_states_no_length_is_not_judged_by_a_guess(folder):
    path = record(folder / "box.hello.mp3", 6, rate=44_100, bitrate_mode="VARIABLE")
    path.write_bytes(path.read_bytes().replace(b"Xing", bytes(4), 1))
    family, problems = opened(folder)
    assert (problems, round(family.clip("en", "box.hello").seconds)) == ([], 6)


def found(folder, names, files):
    """The words that each file stands for, and the problems."""
    for file in files:
        (folder / file).touch()
    config = folder.parent / "companion.toml"
    rows = (f'names.{colour} = "{name}"\n' for colour, name in zip(COLOURS, names, strict=False))
    config.write_text("".join(rows))
    home = Household(config, Store(None))
    with mock.patch("companion.family.voices.FamilyVoices") as voices:
        open_recordings(home, folder.parent / "cache")
    recordings, words = voices.call_args.args[0], {n.key: n.text.casefold() for n in home.names}
    meant = {words[key]: each[0].path.name for (_, key), each in recordings.items()}
    return meant, [str(problem) for problem in home.problems]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("D’Arcy", "D'Arcy.wav"),
        ("J.J.", "J.J.wav"),
        ("Søren", "soren.wav"),
        ("Søren", "Soeren.m4a"),
        ("Lætitia", "laetitia.wav"),
        ("Łukasz", "lukasz.3gp"),
        ("Işıl", "ISIL.MOV"),
        ("Jürgen", "juergen.aac"),
        ("Marie-Claire", "Marie Claire.wav"),
        ("Marie Claire", "marie_claire.m4a.m4a"),
        ("Marie-Claire", "marieclaire.wav"),
        ("Leo N.", "leo-n.wav"),
        ("Mei ❤️", "Mei.wav.mp3"),
        ("Léa", "L?a.wav"),
        ("Léa", "Le?a.wav"),
        ("Léa", os.fsdecode(b"L\xe9a.wav")),
        ("Léa", "Léa (1).webm"),
        ("Léa", "Léa"),
        ("Léa", "Red .m4a"),
        ("李明", "??.wav"),
    ],
)
def test_a_file_is_matched_to_a_name_as_a_parent_would_expect(folder, name, file):
    litter = ["Icon\r", "Icon?", "Thumbs.db", "desktop.ini", ".DS_Store"]
    assert found(folder, [name, "Tom"], [file, *litter]) == ({name.casefold(): file}, [])


def test_names_that_are_alike_keep_their_own_files(folder):
    meant, _ = found(folder, ["René", "Rene", "Léa", "Lia"], ["red.wav", "rene.wav", "L?a.wav"])
    assert meant == {"rené": "red.wav", "rene": "rene.wav", "léa": "L?a.wav"}


def test_names_with_the_same_letters_keep_their_own_files(folder):
    meant, _ = found(folder, ["Leon", "Leo N.", "Eliott", "Eli Ott"], ["Leo N.wav", "eli_ott.wav"])
    assert meant == {"leo n.": "Leo N.wav", "eli ott": "eli_ott.wav"}


@pytest.mark.parametrize(
    ("names", "file", "cause"),
    [
        (["Léa", "Lía"], "L?a.wav", "more than one name"),
        (["Mia"], "mia.nxt.wav", "matches no name"),
        (["李明"], "张三.wav", "matches no name"),
        (["Leo N."], "leon.wav", "matches no name"),
        (["Leon"], "Leo N..wav", "matches no name"),
        (["Leo"], "Leo.C.wav", "matches no name"),
        (["Al"], "A.L.wav", "matches no name"),
        (["⭐"], "-.wav", "matches no name"),
    ],
)
def test_a_file_is_never_given_to_the_wrong_child(folder, names, file, cause):
    meant, [problem] = found(folder, names, [file])
    assert not meant
    assert cause in problem


def test_a_recording_of_a_retired_line_is_kept_and_is_no_fault(play, folder, capsys):
    old = record(folder / "mia.twins_find.wav")
    assert not play(settings="").heard().has("notice.recording")
    main(["doctor", "--config", str(folder.with_name("companion.toml")), "--panel", "usb"])
    assert f"{old} is for a line of an earlier release" in capsys.readouterr().out
    record(folder / "voice.wav")
    assert play(settings="").heard().has("notice.recording")


def test_of_several_files_for_a_name_the_newest_that_plays_is_used(folder):
    os.utime(record(folder / "Léa.flac", 1), (0, 0))
    record(folder / "Léa.wav", 2)
    (folder / "Léa.aup3").write_text("an editor's project")
    family, [project, older] = opened(folder)
    assert round(family.clip("en", HER_NAME).seconds) == 2
    assert "Léa.aup3 is damaged, or is not a recording" in project
    assert "Léa.flac is for the same words" in older


@pytest.mark.parametrize("command", ["simulate", "simulate --state state", "doctor"])
def test_a_second_start_decodes_nothing_and_says_the_same(folder, monkeypatch, capsys, command):
    record(folder / "Léa.wav"), record(folder / "box.hello.wav", peak=0)
    monkeypatch.chdir(folder.parent)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
    prepare = mock.Mock(wraps=family_voices.prepare)
    monkeypatch.setattr(family_voices, "prepare", prepare)
    for _ in range(2):
        main([*command.split(), "--config", "companion.toml"])
        assert prepare.call_count == 2
        expected = "is silent" if command == "doctor" else "cannot use one of your recordings"
        assert expected in capsys.readouterr().out


def test_a_file_that_release_4_refused_is_judged_again(folder):
    record(folder / "Léa.wav")
    cached = opened(folder)[0].clip("en", HER_NAME).path
    cached.rename(cached.with_suffix(".refused")).write_text("CUT_SHORT")
    family, problems = opened(folder)
    assert (family.count, problems) == (1, [])


def test_with_nowhere_to_cache_them_recordings_still_play(folder, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(record(folder / "Léa.wav")))
    home = Household(folder.parent / "companion.toml", Store(None))
    with decoded_recordings(home, holds_the_saves=False) as family:
        assert (family.count, home.problems) == (1, [])


def test_the_box_itself_never_loads_the_decoder(folder):
    record(folder / "Léa.wav")
    command = [sys.executable, "-X", "importtime", "-m", "companion", "simulate", "--config"]
    done = subprocess.run(
        [*command, folder.parent / "companion.toml"], input="", capture_output=True, text=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "companion.voice.preparing" in imported
    assert "av" not in imported


def test_a_bang_in_a_whisper_cannot_clip_the_mix(folder):
    sound = 0.002 * np.sin(np.arange(32_000) / 5)
    sound[16_000:16_010] = 1
    soundfile.write(folder / "Léa.wav", sound, 16_000)
    levelled, _ = soundfile.read(opened(folder)[0].clip("en", HER_NAME).path)
    assert 0.5 < np.abs(levelled).max() < 0.6


def cut_short(path):
    whole = record(path, 2, rate=44_100).read_bytes()
    path.write_bytes(whole[: len(whole) * 2 // 3])


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("Léa.m4a", lambda path: path.write_bytes(b"\0\0\0 ftypM4A "), "is damaged"),
        ("Léa.mp3", lambda path: path.write_bytes(b"\0\0\0 ftypM4A " * 99), "is not a recording"),
        ("Léa.wav", lambda path: path.touch(), "is damaged"),
        *((f"Léa.{ending}", cut_short, "is damaged") for ending in ("wav", "mp3", "ogg", "flac")),
        ("Léa.wav", lambda path: record(path, peak=0), "is silent"),
        ("Léa.wav", lambda path: record(path, 4), "record the name alone"),
        ("box.hello.flac", lambda path: record(path, 21), "longer than 20 s"),
        ("Léa.wav", lambda path: path.write_bytes(bytes(20_000_001)), "larger than 20 MB"),
        ("Léa.wav", lambda path: path.symlink_to("gone"), "cannot be read"),
        ("L?a.wav", lambda path: path.symlink_to("gone"), "without accents"),
        ("Leo.wav", record, "matches no name"),
        ("green.wav", record, "under [names]"),
        ("mimose.thief_is.wav", record, "a line with slots"),
        ("names", lambda path: path.mkdir(), "move its files up"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_its_mend(folder, name, make, cause):
    make(folder / name)
    family, [problem] = opened(folder)
    assert problem.startswith(f"{folder / name} ")
    assert cause in problem
    assert not family.count


def test_the_box_says_that_a_file_is_bad_and_the_doctor_says_why(folder, play, capsys):
    (folder / "box.hello.wav").write_text("not sound")
    record(folder / "Léa.wav"), record(folder / "red.ogg")
    heard = play(settings=LEA).heard()
    assert says(heard, "notice.recording")
    assert says(heard, "box.hello")
    assert main(["doctor", "--config", str(folder.parent / "companion.toml")]) == 1
    report = capsys.readouterr().out
    assert f"MEND family   {folder / 'box.hello.wav'} is damaged" in report
    assert "-> keep one of them" in report
    assert "1 of the recordings" in report


def test_a_languages_own_recording_wins_and_a_changed_file_is_prepared_again(folder):
    (folder / "fr").mkdir()
    record(folder / "box.hello.wav", 1), record(folder / "fr" / "box.hello.wav", 2)
    family, _ = opened(folder)
    assert [round(family.clip(each, "box.hello").seconds) for each in ("en", "fr")] == [1, 2]
    kept = family.clip("fr", "box.hello").path.stat()
    record(folder / "box.hello.wav", 3)
    family, _ = opened(folder)
    assert round(family.clip("en", "box.hello").seconds) == 3
    assert family.clip("fr", "box.hello").path.stat().st_mtime_ns == kept.st_mtime_ns
    assert len(list((folder.parent / "cache").iterdir())) == 2


def test_a_name_and_a_line_are_heard_in_the_familys_voice(folder, play):
    record(folder / "Léa.wav"), record(folder / "mimose.setup_fruit.wav", 2)
    family = play(MIMOSE + "red,green", settings=LEA)
    clips = spoken(family)
    assert "Léa is the thief" in family.go_to("mimose.roll").heard()
    own = {clip for clip in clips if clip.parent == folder.parent / "cache"}
    assert sorted(round(soundfile.info(clip).duration) for clip in own) == [1, 2]


def test_a_recording_too_long_for_its_beat_gives_way(folder, play):
    record(folder / "mia.next.wav", 5), record(folder / "mia.count_in.wav", 9)
    record(folder / "mia.last.wav", 1.5)
    family = play(MIA + "red", settings="").go_to("mia.locked")
    began = len(family.go_to("mia.ready").events)
    family.go_to("mia.locked")
    count_in, *calls = [event for event in family.events[began:] if isinstance(event, Say)][:10]
    assert count_in.seconds < 3
    assert calls[-1].seconds == pytest.approx(CLIP_GAP + 1.66, abs=0.05)
    assert all(call.seconds < 2 for call in calls)
    beats = itertools.pairwise(card.t for card in family.seen(Card)[-9:])
    assert {round(later - earlier, 2) for earlier, later in beats} == {2}


def test_a_hung_decoder_is_waited_for_only_as_the_box_starts(folder, monkeypatch):
    record(folder / "Léa.wav")
    released = threading.Event()
    monkeypatch.setattr(family_voices, "_prepared", lambda *_: released.wait() and "GAVE_UP")
    home = Household(folder.parent / "companion.toml", Store(None))
    monkeypatch.setattr(family_voices.time, "monotonic", lambda: 0)
    family = open_recordings(home, folder.parent / "cache")
    assert family.worth_waiting_for("en", HER_NAME)
    monkeypatch.setattr(family_voices.time, "monotonic", lambda: 3)
    assert not family.worth_waiting_for("en", HER_NAME)
    assert family.clip("en", HER_NAME) is None
    released.set()


def test_opening_them_again_neither_waits_for_the_decoder_nor_repeats_its_work(folder, monkeypatch):
    record(folder / "Léa.wav"), record(folder / "box.hello.wav"), record(folder / "mia.next.wav")
    begun, released = threading.Event(), threading.Event()
    decoded, real = [], family_voices.prepare

    def prepare(source, target, *, is_name):
        decoded.append(source.name)
        if source.name == "Léa.wav":
            (writing := unfinished(target)).touch()
            begun.set(), released.wait()
            writing.unlink()  # no later request has tidied it away
            raise Unusable("GAVE_UP")
        return real(source, target, is_name=is_name)

    def reopened():
        home = Household(folder.parent / "companion.toml", Store(None))
        return open_recordings(home, folder.parent / "cache"), home.problems

    monkeypatch.setattr(family_voices, "prepare", prepare)
    families = [reopened()[0] for _ in range(5)]
    assert [family.pending for family in families] == [3] * 5
    begun.wait()
    families[0].waits = True
    assert families[0].clip("en", "mia.next")
    assert reopened()[0].pending == 2
    released.set()
    for family in families:
        family.finish()
    family, [problem] = reopened()
    assert (family.pending, family.count, problem.kind) == (0, 2, "recording")
    assert "in the time and memory allowed" in problem.message
    assert sorted(decoded) == ["Léa.wav", "box.hello.wav", "mia.next.wav"]


def test_the_real_box_greets_in_a_parents_voice(folder):
    record(folder / "box.hello.mp3", 2, rate=44_100, channels=2)
    # Prepared first, so that the outcome does not hang on this machine's speed.
    opened(folder)
    (folder.parent / "state").mkdir()
    (folder.parent / "cache").rename(folder.parent / "state" / "recordings")
    with RealBox(folder.parent, clock=(20, 1)) as box:
        box.next("ask")
        box.next("say")
        sound = np.array(box.samples(), float)
    seconds = sound[: len(sound) // RATE * RATE].reshape(-1, RATE)
    power = np.abs(np.fft.rfft(seconds)) ** 2
    assert (power[:, 438:443].sum(axis=1) > 0.9 * power.sum(axis=1)).any()


def test_a_name_that_render_voice_recorded_needs_no_robot(folder, play):
    script, _ = Library(folder.parent).scripts("en")
    clip = folder.parent / "voice" / "en" / script.clip_name(Sentence("Léa."))
    clip.parent.mkdir(parents=True)
    shutil.copy(min((paths.SHIPPED_CLIPS / "en").iterdir()), clip)
    robot = mock.Mock()
    family = play(MIMOSE + "red,green", settings=LEA, synthesiser=robot)
    clips = spoken(family)
    assert "Léa is the thief" in family.heard()
    assert clip in clips
    robot.clip.assert_not_called()


def test_render_voice_records_the_clip_that_the_narrator_looks_for(tmp_path, monkeypatch):
    (tmp_path / "companion.toml").touch()
    pytest.importorskip("onnxruntime", reason="it needs the studio extra")
    names = [Name("Siobhan", "Shivawn"), Name("Emma"), Name("李明")]
    monkeypatch.setattr(Household, "names", property(lambda _: names))
    with mock.patch("companion.studio.recording.Kokoro") as kokoro:
        kokoro().speak.return_value = np.sin(np.arange(12_000, dtype=np.float32) / 9)
        main(["render-voice", "--language", "en", "--config", str(tmp_path / "companion.toml")])
    assert [call.args[0] for call in kokoro().speak.call_args_list] == ["Shivawn."]
    saying = Pronunciation(Library(tmp_path), "en")
    assert saying.rendered_clip(saying.script, saying.sentence(names[0]))


def phonemes(name):
    return subprocess.check_output(["espeak-ng", "-q", "-x", "-v", "en-us", name], text=True)


@pytest.mark.parametrize("name", ["Анастасия", "Nguyễn", "李明", "محمد", "Ελένη"])
def test_a_name_that_would_be_spelled_out_is_left_unspoken(play, tmp_path, capsys, name):
    assert len(phonemes(name).split()) > 1 or "_" in phonemes(name), "espeak-ng now reads it"
    settings = f'names.red = "{name}"\ncards.hat = ["{name}", "B", "C", "D", "E"]'
    heard = play(MIA + "red,green --mode by-ear", settings=settings).go_to("mia.open").heard()
    assert name not in heard
    assert "Red. The red card." in heard
    if name == "Анастасия":
        main(["doctor", "--config", str(tmp_path / "companion.toml")])
        report = capsys.readouterr().out
        assert f"{name} would be spelled out" in report
        assert "[pronounce]" in report


@pytest.mark.parametrize("name", ["Łukasz", "Şükrü", "민준", "प्रिया"])
def test_a_name_that_can_be_read_is_spoken(play, name):
    assert len(phonemes(name).split()) == 1
    assert (
        f"{name} is the thief"
        in play(MIMOSE + "red,green", settings=f'names.red = "{name}"').heard()
    )


@pytest.mark.parametrize("mend", ["pronounce", "recording"])
def test_either_mend_gives_such_a_name_its_voice(folder, play, mend):
    if mend == "recording":
        record(folder / "Анастасия.wav")
    else:
        (folder.parent / "lines").mkdir()
        respelling = '[pronounce]\n"Анастасия" = "Anastasiya"'
        (folder.parent / "lines" / "en.toml").write_text(respelling, encoding="utf-8")
    family = play(MIMOSE + "red,green", settings='names.red = "Анастасия"')
    assert "Анастасия is the thief" in family.heard()
