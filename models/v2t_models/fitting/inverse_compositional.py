"""Project-out inverse compositional fitting (Matthews and Baker 2004, sections 3 and 4).

The increment is solved for on the model's side, so the steepest-descent images and the Hessian are fixed, and
fold into one matrix. Appearance is projected out of them. A Gaussian prior holds the shape's modes, which a
coarse or poor picture does not determine.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats, Image
from v2t_models.fitting.texture import Sampler, sampler_of
from v2t_models.pca import Pca, train_pca
from v2t_models.tracking.shape_model import ShapeModel, train_shape_model

Pyramid = Sequence[Image]
"""A grey picture, then the same at half the size, and so on."""

_ITERATIONS = 10
_SETTLED = 0.05
"""Pixels of a level. A fit ends when no landmark moves further."""
_STIFFNESS = 60.0
"""Neighbouring pixels err together, so this many count as one against the prior."""
_LEAST_VARIANCE = 0.01
"""Square pixels, of a mode that the key frames do not show."""
_NEIGHBOURHOOD = 12.0
"""Pixels around a landmark whose stretch is taken as that of the warp there."""


@dataclass(frozen=True)
class Level:
    """The model at one resolution. An increment has the similarity's four parameters, then the modes'."""

    halvings: int
    sampler: Sampler
    appearance: Pca
    descent: Floats
    """(parameters, pixels): from the error image to the increment."""
    pull: Floats
    """(parameters, modes): from the shape's parameters to the prior's part of the increment."""

    def texture(self, pyramid: Pyramid, shape: Floats) -> Floats:
        return self.sampler.texture(pyramid[self.halvings], shape / 2**self.halvings)


@dataclass(frozen=True)
class Fitter:
    shapes: ShapeModel
    basis: Floats
    """(landmarks, 2, parameters): how each parameter moves the mean shape."""
    stretches: Floats
    """(landmarks, 2, landmarks): from a shape to the derivative of its warp at each landmark."""
    levels: tuple[Level, ...]
    """Coarse to fine."""

    def fit(self, pyramid: Pyramid, start: Floats, skip: int = 0) -> Floats:
        """(landmarks, 2), pixels, as is `start`. A good start may `skip` some of the coarsest levels."""
        shape = self.shapes.nearest(start)
        for level in self.levels[skip:]:
            for _ in range(_ITERATIONS):
                error = level.texture(pyramid, shape) - level.appearance.mean
                increment = level.descent @ error + level.pull @ self.shapes.parameters(shape)
                before, shape = shape, self._composed(shape, increment)
                if np.abs(shape - before).max() < _SETTLED * 2**level.halvings:
                    break
        return shape

    def _composed(self, shape: Floats, increment: Floats) -> Floats:
        """W(x; p) <- W(x; p) o W(x; dp)^-1, at the landmarks, and then back within the model."""
        moves = (self.basis @ increment)[:, None] @ (self.stretches @ shape)
        return self.shapes.nearest(shape - moves[:, 0])


def train_fitter(
    pyramids: Sequence[Pyramid], shapes: Floats, shape_modes: int, appearance_modes: dict[int, int]
) -> Fitter:
    """`shapes` is (pictures, landmarks, 2). `appearance_modes` is by halvings, from coarse to fine."""
    model = train_shape_model(shapes, shape_modes)
    variances = np.var([model.parameters(shape) for shape in shapes], axis=0) + _LEAST_VARIANCE
    basis = np.dstack([_similarity_basis(model.mean), model.pca.modes.T.reshape(len(model.mean), 2, -1)])

    def level(halvings: int, modes: int) -> Level:
        spacing = 2**halvings
        sampler = sampler_of(model.mean, spacing)
        pairs = zip(pyramids, shapes / spacing, strict=True)
        textures = np.array([sampler.texture(pyramid[halvings], shape) for pyramid, shape in pairs])
        appearance = train_pca(textures, modes)
        noise = np.var(textures - appearance.instance(appearance.parameters(textures))) + 1e-3
        gradient = sampler.gradient(appearance.mean, model.mean, spacing)
        steepest = np.einsum("pa,pak->kp", gradient, sampler.spread(basis))
        steepest -= steepest @ appearance.modes.T @ appearance.modes
        prior = np.diag(np.append(np.full(4, 1e-6), _STIFFNESS * noise / variances))
        inverse = np.linalg.inv(steepest @ steepest.T + prior)
        return Level(
            halvings, sampler, appearance, (inverse @ steepest).astype(np.float32), inverse @ prior[:, 4:]
        )

    levels = tuple(level(*each) for each in appearance_modes.items())
    return Fitter(model, basis, _stretches(model.mean), levels)


def _similarity_basis(mean: Floats) -> Floats:
    """(landmarks, 2, 4): growing, turning and the two shifts (section 4.2.1)."""
    centred = mean - mean.mean(axis=0)
    grow = centred / np.linalg.norm(centred)
    return np.dstack([grow, grow[:, ::-1] * (-1, 1), np.broadcast_to(np.eye(2), (len(mean), 2, 2))])


def _stretches(mean: Floats) -> Floats:
    """The paper averages over the triangles at a landmark. Closed lips and profiles make those slivers."""
    offsets = mean - mean[:, None]
    weights = np.exp(-np.square(offsets / _NEIGHBOURHOOD).sum(axis=2, keepdims=True) / 4) + 0.01
    local = np.linalg.pinv(np.dstack([offsets, np.ones(offsets.shape[:2])]) * weights)
    stretches: Floats = local[:, :2] * weights.transpose(0, 2, 1)
    return stretches
