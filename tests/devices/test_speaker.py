import contextlib
import hashlib
import inspect
import runpy
import wave

import numpy as np
import pytest
import soundfile

from companion import paths
from companion.devices.sdl import pygame
from companion.devices.sound import speaker as speaker_module
from companion.devices.sound.clip_reader import ClipReader
from companion.devices.sound.sound_output import RATE, SoundOutput
from companion.devices.sound.speaker import MixerSpeaker
from companion.settings.schema import Audio
from companion.table.effects import BUTTON_SOUNDS, MUSIC, Effect
from companion.table.ports import CLIP_GAP, Speech
from companion.voice.clips import open_clip
from tests.waiting import eventually

CLIPS = sorted(paths.SHIPPED_CLIPS.rglob("*.ogg"))
CLIPS_BY_SIZE = sorted(CLIPS, key=lambda clip: clip.stat().st_size)
SHORT, LONGEST = tuple(CLIPS_BY_SIZE[:2]), CLIPS_BY_SIZE[-1]
SHARES = 4  # so that the workers can share the decoding


def samples(path):
    return np.frombuffer(pygame.Sound(path).get_raw(), np.int16) / 32768


def peak(path):
    return np.abs(samples(path)).max()


@pytest.fixture
def switch_on(sdl, board, tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tmp_path / "out.pcm"))
    with contextlib.closing(SoundOutput(Audio(), board.now)) as output:

        def switch_on(volume=10, *, music=True):
            speaker = MixerSpeaker(output, volume=volume, captioned=False)
            speaker.music_allowed = music
            output.check()
            return speaker

        yield switch_on


@pytest.mark.parametrize(("volume", "gain"), [(10, 1), (3, 0.133)])
def test_the_very_first_sound_obeys_the_volume(switch_on, tmp_path, volume, gain):
    switch_on(volume)
    eventually(lambda: (tmp_path / "out.pcm").stat().st_size > 3 * RATE)
    heard = np.abs(np.fromfile(tmp_path / "out.pcm", np.int16)).max() / 32768
    assert heard == pytest.approx(peak(paths.EFFECTS / "chime.wav") * gain, rel=0.05)


@pytest.mark.parametrize("volume", [1, 10])
def test_a_waiting_box_sends_no_zeros_and_nothing_to_hear(switch_on, tmp_path, volume):
    speaker = switch_on(volume)
    speaker.speak(Speech("", (CLIPS[0],), 0))
    speaker.hush()
    eventually(lambda: not pygame.Channel(2).get_busy())
    chimed = (tmp_path / "out.pcm").stat().st_size // 2 + RATE // 10
    eventually(lambda: (tmp_path / "out.pcm").stat().st_size > 2 * chimed + RATE)
    waiting = np.fromfile(tmp_path / "out.pcm", np.int16)[chimed:]
    assert waiting.all()
    assert np.abs(waiting).max() / 32768 < 10 ** (-80 / 20)


def measure(path):
    clip = samples(path)
    sounding = np.flatnonzero(np.abs(clip) > 0.003)
    return {
        "seconds": len(clip) / RATE,
        "silence": int(max(sounding[0], len(clip) - sounding[-1])) / RATE,
        "level": float(np.sqrt(np.mean(clip**2))),
        "peak": float(np.abs(clip).max()),
    }


@pytest.mark.parametrize("share", range(SHARES))
def test_clips_are_trimmed_and_level_and_nothing_can_clip(switch_on, cache, share):
    """Decoding is slow, so pytest's cache keeps the measurements by the clip's content."""
    switch_on()
    method = f"{pygame.__version__}{RATE}{inspect.getsource(samples)}{inspect.getsource(measure)}"
    known, measured = cache.get(f"clips/{share}", {}), {}
    for path in CLIPS:
        digest = hashlib.sha256(method.encode() + path.read_bytes()).hexdigest()
        if int(digest, 16) % SHARES == share:
            clip = measured[digest] = known.get(digest) or measure(path)
            assert clip["silence"] < 0.15, path
            assert 0.05 < clip["level"] < 0.115, path
            assert clip["seconds"] == pytest.approx(open_clip(path).seconds, abs=0.01), path
    cache.set(f"clips/{share}", measured)
    loudest = max(clip["peak"] for clip in measured.values())
    effects = {effect: peak(paths.EFFECTS / f"{effect}.wav") for effect in Effect}
    button = max(effects.pop(effect) for effect in BUTTON_SOUNDS)
    ducked = peak(paths.EFFECTS / "thinking.wav") * speaker_module._DUCKED
    assert loudest + button + max(effects.values()) + ducked < 1


def test_music_swells_in_silence_and_ducks_under_speech(switch_on):
    speaker = switch_on()
    speaker.music(on=True)
    for _ in range(30):
        speaker.swell_music()
    assert pygame.mixer.music.get_busy()
    assert pygame.mixer.music.get_volume() == 1
    speaker.speak(Speech("", tuple(CLIPS[:9]), 0))
    speaker.swell_music()
    assert pygame.mixer.music.get_volume() == 0.25
    speaker.music(on=False)
    assert not pygame.mixer.music.get_busy()


