"""One rate for a clip whose passages each have their own, or none."""

from collections.abc import Sequence

import numpy as np

from v2t_models.arrays import Floats

_MOST_UNVALIDATED = 1 / 3


def pooled(rates: Sequence[float | None], sizes: Sequence[float]) -> tuple[int, Floats | None]:
    """The place of the passage that speaks for all, and each one's weight, unless too much has no rate."""
    weights = np.where([rate is not None for rate in rates], sizes, 0)
    if weights.sum() <= (1 - _MOST_UNVALIDATED) * sum(sizes):
        return int(np.argmax(sizes - weights)), None
    return int(weights.argmax()), weights / weights.sum()
