"""The footage with captions burnt in. They lie above and below the picture, so they never hide the mouth."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from typing import IO

import av
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from v2t.clips.videos import indexed
from v2t.exports import fonts
from v2t.exports.captions import Cue, cues_of
from v2t.exports.cautions import standing_notice
from v2t.exports.dossier import Dossier
from v2t.exports.faces import route_of
from v2t.exports.wrapping import wrapped
from v2t.exports.writing import elapsed, milliseconds, stretch
from v2t.runtime import Runtime
from v2t_models.errors import InputError
from v2t_models.results import Box
from v2t_models.video.frames import Frame, read_frames
from v2t_models.video.index import Index

MAX_FRAMES, MAX_PIXELS = 3600, 2 * 10**9
"""In all the frames of one export, as the source has them."""

_NARROWEST, _WIDEST, _TALLEST = 640, 1280, 720
_MARGIN = 10
_TICK = Fraction(1, 90_000)
_KEY = "? doubtful   ?? very doubtful"


def write_mp4(dossier: Dossier, out: IO[bytes], runtime: Runtime, start: float, end: float) -> None:
    """Frames keep their own intervals, and each shows its time in the clip and its number."""
    clip, routes = dossier.looks[0].clip, [route_of(runtime, look) for look in dossier.looks]
    with indexed(runtime, clip) as video:
        index = video.index
        first, last = _frames(index, dossier, start, end)
        edges = np.append(index.times, index.duration)
        frames = read_frames(video, edges[first], edges[last + 1])
        if (opening := next(frames, None)) is None:
            raise InputError("no_pictures", "No frame in this range can be decoded. Choose another.")
        cues = [
            c for c in cues_of(dossier) if c.end > edges[first] * 1000 and c.start <= edges[last + 1] * 1000
        ]
        screen = _Screen(opening, standing_notice(dossier), cues)

        def pictures() -> Iterator[tuple[float, float, Image.Image]]:
            for frame in chain([opening], frames):
                number = int(np.searchsorted(index.times, frame.time))
                stamp = [elapsed(frame.time), f"frame {number}", clip.clock and clip.clock.at(frame.time)]
                boxes = list(filter(None, (route.box_at(frame.time) for route in routes)))
                shown = screen.showing(frame, edges[number + 1], "   ".join(filter(None, stamp)), boxes)
                yield frame.time - edges[first], edges[number + 1] - frame.time, shown

        _encode(pictures(), screen.size, out)


def _frames(index: Index, dossier: Dossier, start: float, end: float) -> tuple[int, int]:
    """The numbers of the first and the last."""
    (earliest, latest), clip = dossier.span, dossier.looks[0].clip
    start, end = max(start, earliest), min(end, latest)
    if start >= end:
        raise InputError("bad_range", f"The result covers only {stretch(earliest, latest)} of the clip.")
    first, last = index.frames_of(start, end)
    most = min(MAX_FRAMES, MAX_PIXELS // (clip.width * clip.height))
    if last - first >= most:
        raise InputError(
            "export_too_long",
            f"A video of this footage can have {most:,} frames, and this would have {last - first + 1:,}. Ask "
            f"for less, such as `start={start:g}` and `end={int(index.times[first + most] * 10) / 10:g}`.",
        )
    return first, last


class _Screen:
    """From the top: the notice, the picture, the captions and the time."""

    def __init__(self, frame: Frame, notice: str, cues: Sequence[Cue]) -> None:
        height, width = frame.rgb.shape[:2]
        self._scale = min(max(1, _NARROWEST / width), _WIDEST / width, _TALLEST / height)
        self._fitted = max(round(width * self._scale), 1), max(round(height * self._scale), 1)
        self._width = _even(max(self._fitted[0], _NARROWEST))
        self._large, self._small = (_font(self._width // share) for share in (29, 46))
        self._notice = self._wrapped([notice], self._small)
        self._starts = [cue.start for cue in cues]
        self._captions = [self._wrapped(cue.lines, self._large) for cue in cues]
        self._top = _height(len(self._notice), self._small)
        self._below = self._top + self._fitted[1]
        self._foot = self._below + _height(max([1, *map(len, self._captions)]), self._large)
        self.size = self._width, _even(self._foot + _height(1, self._small))
        self._backdrop: tuple[int, Image.Image] | None = None

    def showing(self, frame: Frame, until: float, stamp: str, boxes: Sequence[Box]) -> Image.Image:
        screen = self._with_caption(bisect_right(self._starts, milliseconds((frame.time + until) / 2)) - 1)
        picture = av.VideoFrame.from_ndarray(frame.rgb).reformat(*self._fitted, threads=1).to_image()
        for x, y, width, height in (np.multiply(box, self._scale).tolist() for box in boxes):
            ImageDraw.Draw(picture).rectangle((x, y, x + width, y + height), outline="#ffd400", width=2)
        screen.paste(picture, ((self._width - picture.width) // 2, self._top))
        ImageDraw.Draw(screen).text((_MARGIN, self._foot + _MARGIN), stamp, "#c8ced6", self._small)
        return screen

    def _with_caption(self, place: int) -> Image.Image:
        if self._backdrop is None or self._backdrop[0] != place:
            self._backdrop = place, Image.new("RGB", self.size)
            draw = ImageDraw.Draw(self._backdrop[1])
            self._write(draw, self._notice, 0, self._small, "#ffd400")
            self._write(draw, self._captions[max(place, 0)], self._below, self._large, "white")
            draw.text((self._width - _MARGIN, self._foot + _MARGIN), _KEY, "#c8ced6", self._small, "ra")
        return self._backdrop[1].copy()

    def _write(
        self, draw: ImageDraw.ImageDraw, lines: list[str], top: int, font: ImageFont.FreeTypeFont, colour: str
    ) -> None:
        for number, line in enumerate(lines):
            draw.text((self._width / 2, top + _height(number, font) - _MARGIN), line, colour, font, "ma")

    def _wrapped(self, lines: Sequence[str], font: ImageFont.FreeTypeFont) -> list[str]:
        width = self._width - 2 * _MARGIN
        return [piece for line in lines for piece in wrapped(fonts.settable(line), width, font.getlength)]


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fonts.REGULAR, size, layout_engine=ImageFont.Layout.BASIC)


def _height(lines: int, font: ImageFont.FreeTypeFont) -> int:
    return round(lines * font.size * 1.25) + 2 * _MARGIN


def _even(pixels: int) -> int:
    return pixels + pixels % 2


def _encode(
    pictures: Iterator[tuple[float, float, Image.Image]], size: tuple[int, int], out: IO[bytes]
) -> None:
    """Each picture has its time and its duration."""
    with av.open(out, "w", "mp4") as container:
        stream = container.add_stream("libx264", options={"preset": "veryfast", "crf": "18", "bf": "0"})
        (stream.width, stream.height), stream.pix_fmt, stream.thread_count = size, "yuv420p", 1
        stream.time_base = stream.codec_context.time_base = _TICK
        for time, _, picture in pictures:
            frame = av.VideoFrame.from_image(picture)
            frame.pts, frame.time_base = round(time / _TICK), _TICK
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
