"""A part of a clip as silent H.264, with one picture for each of the source's frames, on the same clock."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import ColorPrimaries, ColorRange, Colorspace, ColorTrc
from av.video.stream import VideoStream

from v2t_models.arrays import Floats, Image
from v2t_models.playback.parts import Copy, span_of_part
from v2t_models.progress import Progress, unreported
from v2t_models.video.frames import read_frames
from v2t_models.video.source import Video

_TICKS = 90_000
"""A second."""
_FRAMES_IN_GROUP = 12
"""A step backwards decodes from the key frame before it."""
_SMALL_PIXELS = 1280 * 720
_BLANK = 32
"""The grey of a frame that cannot be decoded. Repeating the frame before would show lips that are still."""


def write_copy(
    video: Video, number: int, size: tuple[int, int], path: Path, progress: Progress = unreported
) -> Copy:
    """`size` is the clip's (width, height), as displayed. An odd side gains a pixel at its far edge."""
    index = video.index
    start, end = span_of_part(number, index.duration)
    first = int(np.searchsorted(index.times, start + 1 / _TICKS, "right")) - 1
    stop = int(np.searchsorted(index.times, end - 1 / _TICKS))
    times, undecodable = index.times[first:stop], []

    def pictures() -> Iterator[Image]:
        for place, picture in enumerate(pictures_at(video, times, progress)):
            if picture is None:
                undecodable.append(first + place)
            yield np.full((*size[::-1], 3), _BLANK, np.uint8) if picture is None else picture

    encode(pictures(), np.append(times, end) - start, size, path)
    following = float(index.times[stop]) if stop < len(index.times) else None
    return Copy(
        start,
        end,
        first,
        tuple(times.tolist()),
        following,
        tuple(undecodable),
        index.duration,
        len(index.times),
    )


def encode(
    pictures: Iterable[Image], edges: Floats, size: tuple[int, int], path: Path, threads: int = 0
) -> None:
    """`edges` are (pictures + 1,): the seconds at which each is first shown, and at which the last ends."""
    ticks = _ticks(edges)
    durations = dict(zip(ticks[:-1], np.diff(ticks).tolist(), strict=True))
    with av.open(str(path), "w", "mp4", options={"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", max(round(len(durations) / edges[-1]), 1))
        _set_up(stream, size)
        stream.thread_count = threads
        for frame in chain(map(_frame, pictures, ticks), [None]):
            for packet in stream.encode(frame):
                packet.duration = durations[packet.pts or 0]
                container.mux(packet)


def _ticks(seconds: Floats) -> list[int]:
    """From 0, and always rising."""
    places = np.arange(len(seconds))
    ticks: list[int] = (
        (np.maximum.accumulate(np.rint(seconds.clip(0) * _TICKS) - places) + places).astype(int).tolist()
    )
    return [0, *ticks[1:]]


def _set_up(stream: VideoStream, size: tuple[int, int]) -> None:
    """Large pictures take the fastest preset, so that a part is made before the last has been watched."""
    coder = stream.codec_context
    coder.width, coder.height = (side + side % 2 for side in size)
    coder.pix_fmt, coder.time_base = "yuv420p", Fraction(1, _TICKS)
    coder.gop_size, coder.max_b_frames = _FRAMES_IN_GROUP, 0
    coder.colorspace, coder.color_range = Colorspace.ITU601, ColorRange.MPEG
    coder.color_primaries, coder.color_trc = ColorPrimaries.BT709, ColorTrc.IEC61966_2_1
    is_small = size[0] * size[1] < _SMALL_PIXELS
    coder.options = {"preset": "veryfast", "crf": "12"} if is_small else {"preset": "ultrafast", "crf": "18"}


def pictures_at(video: Video, times: Floats, progress: Progress = unreported) -> Iterator[Image | None]:
    """One for each of the times."""
    frames = read_frames(video, times[0], np.nextafter(times[-1], np.inf), progress)
    frame = next(frames, None)
    for time in times:
        if frame and frame.time == time:
            yield frame.rgb
            frame = next(frames, None)
        else:
            yield None


def _frame(rgb: Image, tick: int) -> av.VideoFrame:
    even = cv2.copyMakeBorder(rgb, 0, len(rgb) % 2, 0, rgb.shape[1] % 2, cv2.BORDER_REPLICATE)
    planes = np.asarray(cv2.cvtColor(even, cv2.COLOR_RGB2YUV_I420), np.uint8)
    frame = av.VideoFrame.from_numpy_buffer(planes, "yuv420p")
    frame.pts, frame.time_base = tick, Fraction(1, _TICKS)
    return frame
