"""BlazeFace (Bazarevsky et al. 2019): where in a picture there may be faces."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.faces import weights
from v2t_models.faces.network import run_network
from v2t_models.geometry import overlap
from v2t_models.results import Box

_TILE = 720
"""Pixels. The far model finds a face down to about a twelfth of its view, so larger pictures are tiled."""
_SAME_FACE = 0.25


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


def detect_faces(rgb: Image) -> list[Detection]:
    """Likeliest first. Some are not faces: the mesh has the last word."""
    found = [face for left, top, side in _views(rgb) for face in _detect(_FAR, rgb, left, top, side)]
    found = found or list(_detect(_NEAR, rgb, 0, 0, max(rgb.shape[:2])))
    kept: list[Detection] = []
    for face in sorted(found, key=lambda face: -face.logit):
        if all(overlap(face.box, other.box) < _SAME_FACE for other in kept):
            kept.append(face)
    return kept


def _views(rgb: Image) -> Iterator[tuple[int, int, int]]:
    """(left, top, side) of the whole picture, then of tiles that overlap by at least a fifth."""
    height, width = rgb.shape[:2]
    yield 0, 0, max(height, width)
    if max(height, width) > _TILE:
        for top in _tile_starts(height):
            for left in _tile_starts(width):
                yield left, top, _TILE


def _tile_starts(length: int) -> list[int]:
    spare = max(length - _TILE, 0)
    return [round(start) for start in np.linspace(0, spare, math.ceil(spare / (0.8 * _TILE)) + 1)]


def _detect(model: _Model, rgb: Image, left: int, top: int, side: int) -> Iterator[Detection]:
    scale = side / model.side
    regressions, logits = run_network(
        model.file, _fitted(rgb[top : top + side, left : left + side], scale, model)
    )
    for index in np.flatnonzero((logits[:, 0] > 0) & (regressions[:, 2:4].min(axis=1) > 0)):
        x, y = ((regressions[index, :2] + model.anchors[index]) * scale + (left, top)).tolist()
        width, height, right_x, right_y, left_x, left_y = (regressions[index, 2:8] * scale).tolist()
        roll = math.atan2(left_y - right_y, left_x - right_x)
        yield Detection((x - width / 2, y - height / 2, width, height), roll, float(logits[index, 0]))


def _fitted(view: Image, scale: float, model: _Model) -> Floats:
    """The view in the top left of the model's square, from -1 to 1."""
    height, width = (max(1, round(length / scale)) for length in view.shape[:2])
    square = np.full((model.side, model.side, 3), -1, np.float32)
    small = cv2.resize(view, (width, height), interpolation=cv2.INTER_AREA if scale > 2 else cv2.INTER_LINEAR)
    square[:height, :width] = small / np.float32(127.5) - 1
    return square
