"""Per-talker normalisation, and deltas."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import uniform_filter1d

from v2t_models.arrays import Floats
from v2t_models.features.timeline import RATE, window_of

_DRIFT_FRAMES = 6 * RATE + 1
_PRIOR_FRAMES = 0.3 * RATE
"""The talker's mean counts as this many frames, so that a take of one word does not cancel that word."""
_DELTA_REACH = 3


@dataclass(frozen=True)
class Normaliser:
    mean: Floats
    deviation: Floats

    def __call__(self, features: Floats) -> Floats:
        """Z-scores, (frames, dimensions), less their slow drift, which is lighting and pose."""
        scores = (features - self.mean) / self.deviation
        frames = uniform_filter1d(np.ones((len(scores), 1), np.float32), _DRIFT_FRAMES, 0, mode="constant")
        drift = uniform_filter1d(scores, _DRIFT_FRAMES, 0, mode="constant")
        normalised: Floats = scores - drift / (frames + _PRIOR_FRAMES / _DRIFT_FRAMES)
        return normalised


def train_normaliser(takes: Sequence[Floats]) -> Normaliser:
    frames = np.concatenate(takes)
    return Normaliser(frames.mean(axis=0), frames.std(axis=0) + np.float32(1e-6))


def deltas(features: Floats) -> Floats:
    """The least-squares slope of (frames, dimensions), per frame."""
    offsets = np.arange(-_DELTA_REACH, _DELTA_REACH + 1)
    return (offsets / (offsets @ offsets)).astype(np.float32) @ features[window_of(len(features), offsets)]


def with_deltas(features: Floats) -> Floats:
    """(frames, dimensions) to (frames, 3 x dimensions): values, slopes, and the slopes' slopes."""
    slopes = deltas(features)
    return np.hstack([features, slopes, deltas(slopes)])
