"""How the face looked in the enrolment, coarsely enough that any usable camera shows it the same way.

A misfit is a residual under one person's own model. It compares nobody with anybody: light, lenses, pose and
spectacles raise it, and a similar face leaves it low.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.faces.pose import pose_of, turn_between
from v2t_models.features.mouth import mouth_picture
from v2t_models.pca import Pca, train_pca
from v2t_models.tracking.landmarks import FaceView, lip_height, rigid_pose

UPPER_FACE_SIDE = 64
_UPPER_FACE_CORNER = np.array([39.5, 28.0])
_EYES = np.s_[:36, :]
"""Of the upper face: the brows, the eyes and the bridge of the nose, which a hand or a mask leaves bare."""
_LIPS = np.s_[4:36, 6:46]
"""Of the mouth's picture."""
_CELL = 4
_MODES, _LEADING_MODES = 12, 3
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 10)
RESTING_PERCENTILE = 20


class Fit(NamedTuple):
    """Of each of some pictures."""

    misfit: Floats
    """The share of its pattern that the model cannot make."""
    contrast: Floats
    leading: Floats
    """(pictures, modes): the model's first few parameters, as shares of the pattern's size."""


@dataclass(frozen=True)
class Baseline:
    resting_lip_height: float
    """Pixels of the view."""
    facing: Floats
    """(3,): the mean of `Mesh.facing`. It is head-on in a model that does without the generic model."""
    eyes: Pca
    lips: Pca
    lip_contrast: float
    """As a share of the contrast around the eyes."""

    def eye_fit(self, upper_faces: Sequence[Image]) -> Fit:
        return _fit(self.eyes, [picture[_EYES] for picture in upper_faces])

    def lip_fit(self, mouths: Sequence[Image]) -> Fit:
        return _fit(self.lips, [picture[_LIPS] for picture in mouths])

    @property
    def pose(self) -> Floats:
        """(2,): the usual yaw and pitch."""
        return pose_of(self.facing)

    def turn(self, facing: Floats | None) -> float:
        """Degrees from the usual pose."""
        return 0.0 if facing is None else float(turn_between(pose_of(facing), self.pose))


def upper_face(view: FaceView, upright: Floats) -> Image:
    """Brows to upper lip, held still. `upright` is the person's mean shape."""
    return held_still(view, upright, _UPPER_FACE_CORNER, (UPPER_FACE_SIDE, UPPER_FACE_SIDE))


def held_still(view: FaceView, upright: Floats, corner: Floats, size: tuple[int, int]) -> Image:
    """A part of the view, as it would be if the eyes and nose were at their places in `upright`."""
    to_view = rigid_pose(upright, view.shape)
    to_view[:, 2] += to_view[:, :2] @ corner
    return cv2.warpAffine(view.picture, to_view, size, flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)


def train_baseline(views: Sequence[FaceView], upright: Floats, seed: int) -> Baseline:
    rng = np.random.default_rng(seed)
    rough = [_roughened(view, rng) for view in views]
    eyes, eye_contrasts = _patterns([upper_face(view, upright)[_EYES] for view in rough])
    lips, lip_contrasts = _patterns([mouth_picture(view, upright)[_LIPS] for view in rough])
    facings = [view.facing for view in views if view.facing is not None]
    facing = np.sum(facings, axis=0) if facings else np.array([0.0, 0.0, 1.0])
    return Baseline(
        float(np.percentile([lip_height(view.shape) for view in views], RESTING_PERCENTILE)),
        facing / np.linalg.norm(facing),
        train_pca(eyes, _MODES),
        train_pca(lips, _MODES),
        float(np.median(lip_contrasts / eye_contrasts)),
    )


def _roughened(view: FaceView, rng: np.random.Generator) -> FaceView:
    """Blurred and a little misplaced, as a poor camera would leave it."""
    picture = cv2.GaussianBlur(view.picture, (0, 0), rng.uniform(0.1, 2.1))
    return replace(view, picture=picture, shape=view.shape + rng.normal(0, 0.7, 2))


def _fit(model: Pca, pictures: Sequence[Image]) -> Fit:
    patterns, contrasts = _patterns(pictures)
    parameters = model.parameters(patterns)
    misfits = np.square(patterns - model.instance(parameters)).mean(axis=1)
    return Fit(misfits, contrasts, parameters[:, :_LEADING_MODES] / math.sqrt(patterns.shape[1]))


def _patterns(pictures: Sequence[Image]) -> tuple[Floats, Floats]:
    """(pictures, cells) with unit variance, and the (pictures,) contrasts that were divided out.

    Light multiplies, so in logarithms a side light adds a constant to each column, and a top light a slope.
    """
    small = cv2.resize(
        np.concatenate(pictures), None, fx=1 / _CELL, fy=1 / _CELL, interpolation=cv2.INTER_AREA
    )
    cells = _LOGARITHMS[np.asarray(small, np.uint8)].reshape(len(pictures), -1, small.shape[1])
    cells -= cells.mean(axis=1, keepdims=True)
    slope = np.arange(cells.shape[1], dtype=np.float32) - (cells.shape[1] - 1) / 2
    cells -= np.outer(cells.mean(axis=2) @ slope / (slope @ slope), slope)[:, :, None]
    patterns = cells.reshape(len(pictures), -1)
    contrasts = np.sqrt(np.square(patterns).mean(axis=1) + 1e-5)
    return patterns / contrasts[:, None], contrasts
