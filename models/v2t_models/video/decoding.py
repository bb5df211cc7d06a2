"""A stream's pictures as they are coded, from a file that may be damaged."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from operator import attrgetter

import av
from av.video.stream import VideoStream

from v2t_models.video.clock import period_of, timed

_MOST_FAILURES = 100
"""Reads in a row that fail before the rest of the file is given up."""


def packets(stream: VideoStream) -> Iterator["av.Packet[VideoStream]"]:
    """Those that hold data. Reading goes on after damage, where the format can find its place again."""
    assert isinstance(stream.container, av.container.InputContainer)
    failures = 0
    while failures < _MOST_FAILURES:
        try:
            for packet in stream.container.demux(stream):
                if packet.size:
                    failures = 0
                    yield packet
        except av.FFmpegError:
            failures += 1
        else:
            return


def decoded(stream: VideoStream) -> Iterator[av.VideoFrame]:
    """The stream's pictures. Damage loses only those that it touches."""
    for packet in chain(packets(stream), [None]):
        with suppress(av.FFmpegError):
            for picture in stream.decode(packet):
                picture.time_base = stream.time_base
                yield picture


def timed_pictures(stream: VideoStream) -> Iterator[tuple[float, av.VideoFrame]]:
    """Each picture, with its seconds from the first."""
    stamp_of = decoding_time if _stamped_in_coding_order(stream) else attrgetter("time")
    return timed(decoded(stream), stamp_of, period_of(stream))


def decoding_time(coded: "av.VideoFrame | av.Packet[VideoStream]") -> float | None:
    return None if coded.dts is None or not coded.time_base else float(coded.dts * coded.time_base)


def _stamped_in_coding_order(stream: VideoStream) -> bool:
    """AVI and ASF hold no times of display, and FFmpeg cannot work them out for these codings."""
    codec = stream.codec_context
    return (
        stream.container.format.name in {"avi", "asf"}
        and codec.name in {"h264", "hevc"}
        and codec.has_b_frames
    )
