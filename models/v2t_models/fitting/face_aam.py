"""A person's AAM of the whole face, and its sub-models (Bear et al. 2014, section 2)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.fitting.inverse_compositional import Fitter, Pyramid, train_fitter
from v2t_models.geometry import fit_similarity, transformed
from v2t_models.tracking.landmarks import SUB_MODELS, TRACKED
from v2t_models.tracking.shape_model import aligned

_SHAPE_MODES = 14
_APPEARANCE_MODES = {2: 6, 1: 16}
"""By halvings. Only the lips are fitted at full size."""
_PART_SHAPE_MODES = 8
_PART_APPEARANCE_MODES = {0: 24}
_SLACK = 0.5
"""Square pixels: how far off a tracked landmark is taken to be."""


@dataclass(frozen=True)
class FaceAam:
    """The whole face gives a robust fit, and the lips' sub-model then gives an exact one."""

    whole: Fitter
    lips: Fitter
    completion: Floats
    """(modes, 2 x TRACKED): from the tracked landmarks' offsets from the mean to the shape's parameters."""

    def fit(self, pyramid: Pyramid, start: Floats, near: bool = False) -> Floats:
        """All the landmarks, from the tracked ones' `start`. One that is `near` needs no coarse fit."""
        shape, lips = self.whole.fit(pyramid, self.completed(start), skip=near), SUB_MODELS["lips"]
        shape[lips] = self.lips.fit(pyramid, (start if near else shape)[lips])
        return shape

    def completed(self, tracked: Floats) -> Floats:
        """The likeliest places of all the landmarks, given (TRACKED, 2) of them."""
        model = self.whole.shapes
        shape = model.pca.instance(self.completion @ _offsets(tracked, model.mean)).reshape(-1, 2)
        return transformed(fit_similarity(shape[:TRACKED], tracked), shape)


def train_face_aam(pyramids: Sequence[Pyramid], shapes: Floats) -> FaceAam:
    """`shapes` is (pictures, landmarks, 2), with all the landmarks."""
    whole = train_fitter(pyramids, shapes, _SHAPE_MODES, _APPEARANCE_MODES)
    model = whole.shapes
    offsets = np.array([_offsets(shape[:TRACKED], model.mean) for shape in shapes])
    parameters = np.array([model.parameters(shape) for shape in shapes])
    gram = offsets.T @ offsets + _SLACK * len(shapes) * np.eye(2 * TRACKED)
    completion = np.linalg.solve(gram, offsets.T @ parameters).T
    return FaceAam(whole, train_sub_model("lips", pyramids, shapes), completion)


def train_sub_model(name: str, pyramids: Sequence[Pyramid], shapes: Floats) -> Fitter:
    """The AAM of one of the `SUB_MODELS` alone."""
    return train_fitter(pyramids, shapes[:, SUB_MODELS[name]], _PART_SHAPE_MODES, _PART_APPEARANCE_MODES)


def _offsets(tracked: Floats, mean: Floats) -> Floats:
    return (aligned(tracked, mean[:TRACKED]) - mean[:TRACKED]).ravel()
