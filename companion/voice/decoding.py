"""Any sound or video file into mono samples, by PyAV. Only the limited process imports this."""

import array
import contextlib
import io
import itertools
import operator
from collections.abc import Iterable, Iterator

import av
import av.filter
import av.logging

from companion.voice.clips import OPUS_RATE, ogg_pages
from companion.voice.recordings import LONGEST_FILE, Fault, Unusable

_PADDING = 0.25  # seconds that an encoder may add
_MOST_BAD_PACKETS = 8  # a tag after the sound reads as a few of them
_UNKNOWN_LENGTH = 0x7F00_0000  # a WAV that was written to a pipe claims 2 GB or more
# FFmpeg tells these only to its log.
_CUT_SHORT = (
    "Packet corrupt",
    "ended prematurely",
    "partial file",
    "byte of an EBML",
    "CRC mismatch",
)
_GUESSED_LENGTH = "Estimating duration from bitrate"


def decode(content: bytes) -> "array.array[float]":
    """At `OPUS_RATE`, on the scale of 16 bits."""
    av.logging.set_level(av.logging.WARNING)
    av.logging.set_skip_repeated(False)
    samples = array.array("f")
    try:
        with av.logging.Capture() as log, _open(content) as container:
            stream = next((each for each in container.streams.audio if each.codec_context), None)
            if stream is None:
                raise Unusable(Fault.NO_SOUND)
            stream.codec_context.thread_count = 1
            stated = float((stream.duration or 0) * (stream.time_base or 0))
            for _, frames in itertools.groupby(_frames(container.demux(stream)), _form):
                samples += _mixed(_channels(frames))
    except av.FFmpegError as error:
        raise Unusable(Fault.DAMAGED) from error
    warnings = "".join(message for *_, message in log)
    seconds = len(samples) / OPUS_RATE
    if _is_cut_short(content, warnings) or (
        _GUESSED_LENGTH not in warnings and seconds < 0.9 * stated - 0.05
    ):
        raise Unusable(Fault.CUT_SHORT)
    if not samples:
        raise Unusable(Fault.DAMAGED)
    return samples


def _open(content: bytes) -> av.container.InputContainer:
    """With no name, the content decides the format. With no protocol, nothing else can open."""
    return av.open(
        io.BytesIO(content),
        "r",
        container_options={"protocol_whitelist": "none"},
        options={"skip_frame": "all"},  # a video's pictures would not fit in the memory
        metadata_errors="ignore",
    )


def _frames(packets: Iterable["av.Packet[av.AudioStream]"]) -> Iterator[av.AudioFrame]:
    seconds, bad_packets = 0.0, 0
    for packet in packets:
        try:
            frames = packet.decode()
        except av.FFmpegError:
            bad_packets += 1
            if bad_packets > _MOST_BAD_PACKETS:
                raise
            continue
        for frame in frames:
            seconds += frame.samples / frame.sample_rate
            if seconds > LONGEST_FILE + _PADDING:
                raise Unusable(Fault.LONG)
            yield frame


def _form(frame: av.AudioFrame) -> tuple[str, str, int]:
    """It changes where two files were joined."""
    return frame.format.name, frame.layout.name, frame.sample_rate


def _channels(frames: Iterator[av.AudioFrame]) -> list["array.array[int]"]:
    first = next(frames)
    graph = av.filter.Graph()
    graph.threads = 1  # else one for each core, whose stacks count towards the memory limit
    form, layout, rate = _form(first)
    graph.link_nodes(
        graph.add_abuffer(format=form, layout=layout, sample_rate=rate),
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
    """A channel that would cancel the others is inverted."""
    mix = array.array("f", channels[0])
    for channel in channels[1:]:
        ours, theirs = mix[::7], channel[::7]
        offsets = sum(ours) * sum(theirs) / max(len(ours), 1)
        agrees = sum(map(operator.mul, ours, theirs)) >= offsets
        mix = array.array("f", map(operator.add if agrees else operator.sub, mix, channel))
    return mix


def _is_cut_short(content: bytes, warnings: str) -> bool:
    """FFmpeg takes a WAV's or an Ogg's length from whatever is left of it."""
    if content.startswith(b"RIFF"):
        return len(content) / 0.9 < int.from_bytes(content[4:8], "little") < _UNKNOWN_LENGTH
    ends_inside_a_page = any(page.end > len(content) for page in ogg_pages(content))
    return ends_inside_a_page or any(sign in warnings for sign in _CUT_SHORT)
