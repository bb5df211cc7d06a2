"""BlazeFace (Bazarevsky et al. 2019): where in a picture there may be faces."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image, Picture
from v2t_models.faces import weights
from v2t_models.faces.network import as_input, run_network
from v2t_models.geometry import centre_of, overlap
from v2t_models.results import Box
from v2t_models.video.planes import halved

_TILE = 600
"""Pixels. The far model finds a face down to about a seventeenth of its view, so large pictures are tiled."""
_LARGEST_UNTILED = 720
_TILE_GROWTH = 3
"""A face too large for the overlap of one size of tile is found by the next."""
_SURROUNDINGS = 3
"""The side of a window that is zoomed on a box, in sides of the box."""
_SAME_FACE = 0.25


class Window(NamedTuple):
    """A square of the picture that the detector is shown, in pixels. It may pass the far edges."""

    left: int
    top: int
    side: int


@dataclass(frozen=True)
class Detection:
    box: Box
    roll: float
    """Radians, of the line through the eyes."""
    logit: float


@dataclass(frozen=True)
class _Model:
    file: str
    side: int
    anchors: Floats
    """(anchors, 2), pixels of the model's input."""


def _anchors(side: int, stride: int, repeats: int) -> Floats:
    centres = np.arange(stride / 2, side, stride)
    return np.repeat(np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2), repeats, axis=0)


_NEAR = _Model(weights.NEAR_DETECTOR, 128, np.vstack([_anchors(128, 8, 2), _anchors(128, 16, 6)]))
_FAR = _Model(weights.FAR_DETECTOR, 192, _anchors(192, 4, 1))


def detect_faces(picture: Picture, windows: Iterable[Window]) -> list[Detection]:
    """Likeliest first. Some are not faces: the mesh has the last word."""
    found: list[Detection] = []
    pyramid = [picture]
    for window in windows:
        far = list(_detect(_FAR, pyramid, window))
        found += far if far or window.side < max(picture.shape[:2]) else _detect(_NEAR, pyramid, window)
    kept: list[Detection] = []
    for face in sorted(found, key=lambda face: -face.logit):
        if all(overlap(face.box, other.box) < _SAME_FACE for other in kept):
            kept.append(face)
    return kept


def windows_of(picture: Picture) -> list[Window]:
    """The whole picture, then the tiles of a large one."""
    height, width = picture.shape[:2]
    windows, side = [Window(0, 0, max(height, width))], _TILE
    while side * _LARGEST_UNTILED / _TILE < max(height, width):
        windows += tiles((0, 0, width, height), side)
        side *= _TILE_GROWTH
    return windows


def tiles(box: Box, side: int) -> list[Window]:
    """They cover the box, and overlap by at least a fifth."""
    x, y, width, height = box
    return [Window(left, top, side) for top in _starts(y, height, side) for left in _starts(x, width, side)]


def window_around(picture: Picture, box: Box) -> Window:
    """Zoomed on the box, and moved into the picture if need be."""
    height, width = picture.shape[:2]
    side = min(math.ceil(_SURROUNDINGS * max(box[2:])), max(height, width))
    left, top = np.minimum(centre_of(box) - side / 2, (width - side, height - side)).clip(0).tolist()
    return Window(int(left), int(top), side)


def _starts(first: float, length: float, side: int) -> list[int]:
    spare = max(length - side, 0)
    return [int(first + start) for start in np.linspace(0, spare, math.ceil(spare / (0.8 * side)) + 1)]


def _detect(model: _Model, pyramid: list[Picture], window: Window) -> Iterator[Detection]:
    """`pyramid` is the picture and its halves, and grows until the window is at most twice the model's."""
    level = ((window.side - 1) // (2 * model.side)).bit_length()
    while len(pyramid) <= level:
        pyramid.append(halved(pyramid[-1]))
    rows, columns = pyramid[level].shape[:2]
    left, top = min(window.left >> level, columns - 1), min(window.top >> level, rows - 1)
    side = window.side >> level
    view = pyramid[level][top : top + side, left : left + side]
    regressions, logits = run_network(model.file, _fitted(view, side / model.side, model))
    scale, corner = (side << level) / model.side, (left << level, top << level)
    for index in np.flatnonzero((logits[:, 0] > 0) & (regressions[:, 2:4].min(axis=1) > 0)):
        x, y = ((regressions[index, :2] + model.anchors[index]) * scale + corner).tolist()
        width, height, right_x, right_y, left_x, left_y = (regressions[index, 2:8] * scale).tolist()
        roll = math.atan2(left_y - right_y, left_x - right_x)
        yield Detection((x - width / 2, y - height / 2, width, height), roll, float(logits[index, 0]))


def _fitted(view: Image, scale: float, model: _Model) -> Floats:
    """The view in the top left of the model's square, from -1 to 1."""
    height, width = (max(1, round(length / scale)) for length in view.shape[:2])
    square = np.full((model.side, model.side, 3), -1, np.float32)
    square[:height, :width] = as_input(cv2.resize(view, (width, height)), -1.0)
    return square
