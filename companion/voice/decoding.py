"""Any sound or video file into mono samples, by PyAV. Only the limited process imports this."""

import array
import contextlib
import itertools
import operator
from collections.abc import Iterator
from typing import BinaryIO

import av
import av.filter
import av.logging

from companion.voice.clips import OPUS_RATE, ogg_pages
from companion.voice.recordings import LONGEST_LINE, Fault, Unusable

_MOST_BAD_PACKETS = 8  # a tag reads as a few of them
_UNKNOWN_LENGTH = 0x7F00_0000  # a WAV that was written to a pipe claims 2 GB or more
# FFmpeg tells these only to its log.
_CUT = ("Packet corrupt", "ended prematurely", "byte of an EBML", "CRC mismatch", "growing file")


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
                raise Unusable(Fault.NO_SOUND)
            stream.codec_context.thread_count = 1
            for _, frames in itertools.groupby(_frames(container, stream, packets), _form):
                samples += _mixed(_channels(frames))
            if not samples:
                raise Unusable(Fault.DAMAGED)
            return samples, _end_is_lost(file, stream, packets[-1], str(log))
    except av.FFmpegError as error:
        raise Unusable(Fault.DAMAGED) from error


def _frames(
    container: av.container.InputContainer, stream: av.AudioStream, packets: list[bytes]
) -> Iterator[av.AudioFrame]:
    """Each packet that is read joins `packets`, and an empty one stands for a bad one."""
    seconds = 0.0
    for _ in range(_MOST_BAD_PACKETS):
        try:
            for packet in container.demux(stream):
                packets += [bytes(packet)] if packet.size else []
                for frame in packet.decode():
                    seconds += frame.samples / frame.sample_rate
                    if seconds > LONGEST_LINE:
                        raise Unusable(Fault.LONG)
                    yield frame
            return
        except av.FFmpegError:
            packets.append(b"")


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


def _end_is_lost(file: BinaryIO, stream: av.AudioStream, last_packet: bytes, log: str) -> bool:
    """By its bytes alone, since the length in seconds that a whole file states is often wrong."""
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
