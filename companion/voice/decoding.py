"""Decodes a sound or video file with PyAV, and saves the speech in it at the narrator's level.

Only the process that `preparing` starts imports this.
"""

import array
import contextlib
import io
import itertools
import math
import operator
import statistics
import wave
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import av
import av.filter
import av.logging

from companion.atomic_write import atomic_write
from companion.voice.clips import LOUDNESS, OPUS_RATE, ogg_pages
from companion.voice.preparing import LONGEST_LINE, Unusable

_MOST_BAD_PACKETS = 8  # a tag reads as a few of them
_UNKNOWN_LENGTH = 0x7F00_0000  # a WAV that was written to a pipe claims 2 GB or more
# FFmpeg tells these only to its log.
_CUT = ("Packet corrupt", "ended prematurely", "byte of an EBML", "CRC mismatch", "growing file")
# Decibels in and out: peaks bend from 0.35 of full scale to 0.55. The shipped clips reach 0.6.
_LIMITER = "compand=attacks=0:decays=0:points=-9.1/-9.1|-6.9/-7|-3.7/-5.5|0/-5.2"

WINDOW = OPUS_RATE // 100  # samples; the lengths below are in windows
_CLICK = 3  # a shorter noise, such as the recorder's own button, is not speech
_MARGIN = 8  # kept at each end, for soft consonants
_BETWEEN_WORDS = 20  # after a shorter quiet, the speech may have gone on
_PAUSE = 50  # speech does not hold one level for so long, and a room does
_SILENT = 16  # on the scale of 16 bits
_PITCH_PERIODS = range(OPUS_RATE // 500, OPUS_RATE // 60)


class SpeechSpan(NamedTuple):
    """Where the speech is in a recording, and how loud it is."""

    span: slice
    loudness: float  # RMS


def make_clip(source: Path, target: Path, longest: float) -> None:
    """Writes the speech in `source` to `target` as a WAV, if it lasts `longest` seconds at most."""
    try:
        with io.FileIO(source) as file:
            file.name = ""
            samples, end_is_lost = decode(file)
    except OSError as error:
        raise Unusable("UNREADABLE") from error
    speech = find_speech(samples, longest, end_is_lost=end_is_lost)
    sound = io.BytesIO()
    with wave.open(sound, "wb") as clip:
        clip.setparams((1, 2, OPUS_RATE, 0, "NONE", ""))
        clip.writeframes(_levelled(samples[speech.span], LOUDNESS / speech.loudness))
    atomic_write({target: [sound.getvalue()]})


def decode(file: BinaryIO) -> tuple["array.array[float]", bool]:
    """The samples, at `OPUS_RATE` and on the scale of 16 bits, and whether the file's end is lost.

    The file has no name, so its content decides the format. With no protocol, nothing else opens.
    """
    av.logging.set_level(av.logging.WARNING)
    av.logging.set_skip_repeated(False)
    samples = array.array("f")
    packets: list[bytes] = []
    try:
        with (
            av.logging.Capture() as log,
            av.open(
                file,
                "r",
                container_options={"protocol_whitelist": "none"},
                options={"skip_frame": "all"},  # a video's pictures would not fit in the memory
                metadata_errors="ignore",
            ) as container,
        ):
            stream = next((each for each in container.streams.audio if each.codec_context), None)
            if stream is None:
                raise Unusable("NO_SOUND")
            stream.codec_context.thread_count = 1
            for _, frames in itertools.groupby(_frames(container, stream, packets), _form):
                samples += _mixed(_filtered(frames))
            if not samples:
                raise Unusable("DAMAGED")
            return samples, _end_is_lost(file, stream, packets[-1], str(log))
    except av.FFmpegError as error:
        raise Unusable("DAMAGED") from error


def _frames(
    container: av.container.InputContainer, stream: av.AudioStream, packets: list[bytes]
) -> Iterator[av.AudioFrame]:
    """Decodes the stream. Each packet is added to `packets`, and a bad one as no bytes."""
    seconds = 0.0
    for _ in range(_MOST_BAD_PACKETS):
        try:
            for packet in container.demux(stream):
                packets += [bytes(packet)] if packet.size else []
                for frame in packet.decode():
                    seconds += frame.samples / frame.sample_rate
                    if seconds > LONGEST_LINE:
                        raise Unusable("LONG")
                    yield frame
            return
        except av.FFmpegError:
            packets.append(b"")


def _form(frame: av.AudioFrame) -> tuple[str, str, int]:
    """The frame's format, layout and rate, which change where two files were joined."""
    return frame.format.name, frame.layout.name, frame.sample_rate


def _filtered(frames: Iterator[av.AudioFrame], *filters: str) -> list["array.array[int]"]:
    """Runs frames through FFmpeg's filters, and returns each channel in 16 bits at `OPUS_RATE`."""
    first = next(frames)
    graph = av.filter.Graph()
    graph.threads = 1  # else one for each core, whose stacks count towards the memory limit
    form, layout, rate = _form(first)
    graph.link_nodes(
        graph.add_abuffer(format=form, layout=layout, sample_rate=rate),
        *(graph.add(*each.split("=", 1)) for each in filters),
        graph.add("aformat", sample_fmts="s16", sample_rates=str(OPUS_RATE)),
        graph.add("abuffersink"),
    ).configure()
    samples, count = array.array("h"), first.layout.nb_channels
    for frame in itertools.chain([first], frames, [None]):
        graph.push(frame)
        with contextlib.suppress(av.BlockingIOError, av.EOFError):
            while isinstance(piece := graph.pull(), av.AudioFrame):
                size = piece.samples * count * samples.itemsize
                samples.frombytes(bytes(piece.planes[0])[:size])
    return [samples[channel::count] for channel in range(count)]


def _mixed(channels: list["array.array[int]"]) -> "array.array[float]":
    """Adds the channels into one, inverting any that would cancel the others."""
    mix = array.array("f", channels[0])
    for channel in channels[1:]:
        ours, theirs = mix[::7], channel[::7]
        offsets = sum(ours) * sum(theirs) / max(len(ours), 1)
        agrees = sum(map(operator.mul, ours, theirs)) >= offsets
        mix = array.array("f", map(operator.add if agrees else operator.sub, mix, channel))
    return mix


def _end_is_lost(file: BinaryIO, stream: av.AudioStream, last_packet: bytes, log: str) -> bool:
    """Whether bytes are missing at the end. The stated seconds are ignored, as often wrong."""
    size = file.seek(0, 2)
    file.seek(0)
    match form := stream.container.format.name:
        case "wav" | "aiff":
            stated = int.from_bytes(file.read(8)[4:], "little" if form == "wav" else "big")
            return size + 100 < stated < _UNKNOWN_LENGTH  # some programs miscount the header
        case "ogg":
            content = file.read()
            *_, last = ogg_pages(content[content.find(b"OggS") :])
            return not last.is_last or last.end > size or "CRC mismatch" in log
        case "mp3" if not av.CodecContext.create("mp3", "r").parse(last_packet):
            return True
    lacks_a_packet = any(entry.pos + entry.size > size for entry in stream.index_entries)
    return lacks_a_packet or not last_packet or any(sign in log for sign in _CUT)


def find_speech(
    samples: Sequence[float], longest: float, *, end_is_lost: bool = False
) -> SpeechSpan:
    """Finds where somebody speaks. A file whose end is lost is refused if the speech runs to it."""
    levels = [_level(samples[start : start + WINDOW]) for start in range(0, len(samples), WINDOW)]
    smooth = [
        statistics.median_low(levels[max(index - _CLICK, 0) : index + _CLICK + 1])
        for index in range(len(levels))
    ]
    loudest = max(smooth)
    if loudest < _SILENT or _is_only_noise(samples, smooth):
        raise Unusable("CUT_SHORT" if end_is_lost else "SILENT")
    threshold = max(_above_the_room(smooth), 0.03 * loudest)
    heard = [index for index, level in enumerate(smooth) if level > threshold]
    if end_is_lost and len(levels) - heard[-1] < _BETWEEN_WORDS:
        raise Unusable("CUT_SHORT")
    for windows in (heard, _without_faint_sounds(heard, smooth)):
        start, end = max(windows[0] - _MARGIN, 0), min(windows[-1] + 1 + _MARGIN, len(levels))
        if (end - start) * WINDOW <= longest * OPUS_RATE:
            loudness = math.sqrt(statistics.fmean(levels[index] ** 2 for index in windows))
            return SpeechSpan(slice(start * WINDOW, end * WINDOW), loudness)
    raise Unusable("LONG_NAME")


def _level(window: Sequence[float]) -> float:
    """The RMS around the window's own mean, which leaves out an offset and most rumble."""
    return math.dist(window, [sum(window) / len(window)] * len(window)) / math.sqrt(len(window))


def _above_the_room(levels: list[float]) -> float:
    """A level just above the room's noise, which is measured in the steady, quiet stretches."""
    loudest = max(levels)
    stretches = (levels[start : start + _PAUSE] for start in range(len(levels) - _PAUSE + 1))
    room = [max(each) for each in stretches if 1 <= max(each) < min(2.5 * min(each), loudest / 2)]
    if room:
        return min(1.7 * statistics.median(room), 0.55 * loudest)
    return min(2 * min(level for level in levels if level >= 1), 0.25 * loudest)


def _without_faint_sounds(heard: list[int], levels: list[float]) -> list[int]:
    """Drops faint sounds, such as a breath or a chair, that a pause divides from the voice."""
    breaks = [at for at in range(1, len(heard)) if heard[at] - heard[at - 1] > _PAUSE]
    sounds = [heard[start:end] for start, end in itertools.pairwise([0, *breaks, len(heard)])]
    energies = [sum(levels[index] ** 2 for index in sound) for sound in sounds]
    peaks = [max(levels[index] for index in sound) for sound in sounds]
    return [
        index
        for sound, energy, peak in zip(sounds, energies, peaks, strict=True)
        if energy == max(energies) or (peak > 0.3 * max(peaks) and len(sound) > 2 * _MARGIN)
        for index in sound
    ]


def _is_only_noise(samples: Sequence[float], levels: list[float]) -> bool:
    """Whether the level never rises and there is no pitch. A held note has a pitch."""
    if len(levels) < 2 * _PAUSE or max(levels) > 1.6 * statistics.median(levels):
        return False
    length = 4 * WINDOW
    start = min(levels.index(max(levels)) * WINDOW, len(samples) - 2 * length)
    piece = samples[start : start + length]
    repeats = (samples[start + period : start + period + length] for period in _PITCH_PERIODS)
    return min(math.dist(piece, each) for each in repeats) > _level(piece) * math.sqrt(length)


def _levelled(samples: Sequence[float], gain: float) -> "array.array[int]":
    """Removes any offset, applies the gain, limits the peaks and fades both ends."""
    offset = statistics.fmean(samples)
    frame = av.AudioFrame("flt", "mono", len(samples), align=1)
    frame.planes[0].update(array.array("f", (each - offset for each in samples)).tobytes())
    frame.sample_rate, frame.pts = OPUS_RATE, 0
    fades = f"afade=in:ns={WINDOW}", f"afade=out:ss={len(samples) - WINDOW}:ns={WINDOW}"
    return _filtered(iter([frame]), f"volume={gain}", "asoftclip=type=hard", _LIMITER, *fades)[0]
