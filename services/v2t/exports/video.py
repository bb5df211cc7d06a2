"""The footage with captions burnt in. They lie above and below the picture, so they never hide the mouth."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, pairwise
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from v2t.clips.tables import Clip
from v2t.clips.videos import kept_index, opened
from v2t.exports import fonts
from v2t.exports.captions import Cue, cues_of
from v2t.exports.cautions import standing_notice
from v2t.exports.dossier import Dossier
from v2t.exports.faces import route_of
from v2t.exports.wrapping import wrapped
from v2t.exports.writing import elapsed, milliseconds, stretch
from v2t.runtime import Runtime
from v2t_models.arrays import Floats
from v2t_models.arrays import Image as Pixels
from v2t_models.errors import InputError
from v2t_models.playback.encoding import encode, pictures_at
from v2t_models.results import Box
from v2t_models.video.index import Index

MAX_FRAMES, MAX_PIXELS = 4500, 3_200_000_000
"""In all the frames of one export, as the source has them."""

_NARROWEST, _WIDEST, _TALLEST = 640, 1280, 720
_MARGIN = 10
_YELLOW, _WHITE, _GREY = (255, 212, 0), (255, 255, 255), (200, 206, 214)
_KEY = "? doubtful   ?? very doubtful"

Lines = tuple[str, ...]


def write_mp4(dossier: Dossier, path: Path, runtime: Runtime, start: float, end: float) -> None:
    """Frames keep their own intervals, and each shows its time in the clip and its number."""
    clip = dossier.looks[0].clip
    index, route = kept_index(runtime, clip.id), route_of(runtime, dossier.looks[0])
    first, last = _frames(index, dossier, start, end)
    edges = np.append(index.times, index.duration)[first : last + 2]
    screen = _Screen(clip, standing_notice(dossier), _captions(cues_of(dossier), edges))

    def shown(place: int, rgb: Pixels | None) -> Pixels:
        time = float(edges[place])
        stamp = [elapsed(time), f"frame {first + place}", clip.clock.at(time) if clip.clock else ""]
        return screen.showing(place, rgb, "   ".join(stamp), route.box_at(time))

    with opened(runtime, clip, index) as video:
        encode(
            map(shown, count(), pictures_at(video, edges[:-1])),
            edges - edges[0],
            screen.size,
            path,
            threads=1,
        )


def _captions(cues: Sequence[Cue], edges: Floats) -> list[Lines]:
    """For each frame, those of its middle. In slow footage, also any that would fall between two middles."""
    starts = [cue.start for cue in cues]
    middles = (edges[:-1] + edges[1:]) / 2
    places = [max(bisect_right(starts, milliseconds(middle)) - 1, 0) for middle in middles.tolist()]
    return [
        tuple(dict.fromkeys(line for cue in cues[min(before + 1, place) : place + 1] for line in cue.lines))
        for before, place in pairwise([places[0], *places])
    ]


def _frames(index: Index, dossier: Dossier, start: float, end: float) -> tuple[int, int]:
    """The numbers of the first and the last."""
    (earliest, latest), clip = dossier.span, dossier.looks[0].clip
    start, end = max(start, earliest), min(end, latest)
    if start >= end:
        raise InputError("bad_range", f"The result covers only {stretch(earliest, latest)} of the clip.")
    first, last = index.frames_of(start, end)
    most = min(MAX_FRAMES, MAX_PIXELS // (clip.width * clip.height))
    if last - first >= most:
        furthest = int(index.times[first + most] * 10) / 10
        raise InputError(
            "export_too_long",
            f"A video of this footage can have {most:,} frames, and this would have {last - first + 1:,}. "
            f"Ask for less, such as `start={start:.10g}` and `end={furthest:.10g}`.",
        )
    return first, last


class _Screen:
    """From the top: the notice, the picture, the captions and the time."""

    def __init__(self, clip: Clip, notice: str, captions: Sequence[Lines]) -> None:
        self._scale = min(max(1, _NARROWEST / clip.width), _WIDEST / clip.width, _TALLEST / clip.height)
        self._fitted = max(round(clip.width * self._scale), 1), max(round(clip.height * self._scale), 1)
        self._width = _even(max(self._fitted[0], _NARROWEST))
        self._large, self._small = (_font(self._width // share) for share in (29, 49))
        self._notice, self._captions = self._wrapped([notice], self._small), captions
        self._lines = {caption: self._wrapped(caption, self._large) for caption in set(captions)}
        self._top = _height(len(self._notice), self._small)
        self._below = self._top + self._fitted[1]
        self._foot = self._below + _height(max(1, *map(len, self._lines.values())), self._large)
        self.size = self._width, _even(self._foot + _height(1, self._small))
        self._backdrop = lru_cache(1)(self._drawn)

    def showing(self, place: int, rgb: Pixels | None, stamp: str, box: Box | None) -> Pixels:
        screen = self._backdrop(self._captions[place]).copy()
        foot = Image.fromarray(screen[self._foot :])
        stamp += "   damaged" * (rgb is None)
        ImageDraw.Draw(foot).text((_MARGIN, _MARGIN), stamp, _GREY, self._small)
        screen[self._foot :] = foot
        if rgb is not None:
            picture = cv2.resize(rgb, self._fitted, interpolation=cv2.INTER_AREA)
            if box:
                cv2.rectangle(picture, [round(each * self._scale) for each in box], _YELLOW, 2)
            left = (self._width - self._fitted[0]) // 2
            screen[self._top : self._below, left : left + self._fitted[0]] = picture
        return screen

    def _drawn(self, caption: Lines) -> Pixels:
        draw = ImageDraw.Draw(backdrop := Image.new("RGB", self.size))
        for lines, top, font, colour in (
            (self._notice, 0, self._small, _YELLOW),
            (self._lines[caption], self._below, self._large, _WHITE),
        ):
            for number, line in enumerate(lines):
                draw.text((self._width / 2, top + _height(number, font) - _MARGIN), line, colour, font, "ma")
        draw.text((self._width - _MARGIN, self._foot + _MARGIN), _KEY, _GREY, self._small, "ra")
        return np.asarray(backdrop)

    def _wrapped(self, lines: Sequence[str], font: ImageFont.FreeTypeFont) -> list[str]:
        return [piece for line in lines for piece in wrapped(line, self._width - 2 * _MARGIN, font.getlength)]


def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fonts.REGULAR, size, layout_engine=ImageFont.Layout.BASIC)


def _height(lines: int, font: ImageFont.FreeTypeFont) -> int:
    return round(lines * font.size * 1.25) + 2 * _MARGIN


def _even(pixels: int) -> int:
    return pixels + pixels % 2
