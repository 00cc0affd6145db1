"""One recording at a time, as phones, browsers and editors write them."""

import functools
import io
import subprocess
import sys
import tempfile

import av
import numpy as np
import pytest
import soundfile

from companion.voice.decoding import decode, find_speech
from companion.voice.preparing import Unusable, prepare

RATE = 48_000
ID3 = b"ID3\3\0\0\0\0\0\x0fTIT2\0\0\0\5\0\0\0L\xe9a\0"
ID3_AT_THE_END = b"TAG" + b"L\xe9a".ljust(125, b"\0")


@functools.cache
def voice():
    """A spoken name, with no silence at either end."""
    sound, rate = soundfile.read(
        io.BytesIO(subprocess.check_output(["espeak-ng", "--stdout", "Amelia"]))
    )
    sound = np.interp(np.arange(0, len(sound), rate / RATE), np.arange(len(sound)), sound)
    loud = np.flatnonzero(np.abs(sound) > 0.02)
    return 0.5 * sound[loud[0] : loud[-1]]


def encoded(form, codec, rate=RATE, *, sound=None, video=None, **options):
    sound = np.pad(voice(), RATE) if sound is None else sound
    file = tempfile.NamedTemporaryFile()  # noqa: SIM115 - "faststart" opens it again by its name
    with av.open(file.name, "w", form, options=options) as container:
        film = video and container.add_stream(video, rate=1, width=64, height=64)
        if codec:
            stream = container.add_stream(codec, rate=rate, layout="mono")
            frame = av.AudioFrame.from_ndarray(sound[None].astype("f"), "flt", "mono")
            frame.sample_rate, frame.pts = RATE, 0
            container.mux(stream.encode(frame) + stream.encode())
        if film:
            for picture in [*(av.VideoFrame(64, 64, "yuv420p") for _ in range(6)), None]:
                container.mux(film.encode(picture))
    with file:
        return file.read()


def as_wav(*channels):
    file = io.BytesIO()
    soundfile.write(file, np.stack(channels, axis=1), RATE, format="WAV")
    return file.getvalue()


@pytest.fixture
def outcome(tmp_path):
    """The clip's length, or the reason for refusing it."""

    def outcome(content):
        (tmp_path / "upload").write_bytes(content)
        try:
            return prepare(tmp_path / "upload", tmp_path / "clip.wav", is_name=True).seconds
        except Unusable as unusable:
            return unusable.reason

    return outcome


def just_the_name():
    return pytest.approx(len(voice()) / RATE + 0.1, abs=0.12)


FORMS = {
    "m4a": lambda: encoded("ipod", "aac"),
    "lossless m4a": lambda: encoded("ipod", "alac"),
    "aac": lambda: encoded("adts", "aac"),
    "3gp": lambda: encoded("3gp", "aac", 16_000),
    "Safari": lambda: encoded("mp4", "aac", movflags="frag_keyframe+empty_moov"),
    "Chrome": lambda: encoded("webm", "libopus", live="1"),
    "opus": lambda: encoded("ogg", "libopus"),
    "aiff": lambda: encoded("aiff", "pcm_s16be"),
}
ODDITIES = {
    "mov": lambda: encoded("mov", "aac", video="libx264"),
    "video that outlasts its sound": lambda: encoded("webm", "libopus", video="libvpx"),
    "short mp3": lambda: encoded("mp3", "libmp3lame", 8000, sound=voice()),
    "mp3 with a tag last": lambda: encoded("mp3", "libmp3lame") + ID3_AT_THE_END,
    "flac with both tags": lambda: ID3 + encoded("flac", "flac") + ID3_AT_THE_END,
    "ogg with a tag first": lambda: ID3 + FORMS["opus"](),
    "ogg with a tag last": lambda: FORMS["opus"]() + ID3_AT_THE_END,
    "cancelling channels": lambda: as_wav(voice(), -voice()),
    "one channel of eight": lambda: as_wav(*[0 * voice()] * 7, voice()),
}


@pytest.mark.parametrize("form", FORMS | ODDITIES)
def test_the_name_is_found_in_whatever_was_saved(outcome, form):
    assert outcome((FORMS | ODDITIES)[form]()) == just_the_name()


