"""The offset between two cameras' clocks, from the opening and closing of the lips."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d
from scipy.signal import correlate, correlation_lags

from v2t_models.arrays import Floats
from v2t_models.features.windows import nearest

_RATE = 100
"""Samples a second."""
_FASTEST, _SLOWEST = 0.02, 0.12
"""Seconds. Slower movement is the rhythm that any two sentences share."""
_LONGEST_INTERVAL = 0.2
_LEAST_SHARED = 0.6
"""Of the shorter of the two. Over a brief overlap anything correlates."""


@dataclass(frozen=True)
class LipHeights:
    times: Floats
    heights: Floats


def offset_between(first: LipHeights, second: LipHeights, low: float, high: float) -> tuple[float, float]:
    """The seconds, from `low` to `high`, to add to the first's times to get the second's; and how well the
    lips then correlate, which is 0 if the two cannot overlap."""
    (one, in_one), (other, in_other) = _movement(first), _movement(second)
    offsets = correlation_lags(len(other), len(one)) / _RATE + second.times[0] - first.times[0]
    energy = correlate(other**2, in_one) * correlate(in_other, one**2)
    shared = correlate(in_other, in_one) >= _LEAST_SHARED * min(in_one.sum(), in_other.sum())
    allowed = shared & (low <= offsets) & (offsets <= high)
    correlations = allowed * correlate(other, one) / np.sqrt(np.maximum(energy, 1e-12))
    best = int(correlations.argmax())
    return float(offsets[best]), float(correlations[best])


def _movement(lips: LipHeights) -> tuple[Floats, Floats]:
    """At `_RATE`: the quick changes of height, and 1 where the face was seen."""
    times = np.arange(lips.times[0], lips.times[-1] + 1 / _RATE, 1 / _RATE)
    heights = np.interp(times, lips.times, np.log(lips.heights))
    seen = (np.abs(lips.times[nearest(lips.times, times)] - times) < _LONGEST_INTERVAL).astype(float)
    quick = gaussian_filter1d(heights, _FASTEST * _RATE) - gaussian_filter1d(heights, _SLOWEST * _RATE)
    return quick * seen, seen
