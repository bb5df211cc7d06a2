"""A quick look at an upload, to refuse what could never be read."""

from dataclasses import dataclass
from itertools import chain, count, islice
from pathlib import Path
from typing import Literal

from av.video.stream import VideoStream

from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.video.clock import is_bare, period_of, stated_rate
from v2t_models.video.container import not_video, open_video
from v2t_models.video.decoding import decoded, first_of
from v2t_models.video.display import display_of
from v2t_models.video.index import index_of
from v2t_models.video.length import stated_duration
from v2t_models.video.packets import Packet, demuxed

Timing = Literal["stamps", "stated_rate", "assumed_rate", "override"]

_SAMPLED_PACKETS = 60


@dataclass(frozen=True)
class VideoInfo:
    codec: str
    width: int
    height: int
    """As displayed."""
    duration: float | None
    """Seconds, by the file's headers and any override. `Index.duration` is the exact one."""
    frame_rate: float | None
    """Frames a second, if the file states it."""
    timing: Timing
    """Where the frames' times come from. The assumed rate is `limits.ASSUMED_RATE`."""


def probe(path: Path, max_seconds: float = MAX_CLIP_SECONDS, frame_rate: float | None = None) -> VideoInfo:
    """Read the headers and the first two pictures. A file that hides its length is caught when indexed.

    `frame_rate` is the operator's override.
    """
    with open_video(path) as stream:
        packets = demuxed(stream)
        sample = list(islice(packets, _SAMPLED_PACKETS))
        timing = "override" if frame_rate else _timing(stream, sample)
        pictures = decoded(stream, chain(sample, packets), count())
        width, height = display_of(stream, first_of(pictures)[1]).size
        if next(pictures, None) is None:
            raise not_video("it is one still picture")
        codec, rate, duration = stream.codec_context.name, stated_rate(stream), stated_duration(stream)
        if duration and frame_rate:
            duration /= period_of(stream) * frame_rate
    if duration and duration > max_seconds:
        # A clock that jumps makes a short file claim hours, so the claim is checked before it is refused.
        duration = index_of(path, frame_rate, max_seconds).duration
    return VideoInfo(codec, width, height, duration, rate, timing)


def _timing(stream: VideoStream, sample: list[Packet]) -> Timing:
    """Small pictures in MPEG-PS may share one stamp between dozens. A clock that stands still is none."""
    stamps = [packet.pts if packet.dts is None else packet.dts for packet in sample]
    known = [stamp for stamp in stamps if stamp is not None]
    if not is_bare(stream) and (len(known) == 1 or len(set(known)) > 1):
        return "stamps"
    return "stated_rate" if stated_rate(stream) else "assumed_rate"
