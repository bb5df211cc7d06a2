"""Hierarchical LDA (Potamianos et al. 2004): discriminants of one frame, then of a window of those."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import scipy.linalg

from v2t_models.arrays import Floats, Integers
from v2t_models.features.timeline import window_of

UNLABELLED = -1

_FRAME_DIMENSIONS = 48
_DIMENSIONS = 32
_OFFSETS = np.arange(-12, 13, 3)
"""Feature frames. Closer ones would add nothing, being splined from the same pictures."""
_SHRINKAGE = 0.01


@dataclass(frozen=True)
class Hilda:
    within_frame: Floats
    across_frames: Floats

    def __call__(self, features: Floats) -> Floats:
        """(frames, dimensions) to (frames, discriminants)."""
        return _stacked(features @ self.within_frame) @ self.across_frames


def train_hilda(takes: Sequence[Floats], labels: Sequence[Integers]) -> Hilda:
    """`labels` gives each frame's class, or `UNLABELLED`."""
    within_frame = discriminants(takes, labels, _FRAME_DIMENSIONS)
    windows = (_stacked(take @ within_frame) for take in takes)
    return Hilda(within_frame, discriminants(windows, labels, _DIMENSIONS))


def discriminants(takes: Iterable[Floats], labels: Sequence[Integers], count: int) -> Floats:
    """Fisher's projection, (dimensions, count), scaled to unit variance within classes.

    It needs only sums, which are gathered take by take so that the stacked frames are never held at once.
    """
    classes = max(int(label.max()) for label in labels) + 1
    sizes = np.bincount(np.concatenate([label[label != UNLABELLED] for label in labels]), minlength=classes)
    sums: Floats = np.zeros(())
    scatter: Floats = np.zeros(())
    for take, label in zip(takes, labels, strict=True):
        frames, known = take[label != UNLABELLED], label[label != UNLABELLED]
        sums = sums + (known == np.arange(classes)[:, None]).astype(np.float32) @ frames
        scatter = scatter + frames.T @ frames
    means = sums / np.maximum(sizes, 1)[:, None]
    within = (scatter - means.T @ sums) / sizes.sum()
    within += (_SHRINKAGE * within.diagonal().mean() + 1e-6) * np.eye(len(within))
    # Classes count by the root of their size, or silence, which is often half the footage, would dominate.
    between = np.cov(means.T, aweights=np.sqrt(sizes), bias=True)
    _, directions = scipy.linalg.eigh(between, within)
    return np.ascontiguousarray(directions[:, ::-1][:, :count], np.float32)


def _stacked(features: Floats) -> Floats:
    return features[window_of(len(features), _OFFSETS)].reshape(len(features), -1)
