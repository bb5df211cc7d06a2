"""Similarity transforms, and pictures sampled through them.

A transform is a (2, 3) matrix that takes (x, y, 1) to (x', y'). A pixel's centre has whole coordinates.
"""

import math

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.kernel import kernel
from v2t_models.results import Box


def similarity(scale: float, angle: float, source: Floats, target: Floats) -> Floats:
    """The transform that scales, turns by `angle` radians, and puts the point `source` at `target`."""
    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
    linear = np.array([[cos, -sin], [sin, cos]])
    return np.column_stack([linear, target - linear @ source])


@kernel
def fit_similarity(source: Floats, target: Floats) -> Floats:
    """The least-squares transform from `source` to `target`, both (points, 2)."""
    here, there = source[:, 0] + 1j * source[:, 1], target[:, 0] + 1j * target[:, 1]
    centred = here - here.mean()
    turn = (np.conj(centred) * there).sum() / (np.conj(centred) * centred).sum()
    shift = there.mean() - turn * here.mean()
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


@kernel
def transformed(transform: Floats, points: Floats) -> Floats:
    """Move `points`, (points, 2)."""
    return points[:, :1] * transform[:, 0] + points[:, 1:] * transform[:, 1] + transform[:, 2]


def inverted(transform: Floats) -> Floats:
    inverse: Floats = np.asarray(cv2.invertAffineTransform(transform), np.float64)
    return inverse


def scale_of(transform: Floats) -> float:
    return math.hypot(transform[0, 0], transform[1, 0])


def sampled(image: Image, to_image: Floats, size: tuple[int, int]) -> Image:
    """The (width, height) picture whose pixels lie at `to_image` of their coordinates.

    A picture that shrinks is sampled more finely and averaged, so that noise and fine detail do not alias.
    """
    fine = max(1, math.ceil(scale_of(to_image) / 1.5))
    if fine > 1:
        offset = (1 / fine - 1) / 2
        to_image = to_image @ np.array([[1 / fine, 0, offset], [0, 1 / fine, offset], [0, 0, 1]])
    picture = cv2.warpAffine(
        image,
        to_image,
        (size[0] * fine, size[1] * fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if fine > 1 else picture


def box_around(points: Floats) -> Box:
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return left, top, right - left, bottom - top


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
