"""A point distribution model: what is left of a shape when position, size and roll are taken away."""

from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.geometry import fit_similarity, inverted, transformed
from v2t_models.kernel import kernel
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
        return nearest_shape(shape, self.mean, self.pca.modes)


@kernel
def aligned(shape: Floats, target: Floats) -> Floats:
    return transformed(fit_similarity(shape, target), shape)


@kernel
def nearest_shape(shape: Floats, mean: Floats, modes: Floats) -> Floats:
    """`ShapeModel.nearest`, for other kernels to call."""
    pose = fit_similarity(shape, mean)
    offsets, made = (transformed(pose, shape) - mean).ravel(), mean.flatten()
    for mode in modes:
        parameter = 0.0
        for place in range(len(mode)):
            parameter += mode[place] * offsets[place]
        for place in range(len(mode)):
            made[place] += parameter * mode[place]
    return transformed(inverted(pose), made.reshape(mean.shape))


def train_shape_model(shapes: Floats, modes: int) -> ShapeModel:
    """Generalised Procrustes analysis, then PCA. `shapes` is (samples, landmarks, 2), roughly in one pose."""
    anchor = mean = shapes.mean(axis=0)
    for _ in range(_PROCRUSTES_PASSES):
        shapes = np.array([aligned(shape, mean) for shape in shapes])
        mean = aligned(shapes.mean(axis=0), anchor)
    return ShapeModel(train_pca(shapes.reshape(len(shapes), -1), modes))
