"""A video's pictures as a player would show them, with their times."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from av.video.reformatter import VideoReformatter

from v2t_models.arrays import Image
from v2t_models.limits import MAX_CLIP_SECONDS
from v2t_models.progress import Progress, unreported
from v2t_models.video.container import not_video, open_video
from v2t_models.video.decoding import timed_pictures
from v2t_models.video.display import display_of
from v2t_models.video.interlacing import deinterlaced, stated_parity
from v2t_models.video.length import check_length, stated_duration
from v2t_models.video.source import Video


@dataclass(frozen=True)
class Frame:
    time: float
    """Seconds from the first frame, always rising."""
    rgb: Image


def read_frames(
    video: Video, start: float = 0.0, end: float = math.inf, progress: Progress = unreported
) -> Iterator[Frame]:
    """Every picture that can be decoded: whole, upright, with square pixels, and at the size of the first."""
    with open_video(video.path) as stream:
        display, duration, reformatter = None, stated_duration(stream), VideoReformatter()
        for time, picture in deinterlaced(timed_pictures(stream), stated_parity(stream)):
            check_length(time, MAX_CLIP_SECONDS)
            display = display or display_of(stream, picture)
            if time >= end:
                return
            if time < start:
                continue
            rgb = reformatter.reformat(picture, display.width, display.height, "rgb24", threads=1)
            yield Frame(time, display.upright(rgb.to_ndarray()))
            progress(min(time / duration, 1) if duration else 0)
        if display is None:
            raise not_video("none of its pictures can be decoded")
