"""How well confidences and likelihood ratios say what they should."""

import numpy as np

from v2t_models.arrays import Flags, Floats
from v2t_models.validation.sheet import Bin

_BINS = 10


def reliability(confidences: Floats, right: Flags) -> tuple[Bin, ...]:
    """Bins a tenth wide. Empty ones are left out."""
    bins = np.minimum((confidences * _BINS).astype(int), _BINS - 1)
    return tuple(
        Bin(
            int(inside.sum()),
            round(float(confidences[inside].mean()), 4),
            round(float(right[inside].mean()), 4),
        )
        for inside in bins == np.unique(bins)[:, None]
    )


def calibration_error(bins: tuple[Bin, ...]) -> float:
    """The expected calibration error. With a few hundred words, chance alone gives about 0.02."""
    words = sum(each.words for each in bins)
    return round(sum(each.words * abs(each.confidence - each.right) for each in bins) / max(words, 1), 4)


def cllr(log_ratios: Floats, true: Flags) -> float:
    """The log likelihood ratio cost (Bruemmer and du Preez 2006), in bits."""
    costs = np.logaddexp(0, np.where(true, -log_ratios, log_ratios)) / np.log(2)
    return float(costs[true].mean() + costs[~true].mean()) / 2
