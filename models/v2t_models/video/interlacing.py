"""Whole pictures from interlaced ones, by FFmpeg's deinterlacer.

Each frame gives one picture, of the moment of its first field, so its time and its number stay as they were.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, groupby

import av
from av.filter import Graph
from av.video.stream import VideoStream

Numbered = tuple[int, av.VideoFrame]

_FILTER = "bwdif"
_PARITIES = {2: "tff", 3: "bff", 4: "tff", 5: "bff"}
"""By FFmpeg's `AVFieldOrder`, as its muxers write it."""
_FLAG_EACH_FRAME = {"h264", "hevc", "mpeg2video", "vc1"}
"""Codings that may mix the two kinds of frame, and whose word counts for more than the container's."""
_SMALLEST = 8
"""Pixels each way. The filter needs a few lines of each field."""


def stated_parity(stream: VideoStream) -> str | None:
    """Which field is first, if the container says that all the frames are interlaced."""
    codec = stream.codec_context
    return None if codec.name in _FLAG_EACH_FRAME else _PARITIES.get(codec.field_order)


def deinterlaced(pictures: Iterable[Numbered], parity: str | None) -> Iterator[Numbered]:
    """Progressive pictures pass untouched. `parity` is for those that carry no flag of their own."""
    for (order, width, height, _), run in groupby(pictures, lambda each: _kind(each[1], parity)):
        if order and min(width, height) >= _SMALLEST:
            yield from _filtered(run, order)
        else:
            yield from run


def _kind(picture: av.VideoFrame, parity: str | None) -> tuple[str | None, int, int, str]:
    """What must stay the same for as long as one filter is used."""
    return "auto" if picture.interlaced_frame else parity, picture.width, picture.height, picture.format.name


def _filtered(run: Iterator[Numbered], parity: str) -> Iterator[Numbered]:
    """The filter answers one picture late, so the numbers wait in a queue."""
    first = next(run)
    graph, numbers = _graph(first[1], parity), deque[int]()
    for number, picture in chain([first], run):
        picture.pts = number
        numbers.append(number)
        graph.vpush(picture)
        yield from ((numbers.popleft(), whole) for whole in _ready(graph))
    graph.vpush(None)
    yield from ((numbers.popleft(), whole) for whole in _ready(graph))


def _graph(picture: av.VideoFrame, parity: str) -> Graph:
    graph = Graph()
    graph.threads = 1
    source = graph.add(
        "buffer",
        video_size=f"{picture.width}x{picture.height}",
        pix_fmt=picture.format.name,
        colorspace=str(picture.colorspace),
        range=str(picture.color_range),
        time_base="1",
    )
    deinterlacer = graph.add(_FILTER, mode="send_frame", parity=parity, deint="all")
    graph.link_nodes(source, deinterlacer, graph.add("buffersink")).configure()
    return graph


def _ready(graph: Graph) -> Iterator[av.VideoFrame]:
    with suppress(av.BlockingIOError, av.EOFError):
        while True:
            yield graph.vpull()