# Those that can still be opened without their end.
STREAMS = {
    "m4a": functools.partial(encoded, "ipod", "aac", movflags="faststart"),
    "mov": functools.partial(encoded, "mov", "aac", movflags="faststart", video="libx264"),
    "Safari": functools.partial(encoded, "mp4", "aac", movflags="frag_keyframe+empty_moov"),
    "Chrome": functools.partial(encoded, "webm", "libopus", live="1"),
    "webm": functools.partial(encoded, "webm", "libopus"),
    "opus": functools.partial(encoded, "ogg", "libopus", page_duration="100000"),
    "aac": functools.partial(encoded, "adts", "aac"),
    "mp3": functools.partial(encoded, "mp3", "libmp3lame"),
    "bare mp3": functools.partial(encoded, "mp3", "libmp3lame", write_xing="0"),
    "flac": functools.partial(encoded, "flac", "flac"),
    "aiff": functools.partial(encoded, "aiff", "pcm_s16be"),
    "caf": functools.partial(encoded, "caf", "pcm_s16le"),
    "wav": functools.partial(encoded, "wav", "pcm_s16le"),
}


def judged(content):
    """The refusal, or the speech's length. It spares the process that `prepare` starts."""
    try:
        samples, end_is_lost = decode(io.BytesIO(content))
        span = find_speech(samples, 3, end_is_lost=end_is_lost).span
    except Unusable as unusable:
        return unusable.reason
    return (span.stop - span.start) / RATE


