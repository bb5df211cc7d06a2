"""Per-talker normalisation, and deltas."""

from dataclasses import dataclass

import cv2
import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.timeline import RATE, window_of

_DRIFT_SECONDS = 6
_PRIOR_SECONDS = 0.3
"""The talker's mean counts as this much footage, so that a take of one word does not cancel that word."""
_DELTA_REACH = 3


@dataclass(frozen=True)
class Normaliser:
    mean: Floats
    deviation: Floats

    def __call__(self, features: Floats) -> Floats:
        """Z-scores, (frames, dimensions), less their slow drift, which is lighting and pose."""
        scores = (features - self.mean) / self.deviation
        return scores - drift_of(scores, RATE)


def train_normaliser(frames: Floats) -> Normaliser:
    return Normaliser(frames.mean(axis=0), frames.std(axis=0) + np.float32(1e-3))


def drift_of(centred: Floats, rate: float) -> Floats:
    """The local mean of (frames, dimensions) values, from which the talker's mean has been taken."""
    width = 2 * round(_DRIFT_SECONDS * rate / 2) + 1
    sums, counts = (
        cv2.boxFilter(values, -1, (1, width), normalize=False, borderType=cv2.BORDER_CONSTANT)
        for values in (centred, np.ones((len(centred), 1), np.float32))
    )
    drift: Floats = sums / (counts + _PRIOR_SECONDS * rate)
    return drift


def deltas(features: Floats) -> Floats:
    """The least-squares slope of (frames, dimensions), per frame."""
    offsets = np.arange(-_DELTA_REACH, _DELTA_REACH + 1)
    return (offsets / (offsets @ offsets)).astype(np.float32) @ features[window_of(len(features), offsets)]


def with_deltas(features: Floats) -> Floats:
    """(frames, dimensions) to (frames, 3 x dimensions): values, slopes, and the slopes' slopes."""
    slopes = deltas(features)
    return np.hstack([features, slopes, deltas(slopes)])
