"""A video's pictures as a player would show them, with their times."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, pairwise
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream

from v2t_models.arrays import Image
from v2t_models.errors import InputError
from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.progress import Progress, unreported
from v2t_models.video.container import check_size, not_video, open_video

ASSUMED_RATE = 25
"""Frames a second, where a file has neither timestamps nor a stated rate."""


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds from the first frame, always rising."""
    rgb: Image


def read_frames(
    path: Path, progress: Progress = unreported, max_seconds: float = MAX_CLIP_SECONDS
) -> Iterator[Frame]:
    """Every picture that can be decoded, upright, with square pixels, and at the size of the first."""
    with open_video(path) as stream:
        pictures = decoded(stream)
        first = next(pictures, None)
        if first is None:
            raise not_video("none of its pictures can be decoded")
        width, height = stretched_size(stream, first)
        turns, duration = quarter_turns(first), stated_duration(stream)
        reformatter = VideoReformatter()
        for time, picture in _timed(chain([first], pictures), 1 / float(stream.guessed_rate or ASSUMED_RATE)):
            check_length(time, max_seconds)
            rgb = reformatter.reformat(picture, width, height, "rgb24", threads=1).to_ndarray()
            yield Frame(time, np.ascontiguousarray(np.rot90(rgb, turns)) if turns else rgb)
            progress(min(time / duration, 1) if duration else 0)


def decoded(stream: VideoStream) -> Iterator[av.VideoFrame]:
    """The stream's pictures. Damage loses only those that it touches."""
    assert isinstance(stream.container, av.container.InputContainer)
    with suppress(av.FFmpegError):
        for packet in stream.container.demux(stream):
            with suppress(av.FFmpegError):
                yield from stream.decode(packet)


def stretched_size(stream: VideoStream, picture: av.VideoFrame) -> tuple[int, int]:
    """(width, height) once the pixels are square, before any rotation."""
    width = max(1, round(picture.width * (stream.sample_aspect_ratio or 1)))
    check_size(width, picture.height)
    return width, picture.height


def quarter_turns(picture: av.VideoFrame) -> int:
    """How many times a player turns the picture anticlockwise."""
    return round(picture.rotation / 90) % 4


def stated_duration(stream: VideoStream) -> float | None:
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    assert isinstance(stream.container, av.container.InputContainer)
    return stream.container.duration / av.time_base if stream.container.duration else None


def check_length(seconds: float, max_seconds: float) -> None:
    if seconds > max_seconds:
        raise InputError("too_long", f"The video is longer than the limit of {max_seconds:g} s. Split it.")


def _timed(pictures: Iterable[av.VideoFrame], period: float) -> Iterator[tuple[float, av.VideoFrame]]:
    """Follow the file's clock. Where it is missing, stalls, goes back or misfires, go on by one `period`."""
    time, origin, previous = -period, None, None
    for picture, following in pairwise(chain(pictures, [None])):
        assert picture is not None
        stamp, later = picture.time, following.time if following else None
        if previous is not None and stamp is not None and later is not None and previous < later < stamp:
            stamp = None
        previous = previous if stamp is None else stamp
        if stamp is not None and origin is not None and stamp - origin > time:
            time = stamp - origin
        else:
            time += period
            origin = origin if stamp is None else stamp - time
        yield time, picture
