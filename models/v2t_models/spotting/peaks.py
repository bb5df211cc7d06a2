"""From a score for every end time to separate detections."""

import numpy as np
from scipy.signal import find_peaks

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.kernel import kernel

LEAST_LEAD = -12.0
"""Further behind the filler than this, a word fits no better than it does on silence."""
_MOST_SHARED = 0.3


def local_best(leads: Floats) -> Integers:
    """The boundaries at which `leads` peaks, far enough ahead to count."""
    floored = np.concatenate([[LEAST_LEAD], np.maximum(leads, LEAST_LEAD), [LEAST_LEAD]])
    peaks: Integers = find_peaks(floored)[0] - 1
    return peaks


def best_near(leads: Floats, boundaries: Integers, slip: int) -> Floats:
    """The highest of `leads` within `slip` frames of each boundary."""
    best: Floats = leads.take(np.arange(-slip, slip + 1)[:, None] + boundaries, mode="clip").max(axis=0)
    return best


def separate(values: Floats, starts: Integers, ends: Integers) -> list[int]:
    """The detections, best first, that share little of their frames with any better one."""
    order = np.argsort(-values, kind="stable")
    kept: list[int] = order[_apart(starts[order], ends[order])].tolist()
    return kept


@kernel
def _apart(starts: Integers, ends: Integers) -> Flags:
    kept, taken = np.zeros(len(ends), np.bool_), np.zeros(ends.max() if len(ends) else 0, np.bool_)
    for place in range(len(ends)):
        frames = taken[starts[place] : ends[place]]
        if frames.sum() <= _MOST_SHARED * len(frames):
            frames[:] = kept[place] = True
    return kept