@pytest.mark.parametrize("form", STREAMS)
def test_a_file_that_is_cut_inside_its_speech_is_refused(form):
    whole = STREAMS[form](sound=np.tile(voice(), 4))
    cuts = set(range(len(whole) // 2 + 7, len(whole) * 9 // 10, len(whole) // 31))
    if form == "aac":  # it states no length, so a cut between two packets leaves a whole file
        with av.open(io.BytesIO(whole)) as container:
            cuts -= {packet.pos for packet in container.demux()}
    assert {judged(whole[:cut]) for cut in cuts} == {"CUT_SHORT"}


@pytest.mark.parametrize("form", STREAMS)
def test_a_file_that_is_cut_after_its_speech_is_accepted(form):
    sound = np.pad(voice(), (RATE, 4 * RATE))
    whole = STREAMS[form](sound=sound + room("hiss", len(sound)) / 1000)
    assert judged(whole[: len(whole) * 3 // 4]) == just_the_name()


@pytest.mark.parametrize("form", STREAMS)
def test_a_whole_file_that_ends_on_its_last_word_is_accepted(form):
    assert judged(STREAMS[form](sound=voice())) == just_the_name()


@pytest.mark.parametrize("form", ["mp3", "bare mp3", "flac", "opus", "aac", "wav", "m4a"])
def test_a_tag_after_the_last_word_is_no_sign_of_a_cut(form):
    assert judged(STREAMS[form](sound=voice()) + ID3_AT_THE_END) == just_the_name()


def with_checksum(page):
    page, crc = page[:22] + bytes(4) + page[26:], 0
    for byte in page:
        crc ^= byte << 24
        for _ in range(8):
            crc = crc << 1 ^ (0x1_04C1_1DB7 if crc >> 31 else 0)
    return page[:22] + crc.to_bytes(4, "little") + page[26:]


def test_a_voice_note_may_end_in_an_empty_packet():
    whole = STREAMS["opus"](sound=voice())
    last = whole[whole.rindex(b"OggS") :]
    empty = last[:18] + bytes([last[18] + 1]) + last[19:26] + b"\1\0"
    assert judged(whole + with_checksum(empty)) == just_the_name()


def test_a_long_pre_skip_is_no_sign_of_a_cut():
    whole = STREAMS["opus"](sound=np.pad(voice(), (RATE, 0)))
    head = whole[:38] + RATE.to_bytes(2, "little") + whole[40:47]
    assert judged(with_checksum(head) + whole[47:]) == just_the_name()


def test_a_gap_in_the_timestamps_is_no_sign_of_a_cut():
    file = io.BytesIO()
    with (
        av.open(io.BytesIO(encoded("ipod", "aac", sound=voice()))) as source,
        av.open(file, "w", "ipod") as target,
    ):
        stream = target.add_stream_from_template(source.streams.audio[0])
        for number, packet in enumerate(list(source.demux())[:-1]):
            packet.pts = packet.dts = packet.pts + 2 * RATE * (number > 9)
            packet.stream = stream
            target.mux(packet)
    assert judged(file.getvalue()) == just_the_name()


@pytest.mark.parametrize(
    "playlist",
    [
        "ffconcat version 1.0\nfile other.aac\n",
        "#EXTM3U\n#EXT-X-TARGETDURATION:3\n#EXTINF:3,\n{}\n#EXT-X-ENDLIST\n",
    ],
)
def test_a_playlist_opens_no_other_file(outcome, tmp_path, monkeypatch, playlist):
    (tmp_path / "other.aac").write_bytes(FORMS["aac"]())
    monkeypatch.chdir(tmp_path)
    assert outcome(playlist.format(tmp_path / "other.aac").encode()) == "DAMAGED"


def test_a_refusal_names_its_cause_and_keeps_the_earlier_clip(outcome, tmp_path):
    outcome(as_wav(voice()))
    earlier = (tmp_path / "clip.wav").read_bytes()
    assert outcome(encoded("mp4", None, video="libx264")) == "NO_SOUND"
    assert outcome(as_wav(np.random.default_rng(0).normal(0, 0.01, 2 * RATE))) == "SILENT"
    assert outcome(encoded("flac", "flac", 8000, sound=np.zeros(60 * RATE))) == "LONG"
    assert outcome(as_wav(np.tile(np.pad(voice(), RATE // 3), 4))) == "LONG_NAME"
    assert (tmp_path / "clip.wav").read_bytes() == earlier


def room(kind, length):
    hiss = np.random.default_rng(0).normal(0, 1, length)
    noise = {
        "hiss": hiss,
        "rumble": np.convolve(hiss, np.hanning(200), "same"),
        "hum": np.sin(2 * np.pi * 50 * np.arange(length) / RATE) + hiss / 10,
    }[kind]
    return noise / noise.std()


@pytest.mark.parametrize("fade", [0.001, 0.5, 2])
@pytest.mark.parametrize("decibels", [12, 30])
@pytest.mark.parametrize("kind", ["hiss", "rumble", "hum"])
def test_speech_is_found_in_a_noisy_room_that_fades_in_and_out(kind, decibels, fade):
    sound = np.pad(voice(), 2 * RATE)
    sound += room(kind, len(sound)) * voice().std() / 10 ** (decibels / 20)
    ramp = np.minimum(np.arange(len(sound)) / RATE / fade, 1)
    span = find_speech((sound * ramp * ramp[::-1] * 32_768).tolist(), 3).span
    assert span.start / RATE == pytest.approx(1.9, abs=0.1)
    assert (span.stop - len(voice())) / RATE == pytest.approx(2.05, abs=0.15)


def test_a_faint_sound_far_from_the_voice_is_dropped_only_to_make_a_name_fit():
    sound = (np.concatenate([voice(), np.zeros(3 * RATE), voice() / 6]) * 32_768).tolist()
    assert find_speech(sound, 3).span.stop / RATE == just_the_name()
    assert find_speech(sound, 20).span.stop == pytest.approx(len(sound), abs=RATE / 10)


@pytest.mark.parametrize("form", ["Chrome", "m4a", "opus"])
def test_a_copy_that_stopped_halfway_and_left_zeros_is_refused(outcome, form):
    whole = FORMS[form]()
    half = whole[: len(whole) // 2].ljust(len(whole), b"\0")
    assert outcome(half) in ("CUT_SHORT", "DAMAGED")


def test_decoding_starts_no_threads_so_the_memory_limit_suits_any_number_of_cores():
    program = (
        "import io, os, sys; from companion.voice.decoding import decode;"
        "decode(io.BytesIO(sys.stdin.buffer.read())); print(len(os.listdir('/proc/self/task')))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], input=FORMS["m4a"]()) == b"1\n"
