"""Similarity transforms, and pictures sampled through them.

A transform is a (2, 3) matrix that takes (x, y, 1) to (x', y'). A pixel's centre has whole coordinates.
"""

import math

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image, Picture
from v2t_models.kernel import kernel
from v2t_models.results import Box
from v2t_models.video.planes import grey_part


@kernel
def similarity(scale: float, angle: float, source: Floats, target: Floats) -> Floats:
    """The transform that scales, turns by `angle` radians, and puts the point `source` at `target`."""
    cos, sin, x, y = scale * math.cos(angle), scale * math.sin(angle), source[0], source[1]
    return np.array(((cos, -sin, target[0] - cos * x + sin * y), (sin, cos, target[1] - sin * x - cos * y)))


@kernel
def centroid(points: Floats) -> Floats:
    """(points, 2) to (2,)."""
    return np.array((points[:, 0].mean(), points[:, 1].mean()))


@kernel
def fit_similarity(source: Floats, target: Floats) -> Floats:
    """The least-squares transform from `source` to `target`, both (points, 2)."""
    here, there = centroid(source), centroid(target)
    along = across = spread = 0.0
    for index in range(len(source)):
        x, y = source[index, 0] - here[0], source[index, 1] - here[1]
        along += x * target[index, 0] + y * target[index, 1]
        across += x * target[index, 1] - y * target[index, 0]
        spread += x * x + y * y
    return similarity(math.hypot(along, across) / spread, math.atan2(across, along), here, there)


@kernel
def transformed(transform: Floats, points: Floats) -> Floats:
    """Move `points`, (points, 2)."""
    moved = np.empty((len(points), 2))
    for index in range(len(points)):
        x, y = points[index, 0], points[index, 1]
        for axis in range(2):
            moved[index, axis] = transform[axis, 0] * x + transform[axis, 1] * y + transform[axis, 2]
    return moved


@kernel
def inverted(transform: Floats) -> Floats:
    """All zeros, for a transform that shrinks everything to a point."""
    (a, b, x), (c, d, y) = transform[0], transform[1]
    gain = 1 / (a * d - b * c) if a * d != b * c else 0.0
    inverse: Floats = gain * np.array(((d, -b, b * y - d * x), (-c, a, c * x - a * y)))
    return inverse


def scale_of(transform: Floats) -> float:
    return math.hypot(transform[0, 0], transform[1, 0])


def sampled(picture: Picture, to_picture: Floats, size: tuple[int, int], grey: bool = False) -> Image:
    """The (width, height) image whose pixels lie at `to_picture` of their coordinates.

    A picture that shrinks is sampled more finely and averaged, so that noise and fine detail do not alias.
    """
    fine = max(1, math.ceil(scale_of(to_picture) / 1.5))
    (left, right), (top, bottom), to_part = _footprint(to_picture, fine, size, picture.shape[1::-1])
    window = np.s_[top:bottom, left:right]
    image = cv2.warpAffine(
        grey_part(picture, *window) if grey else picture[window],
        to_part,
        (size[0] * fine, size[1] * fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA) if fine > 1 else image


@kernel
def _footprint(
    to_picture: Floats, fine: int, size: tuple[int, int], limits: tuple[int, ...]
) -> tuple[tuple[int, int], tuple[int, int], Floats]:
    """The columns and rows that are read, at least one of each, and the transform of fine pixels to them."""
    to_part, spans = to_picture / fine, []
    for axis in range(2):
        across, down, shift = to_picture[axis]
        corner, along = shift - (across + down) / 2, (across * size[0], down * size[1])
        low, high = corner + min(along[0], 0) + min(along[1], 0), corner + max(along[0], 0) + max(along[1], 0)
        first = min(max(int(low) - 1, 0), limits[axis] - 1)
        spans.append((first, min(max(int(high) + 3, first + 1), limits[axis])))
        to_part[axis, 2] = corner + (across + down) / (2 * fine) - first
    return spans[0], spans[1], to_part


@kernel
def box_around(points: Floats) -> Box:
    left, top = points[:, 0].min(), points[:, 1].min()
    return left, top, points[:, 0].max() - left, points[:, 1].max() - top


def overlap(first: Box, second: Box) -> float:
    """Intersection over union, 0 to 1."""
    width = min(first[0] + first[2], second[0] + second[2]) - max(first[0], second[0])
    height = min(first[1] + first[3], second[1] + second[3]) - max(first[1], second[1])
    shared = max(width, 0) * max(height, 0)
    return shared / (first[2] * first[3] + second[2] * second[3] - shared)


def centre_of(box: Box) -> Floats:
    return np.array([box[0] + box[2] / 2, box[1] + box[3] / 2])


def centred_in(inner: Box, outer: Box) -> bool:
    """Whether the centre of `inner` lies in `outer`."""
    return all(0 <= inner[axis] + inner[axis + 2] / 2 - outer[axis] <= outer[axis + 2] for axis in (0, 1))
