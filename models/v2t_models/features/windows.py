"""Judging each moment by its neighbours."""

import numpy as np

from v2t_models.arrays import Floats, Integers


def neighbours(count: int, size: int) -> Integers:
    """(count, size at most): the places around each. Windows slide in at the ends, so that all are full."""
    size = min(size, count)
    firsts: Integers = (np.arange(count) - size // 2).clip(0, count - size)
    return firsts[:, None] + np.arange(size)


def running_median(values: Floats, size: int) -> Floats:
    """Along the first axis."""
    windows = np.sort(values[neighbours(len(values), size)], axis=1)
    width = windows.shape[1]
    return (windows[:, (width - 1) // 2] + windows[:, width // 2]) / 2


def nearest(times: Floats, wanted: Floats) -> Integers:
    """For each of `wanted`, the place of the closest of `times`, which rise."""
    return np.searchsorted((times[1:] + times[:-1]) / 2, wanted)
