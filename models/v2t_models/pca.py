"""Principal components, for shape and for appearance alike (Bowden et al. 2012, equations 4 and 5)."""

from collections.abc import Sequence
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

    def explained(self, samples: Floats) -> tuple[float, ...]:
        """The share of the samples' variance that the first mode holds, then the first two, and so on."""
        total = samples.var(axis=0).sum() + 1e-12
        return tuple((self.parameters(samples).var(axis=0).cumsum() / total).tolist())


def modes_for(share: float, explained: Sequence[float]) -> int:
    """The fewest that hold that share of the variance, or else all."""
    return min(int(np.searchsorted(explained, share)) + 1, len(explained))


def train_pca(samples: Floats, modes: int) -> Pca:
    """`samples` is (samples, dimensions). Very few samples give fewer modes than asked for."""
    mean = samples.mean(axis=0)
    _, _, directions = randomized_svd(samples - mean, min(modes, *samples.shape), random_state=0)
    return Pca(mean, np.ascontiguousarray(directions))
