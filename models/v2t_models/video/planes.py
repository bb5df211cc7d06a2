"""A decoded picture as the decoder left it. Only the parts that are looked at are converted to RGB.

A face is a small part of most pictures, and converting all of one costs about as much as decoding it.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property

import av
import cv2
import numpy as np
from av.video.reformatter import ColorRange

from v2t_models.arrays import Image, Integers, Picture
from v2t_models.kernel import kernel
from v2t_models.video.display import Display

_ROWS_PER_CHROMA = {"yuv420p": 2, "yuvj420p": 2, "yuv422p": 1, "yuvj422p": 1}
"""The formats that cameras record. Each has a byte a sample, and chroma for every two columns."""
_BT_601, _BT_709 = (0.299, 0.587, 0.114), (0.2126, 0.7152, 0.0722)
_LUMAS = {1: _BT_709, 2: _BT_601, 5: _BT_601, 6: _BT_601}
"""Of red, green and blue, by the matrix's number in ITU-T H.273. FFmpeg takes 2, unspecified, for BT.601.

Grey is BT.601's luma whatever the file's, so that a model sees the same face in any camera."""
_FRACTION_BITS = 14
_RGB, _GREY = (0, 1, 2), (3,)


@dataclass(frozen=True, eq=False)
class Planes:
    """A `Picture`. The planes are as coded, and their rows may be padded."""

    luma: Image
    blue: Image
    red: Image
    rows_per_chroma: int
    matrix: Integers
    """(4, 4): from (Y, Cb, Cr, 1) to red, green, blue and grey, in fixed point."""
    display: Display

    @property
    def shape(self) -> tuple[int, int, int]:
        width, height = self.display.size
        return height, width, 3

    def __getitem__(self, window: tuple[slice, slice]) -> Image:
        return self.converted(_RGB, *window)

    def converted(self, channels: tuple[int, ...], rows: slice, columns: slice) -> Image:
        """`channels` are rows of the matrix."""
        window = self.display.coded(rows, columns)
        part = _converted(self.luma, self.blue, self.red, self.rows_per_chroma, self.matrix, channels, window)
        return self.display.upright(part)

    @cached_property
    def half(self) -> "Planes":
        luma = _halved(self.luma[:, : self.display.width])
        rows, columns = luma.shape
        blue, red = (
            cv2.resize(plane[:, : (self.display.width + 1) // 2], ((columns + 1) // 2, (rows + 1) // 2))
            for plane in (self.blue, self.red)
        )
        return Planes(luma, blue, red, 2, self.matrix, replace(self.display, width=columns, height=rows))


def planes_of(picture: av.VideoFrame, display: Display) -> Planes | None:
    """None if it must be scaled, or is in a form that only FFmpeg can convert."""
    name = picture.format.name
    known = name in _ROWS_PER_CHROMA and picture.colorspace in _LUMAS
    if not known or (picture.width, picture.height) != (display.width, display.height):
        return None
    planes = picture.planes
    if planes[0].line_size < 0:  # Stored from the bottom up.
        return None
    luma, blue, red = [np.frombuffer(memoryview(each), np.uint8).reshape(each.height, -1) for each in planes]
    full_range = picture.color_range == ColorRange.JPEG or name.startswith("yuvj")
    return Planes(luma, blue, red, _ROWS_PER_CHROMA[name], _matrix(picture.colorspace, full_range), display)


def grey_part(picture: Picture, rows: slice = np.s_[:], columns: slice = np.s_[:]) -> Image:
    if isinstance(picture, Planes):
        return picture.converted(_GREY, rows, columns)[..., 0]
    part = picture[rows, columns]
    return cv2.cvtColor(part, cv2.COLOR_RGB2GRAY) if part.ndim == 3 else part


def halved(picture: Picture) -> Picture:
    """Each pixel is the mean of four. An odd row or column is dropped, unless it is the only one."""
    return picture.half if isinstance(picture, Planes) else _halved(picture[:, :])


def _halved(image: Image) -> Image:
    rows, columns = (max(length // 2, 1) for length in image.shape[:2])
    return cv2.resize(image[: 2 * rows, : 2 * columns], (columns, rows))


@cache
def _matrix(number: int, full_range: bool) -> Integers:
    luma, (black, steps) = np.array(_LUMAS[number]), (0, 255) if full_range else (16, (219, 224, 224))
    blue, red = ((np.eye(3)[channel] - luma) / (2 - 2 * luma[channel]) for channel in (2, 0))
    to_rgb = np.linalg.inv([luma, blue, red]) * 255 / steps
    linear = np.vstack([to_rgb, _BT_601 @ to_rgb])
    matrix = np.column_stack([linear, 0.5 - linear @ (black, 128, 128)])
    return np.asarray(np.rint(matrix * 2**_FRACTION_BITS), np.int32)


@kernel
def _converted(
    luma: Image,
    blue: Image,
    red: Image,
    rows_per_chroma: int,
    matrix: Integers,
    channels: tuple[int, ...],
    window: tuple[int, int, int, int],
) -> Image:
    """The loops vectorise, because they run over slices and a tuple's length is known when compiling."""
    (top, bottom, left, right), count = window, len(channels)
    width, pairs, gain = right - left, (right + 1) // 2 - left // 2, matrix[0, 0]
    part, tints = np.empty((bottom - top, count * width), np.uint8), np.empty((count, 2 * pairs), np.int32)
    for row in range(top, bottom):
        if row == top or row % rows_per_chroma == 0:
            blues, reds = blue[row // rows_per_chroma, left // 2 :], red[row // rows_per_chroma, left // 2 :]
            for place, channel in enumerate(channels):
                tint, (_, of_blue, of_red, offset) = tints[place], matrix[channel]
                for pair in range(pairs):
                    tint[2 * pair] = tint[2 * pair + 1] = of_blue * blues[pair] + of_red * reds[pair] + offset
        lumas, line, skipped = luma[row, left:], part[row - top], np.uint64(left % 2)
        for column in range(width):
            for place in range(count):
                value = np.int32(gain * lumas[column] + tints[place, np.uint64(column) + skipped])
                line[count * column + place] = min(max(int(value) >> _FRACTION_BITS, 0), 255)
    return part.reshape(bottom - top, width, count)
