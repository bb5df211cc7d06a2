"""A quick look at an upload, to refuse what could never be read."""

from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.video.clock import stated_rate
from v2t_models.video.container import not_video, open_video
from v2t_models.video.decoding import decoded
from v2t_models.video.display import display_of
from v2t_models.video.length import counted_duration, stated_duration


@dataclass(frozen=True)
class VideoInfo:
    """The size is as displayed. The duration (s) and rate (frames a second) are as the file states them."""

    codec: str
    width: int
    height: int
    duration: float | None
    frame_rate: float | None
    """None if it states none. Pictures without timestamps are then read at `clock.ASSUMED_RATE`."""


def probe(path: Path, max_seconds: float = MAX_CLIP_SECONDS) -> VideoInfo:
    """Read the headers and the first two pictures. A file that hides its length is caught when read."""
    with open_video(path) as stream:
        pictures = list(islice(decoded(stream), 2))
        if len(pictures) < 2:
            raise not_video("it is one still picture" if pictures else "none of its pictures can be decoded")
        width, height = display_of(stream, pictures[0]).size
        codec, duration, rate = stream.codec_context.name, stated_duration(stream), stated_rate(stream)
    return VideoInfo(codec, width, height, _within_limit(path, duration, max_seconds), rate)


def _within_limit(path: Path, stated: float | None, max_seconds: float) -> float | None:
    """A clock that jumps makes a short file claim hours, so such a claim is checked before it is refused."""
    if stated is None or stated <= max_seconds:
        return stated
    with open_video(path) as stream:
        return counted_duration(stream, max_seconds)
