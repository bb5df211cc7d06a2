"""Principal components, for shape and for appearance alike (Bowden et al. 2012, equations 4 and 5)."""

from dataclasses import dataclass

import numpy as np
from sklearn.utils.extmath import randomized_svd

from v2t_models.arrays import Floats


@dataclass(frozen=True)
class Pca:
    mean: Floats
    """(dimensions,)."""
    modes: Floats
    """(modes, dimensions), orthonormal, largest variance first."""

    def parameters(self, samples: Floats) -> Floats:
        """(..., dimensions) to (..., modes)."""
        return (samples - self.mean) @ self.modes.T

    def instance(self, parameters: Floats) -> Floats:
        """(..., modes) to (..., dimensions)."""
        return self.mean + parameters @ self.modes


def train_pca(samples: Floats, modes: int) -> Pca:
    """`samples` is (samples, dimensions). Very few samples give fewer modes than asked for."""
    mean = samples.mean(axis=0)
    _, _, directions = randomized_svd(samples - mean, min(modes, *samples.shape), random_state=0)
    return Pca(mean, np.ascontiguousarray(directions))
