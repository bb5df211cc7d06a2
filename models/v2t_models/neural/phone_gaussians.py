"""A Gaussian for each state of each phone and viseme, with one covariance, over a tenth of a second.

A network takes a word that it has never seen for the nearest that it has, and is sure of it. A linear model
cannot learn whole words, so it still finds the phones in a new one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.timeline import PICTURE_STRIDE
from v2t_models.neural.heads import Heads
from v2t_models.neural.inputs import Inputs, centre_crops
from v2t_models.neural.splicing import Lesson
from v2t_models.recognition.units import SILENCE_STATES

_COMPONENTS = 64
_COPIES = 3
"""Of each take: the real one and two simulated."""
_SHRINKAGE = 0.2
_VISEME_PRIOR = 10
"""A phone's mean starts as this many pictures of its viseme's."""
_SOFTENING = 0.55


@dataclass(frozen=True)
class PhoneGaussians:
    projection: Floats
    weights: Floats
    """(features, `PICTURE_STRIDE` x general states)."""
    biases: Floats

    def scores(self, inputs: Inputs) -> Floats:
        """(frames, general states): log likelihoods, less each frame's best."""
        scores = _features(inputs, self.projection) @ self.weights + self.biases
        scores = scores.reshape(PICTURE_STRIDE * len(scores), -1)
        return np.asarray(_SOFTENING * (scores - scores.max(axis=1, keepdims=True)), np.float32)


def train_phone_gaussians(lessons: Sequence[Lesson], heads: Heads, projection: Floats) -> PhoneGaussians:
    """A picture stands for `PICTURE_STRIDE` frames, and each of those has means of its own."""
    projection, classes = projection[:, :_COMPONENTS].copy(), len(heads.within)
    size = _features(lessons[0].copies[0], projection).shape[1]
    counts, sums, scatter = (
        np.zeros((PICTURE_STRIDE, classes)),
        np.zeros((PICTURE_STRIDE, classes, size)),
        np.zeros((size, size)),
    )
    for lesson in lessons:
        labels = heads.general_class[lesson.states_at(np.arange(len(lesson.copies[0].mouths))).clip(0)]
        members = np.eye(classes, dtype=np.float32)[labels.reshape(-1, PICTURE_STRIDE)].transpose(1, 2, 0)
        members[:, SILENCE_STATES] = 0
        for features in (_features(copy, projection) for copy in lesson.copies[:_COPIES]):
            counts += members.sum(axis=2)
            sums += members @ features
            scatter += (features.T * members.sum(axis=(0, 1))) @ features
    flat = sums.reshape(-1, size)
    covariance = (scatter - (flat.T / np.maximum(counts.ravel(), 1)) @ flat) / max(counts.sum(), 1)
    covariance += (_SHRINKAGE * covariance.diagonal().mean() + 1e-6) * np.eye(size)
    means = _backed_off(heads, counts[..., None], sums).reshape(-1, size)
    weights = np.linalg.solve(covariance, means.T)
    return PhoneGaussians(
        projection, weights.astype(np.float32), (-(weights * means.T).sum(axis=0) / 2).astype(np.float32)
    )


def _backed_off(heads: Heads, counts: Floats, sums: Floats) -> Floats:
    """A viseme's mean is of all its phones."""
    counts, sums = heads.within.T @ counts, heads.within.T @ sums
    parents = (sums / np.maximum(counts, 1))[:, heads.units.parents[: len(heads.within)]]
    means: Floats = (sums + _VISEME_PRIOR * parents) / (counts + _VISEME_PRIOR)
    return means


def _features(inputs: Inputs, projection: Floats) -> Floats:
    """(pictures, features): each picture's components and parameters, with their changes before and after."""
    values = np.hstack([centre_crops(inputs.mouths) @ projection, inputs.parameters])
    changes = np.diff(values, axis=0, prepend=values[:1], append=values[-1:])
    changes[:, :_COMPONENTS] *= 3
    return np.hstack([values, changes[:-1], changes[1:]])
