"""A point distribution model: what is left of a shape when position, size and roll are taken away."""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.geometry import fit_similarity, inverted, transformed
from v2t_models.pca import Pca, train_pca

_PROCRUSTES_PASSES = 3


@dataclass(frozen=True)
class ShapeModel:
    pca: Pca

    @property
    def mean(self) -> Floats:
        """(landmarks, 2)."""
        return self.pca.mean.reshape(-1, 2)

    def parameters(self, shape: Floats) -> Floats:
        """(landmarks, 2) in any pose to (modes,)."""
        return self.pca.parameters(aligned(shape, self.mean).ravel())

    def nearest(self, shape: Floats) -> Floats:
        """The closest shape that the model can make, in the pose of `shape`."""
        pose = fit_similarity(shape, self.mean)
        parameters = self.pca.parameters(transformed(pose, shape).ravel())
        return transformed(inverted(pose), self.pca.instance(parameters).reshape(-1, 2))


def aligned(shape: Floats, target: Floats) -> Floats:
    return transformed(fit_similarity(shape, target), shape)


def train_shape_model(shapes: Floats, modes: int) -> ShapeModel:
    """Generalised Procrustes analysis, then PCA. `shapes` is (samples, landmarks, 2), roughly in one pose."""
    anchor = mean = shapes.mean(axis=0)
    for _ in range(_PROCRUSTES_PASSES):
        shapes = np.array([aligned(shape, mean) for shape in shapes])
        mean = aligned(shapes.mean(axis=0), anchor)
    return ShapeModel(train_pca(shapes.reshape(len(shapes), -1), modes))
