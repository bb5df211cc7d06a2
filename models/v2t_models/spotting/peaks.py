"""From a score for every end time to separate detections."""

import numpy as np
from scipy.signal import find_peaks

from v2t_models.arrays import Floats, Integers

LEAST_LEAD = -12.0
"""Further behind the filler than this, a word fits no better than it does on silence."""
_MOST_SHARED = 0.3


def local_best(leads: Floats) -> Integers:
    """The boundaries at which `leads` peaks, far enough ahead to count."""
    floored = np.pad(np.maximum(leads, LEAST_LEAD), 1, constant_values=LEAST_LEAD)
    peaks: Integers = find_peaks(floored)[0] - 1
    return peaks


def separate(values: Floats, starts: Integers, ends: Integers) -> list[int]:
    """The detections, best first, that share little of their frames with any better one."""
    taken, kept = np.zeros(ends.max(initial=0), bool), []
    for place in np.argsort(-values, kind="stable").tolist():
        frames = taken[starts[place] : ends[place]]
        if np.count_nonzero(frames) <= _MOST_SHARED * len(frames):
            frames[:] = True
            kept.append(place)
    return kept
