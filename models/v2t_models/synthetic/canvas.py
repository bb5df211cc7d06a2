"""Smooth shapes, drawn in face coordinates: pixels of the video from between the eyes, with y downwards."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from scipy.interpolate import CubicSpline

from v2t_models.arrays import Floats, Image

Colour = tuple[int, int, int]
Points = Sequence[tuple[float, float]] | Floats

FINE = 2
"""Pixels of a canvas to one of the video."""
_SUBPIXEL_BITS = 4


@dataclass(frozen=True)
class Canvas:
    """A picture that is drawn on in place. Its first pixel of the video is at (`left`, `top`) of the face."""

    pixels: Image
    left: int
    top: int

    def copy(self) -> "Canvas":
        return Canvas(self.pixels.copy(), self.left, self.top)

    def fill(self, outline: Points, colour: Colour) -> None:
        cv2.fillPoly(self.pixels, [self._fixed(outline)], colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def stroke(self, line: Points, colour: Colour, fine_width: int = 1) -> None:
        cv2.polylines(
            self.pixels, [self._fixed(line)], False, colour, fine_width, cv2.LINE_AA, _SUBPIXEL_BITS
        )

    def shade(self, outline: Points, colour: Colour, blur: float, opacity: float = 1) -> None:
        """A translucent shape with soft edges. This is slow, so it is for what is drawn once."""
        mask = cv2.GaussianBlur(self._mask(outline), (0, 0), blur * FINE)
        self._blend(np.full_like(self.pixels, colour), mask * np.float32(opacity / 255))

    def show_through(self, outline: Points, behind: "Canvas") -> None:
        """Replace what is inside `outline` with that part of a canvas of the same place and size."""
        self._blend(behind.pixels, self._mask(outline) * np.float32(1 / 255))

    def part(self, left: int, top: int, width: int, height: int) -> "Canvas":
        """A window that shares this canvas's pixels."""
        x, y = (left - self.left) * FINE, (top - self.top) * FINE
        return Canvas(self.pixels[y : y + height * FINE, x : x + width * FINE], left, top)

    def shrunk(self) -> Image:
        """The picture at the video's resolution."""
        return cv2.resize(self.pixels, None, fx=1 / FINE, fy=1 / FINE, interpolation=cv2.INTER_AREA)

    def _mask(self, outline: Points) -> Image:
        mask = Canvas(np.zeros(self.pixels.shape[:2], np.uint8), self.left, self.top)
        mask.fill(outline, (255, 255, 255))
        return mask.pixels

    def _blend(self, picture: Image, opacity: Floats) -> None:
        self.pixels[:] = cv2.blendLinear(picture, self.pixels, opacity, 1 - opacity)

    def _fixed(self, points: Points) -> Image:
        fine = (np.asarray(points) - (self.left, self.top)) * FINE + (FINE - 1) / 2
        return np.asarray(np.rint(fine * 2**_SUBPIXEL_BITS), np.int32)


def ellipse(x: float, y: float, half_width: float, half_height: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi, 32)
    return np.column_stack([x + half_width * np.cos(angles), y + half_height * np.sin(angles)])


def curve(*points: tuple[float, float]) -> Floats:
    """A smooth line through `points`, which is a smooth loop if it ends where it starts."""
    spline = CubicSpline(
        range(len(points)), points, bc_type="periodic" if points[0] == points[-1] else "natural"
    )
    return np.asarray(spline(np.linspace(0, len(points) - 1, 12 * len(points))))


def symmetric(*points: tuple[float, float]) -> Floats:
    """A smooth loop, from its right half. The first and last points are on the midline."""
    return curve(*points, *((-x, y) for x, y in reversed(points[:-1])))


def between(upper: Floats, lower: Floats) -> Floats:
    """The outline of the space between two lines that run the same way."""
    return np.vstack([upper, lower[::-1]])
