"""A video's pictures as a player would show them, with their times."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice

import av
import numpy as np
from av.video.frame import PictureType
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream

from v2t_models.arrays import Image, Picture
from v2t_models.errors import InputError
from v2t_models.progress import Progress, unreported
from v2t_models.video.container import open_video
from v2t_models.video.decoding import decoded, first_of
from v2t_models.video.display import Display, display_of
from v2t_models.video.interlacing import Numbered, deinterlaced, stated_parity
from v2t_models.video.order import in_turn
from v2t_models.video.packets import demuxed, packets_from
from v2t_models.video.planes import planes_of
from v2t_models.video.source import Video


class Frame:
    """`time` is in seconds from the first frame. `picture` may be a function, to be called at first use."""

    def __init__(self, time: float, picture: Picture | Callable[[], Picture]) -> None:
        self.time, self._picture = time, picture

    @property
    def picture(self) -> Picture:
        """In RGB. A part of it costs less than `rgb` does."""
        picture = self._picture
        self._picture = made = picture() if callable(picture) else picture
        return made

    @property
    def rgb(self) -> Image:
        picture = self.picture
        self._picture = whole = picture if isinstance(picture, np.ndarray) else picture[:, :]
        return whole


def read_frames(
    video: Video, start: float = 0.0, end: float = math.inf, progress: Progress = unreported
) -> Iterator[Frame]:
    """Every picture from `start` to before `end` that can be decoded, just as a whole reading gives it.

    Each is whole and upright, with square pixels, at the size of the video's first. Its time is one of
    `video.index.times`.
    """
    times = video.index.times
    first, stop = np.searchsorted(times, [start, end]).tolist()
    if first >= stop:
        return
    with open_video(video.path) as stream:
        opening = decoded(stream, demuxed(stream), video.index.numbers)
        head = first_of(opening)
        convert = partial(_shown, VideoReformatter(), display_of(stream, head[1]))
        pictures = (
            _entered(video, stream, first) if _entries(video, first) else in_turn(chain([head], opening), 0)
        )
        for number, picture in deinterlaced(pictures, stated_parity(stream)):
            if first <= number < stop:
                yield Frame(float(times[number]), partial(convert, picture))
                progress((number + 1 - first) / (stop - first))
            if number + 1 >= stop:
                return


def frame_at(video: Video, number: int) -> Frame:
    """Counted from 0."""
    times = video.index.times
    if not 0 <= number < len(times):
        raise InputError("no_such_frame", f"There is no frame {number}. They run from 0 to {len(times) - 1}.")
    for frame in read_frames(video, times[number], np.nextafter(times[number], math.inf)):
        return Frame(frame.time, frame.rgb)
    raise InputError("no_such_frame", f"Frame {number} is damaged, and cannot be decoded. Use another.")


def _entries(video: Video, first: int) -> list[int]:
    """Packets from which to try decoding for frame `first`: the nearest, then ever further back."""
    entries = video.index.entries[(video.index.exact_from <= first) & (video.index.entries > 0)]
    return [int(entries[-(2**power)]) for power in range(len(entries).bit_length())]


def _entered(video: Video, stream: VideoStream, first: int) -> Iterator[Numbered]:
    """A damaged key frame will not do.

    Nor will the nearest, if it only starts to refresh the picture: one sweep may leave traces of the old.
    """
    index = video.index
    for attempt, entry in enumerate([*_entries(video, first), 0]):
        packets = packets_from(video.path, stream, index.pictures, entry)
        lowest = int(index.numbers[entry]) if entry else 0
        pictures = in_turn(decoded(stream, packets, index.numbers[entry:]), lowest)
        for number, picture in islice(pictures, 1):
            refreshed = attempt > 0 or picture.pict_type == PictureType.I
            if not entry or (number < first and refreshed and not picture.is_corrupt):
                return chain([(number, picture)], pictures)
    return iter(())


def _shown(reformatter: VideoReformatter, display: Display, picture: av.VideoFrame) -> Picture:
    if planes := planes_of(picture, display):
        return planes
    rgb = reformatter.reformat(picture, display.width, display.height, "rgb24", threads=1)
    return display.upright(rgb.to_ndarray())