def test_music_can_be_switched_off(switch_on):
    switch_on(music=False).music(on=True)
    assert not pygame.mixer.music.get_busy()


@pytest.fixture
def hear(switch_on, tmp_path):
    """Returns the speaker, and a function that gives all that it has played once speech ends."""
    speaker, out = switch_on(), tmp_path / "out.pcm"
    pygame.mixer.stop()  # the chime and the faint noise, so that samples can be compared exactly

    def played():
        eventually(lambda: not pygame.Channel(0).get_busy())
        ended = out.stat().st_size
        eventually(lambda: out.stat().st_size > ended + RATE // 2)
        return out.read_bytes()

    return speaker, played


def as_sdl_decodes(*clips, pause=0.0):
    gap, after = (bytes(2 * round(seconds * RATE)) for seconds in (CLIP_GAP, pause))
    return b"".join(gap + pygame.Sound(clip).get_raw() + after for clip in clips)


def test_speech_is_played_whole_with_its_pauses_and_no_other_gap(hear):
    speaker, played = hear
    speaker.speak(Speech("", SHORT, 0, (0.2, 0.2)))
    assert as_sdl_decodes(*SHORT, pause=0.2) in played()


@pytest.mark.parametrize(
    ("name", "subtype", "rate", "channels"),
    [
        ("name.wav", "PCM_16", 22_050, 1),
        ("vorbis.ogg", "VORBIS", 44_100, 2),
        ("stereo.ogg", "OPUS", 48_000, 2),
        ("Zoé 日本.ogg", "OPUS", 16_000, 1),
    ],
)
def test_clips_in_other_formats_are_played_whole(hear, tmp_path, name, subtype, rate, channels):
    speaker, played = hear
    tone = np.sin(np.arange(rate // 4) / 9) / 4
    soundfile.write(tmp_path / name, np.column_stack([tone] * channels), rate, subtype)
    speaker.speak(Speech("", (tmp_path / name, SHORT[0]), 0))
    assert as_sdl_decodes(tmp_path / name, SHORT[0]) in played()


def test_speech_starts_before_most_of_it_is_decoded(hear, monkeypatch):
    speaker, _ = hear
    pieces, playing = ClipReader.pieces, []

    def watched(clip):
        for piece in pieces(clip):
            playing.append(pygame.Channel(0).get_busy())
            yield piece

    monkeypatch.setattr(ClipReader, "pieces", watched)
    speaker.speak(Speech("", (LONGEST,), 0))
    assert 0 < playing.count(False) < playing.count(True)


def test_hush_ends_a_sentence_and_the_next_is_whole(hear, tmp_path):
    speaker, played = hear
    long = as_sdl_decodes(LONGEST, LONGEST, LONGEST)
    speaker.speak(Speech("", (LONGEST,) * 3, 0))
    eventually(lambda: long[: RATE // 2] in (tmp_path / "out.pcm").read_bytes())
    speaker.hush()
    assert not pygame.Channel(0).get_busy()
    assert long not in played()
    speaker.speak(Speech("", SHORT[:1], 0))
    assert as_sdl_decodes(SHORT[0]) in played()


def test_speech_that_is_cut_short_many_times_leaves_the_last_whole(hear):
    speaker, played = hear
    for clip in (*CLIPS[:20], SHORT[0]):
        speaker.speak(Speech("", (clip,), 0))
    assert as_sdl_decodes(SHORT[0]) in played()


@pytest.mark.parametrize("damage", ["missing", "empty", "text", "header only", "a bad page"])
def test_a_damaged_clip_is_named_and_the_next_is_heard(hear, tmp_path, caplog, damage):
    speaker, played = hear
    bad, whole = tmp_path / "bad.ogg", CLIPS_BY_SIZE[len(CLIPS) * 3 // 4].read_bytes()
    middle = len(whole) // 2
    contents = {
        "empty": b"",
        "text": b"not sound",
        "header only": whole[:60],
        "a bad page": whole[:middle] + bytes(50) + whole[middle + 50 :],
    }
    if damage in contents:
        bad.write_bytes(contents[damage])
    speaker.speak(Speech("", (bad, SHORT[0]), 0))
    assert "cannot play" in caplog.text
    assert str(bad) in caplog.text
    assert as_sdl_decodes(SHORT[0]) in played()


def test_the_shipped_effects_are_those_that_the_script_makes(tmp_path):
    def read(path):
        with wave.open(str(path)) as file:
            return np.frombuffer(file.readframes(file.getnframes()), np.int16)

    runpy.run_path(str(paths.EFFECTS.parent / "generate.py"))["write_all"](tmp_path)
    assert {path.stem for path in paths.EFFECTS.iterdir()} == {*Effect, *MUSIC}
    for path in paths.EFFECTS.iterdir():
        assert np.abs(read(path) - read(tmp_path / path.name)).max() <= 1
