"""Whether the lips bear out a reading at all.

A posterior compares a word only with its rivals, so any footage yields a winner. Misfit asks instead how far
the path falls below each frame's best state, and how weak that best state is. It is judged against the misfit
of the person's own held-out speech in the same conditions.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import uniform_filter1d

from v2t_models.arrays import Flags, Floats
from v2t_models.features.timeline import RATE
from v2t_models.scored_clip import ScoredClip

MOST_MISFIT = 5.0
"""Spreads above the usual."""
_TRUST = (1.5, 4.0, MOST_MISFIT), (1.0, 0.2, 0.1)
_PEAK_WEIGHT = 1.0
_WINDOW = 4 * RATE + 1
_STEADY_FRAMES = RATE
"""Less speech than this varies more by chance, and is judged more leniently."""
_LEAST_SPREAD = 0.02


@dataclass(frozen=True)
class UsualFit:
    middle: float
    spread: float
    peak_weight: float = _PEAK_WEIGHT

    def misfit(self, clip: ScoredClip, visual: Floats, speaking: Flags) -> Floats:
        """(frames,), in spreads, of the speech around each frame. `visual` is a path's scaled scores."""
        means, frames = _local_means(-visual - self.peak_weight * clip.peaks, speaking & clip.timeline.seen)
        spreads: Floats = (
            (means - self.middle) / self.spread * np.sqrt(np.minimum(frames / _STEADY_FRAMES, 1))
        )
        return spreads


UNMEASURED_FIT = UsualFit(0.08, 0.03, peak_weight=0)
"""For a model with no held-out speech. Peaks differ between scorers, so it does without them."""


def usual_fit(paths: Sequence[tuple[ScoredClip, Floats, Flags]]) -> UsualFit:
    """From what `UsualFit.misfit` takes, for takes of the person's own speech."""
    values = np.concatenate(
        [
            _local_means(-visual - _PEAK_WEIGHT * clip.peaks, counted)[0][counted]
            for clip, visual, speaking in paths
            for counted in [speaking & clip.timeline.seen]
        ]
    )
    if not len(values):
        return UNMEASURED_FIT
    middle, high = np.percentile(values, [50, 84]).tolist()
    return UsualFit(middle, max(high - middle, _LEAST_SPREAD))


def trust(misfit: float) -> float:
    """The share of its confidence that a word keeps."""
    return float(np.interp(misfit, *_TRUST))


def _local_means(values: Floats, counted: Flags) -> tuple[Floats, Floats]:
    """The mean of the counted values around each frame, and how many they are."""
    sums, frames = _WINDOW * uniform_filter1d(
        [values * counted, counted], _WINDOW, output=float, mode="constant"
    )
    return sums / np.maximum(frames, 1), np.maximum(frames, 0)
