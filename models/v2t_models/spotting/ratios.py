"""Likelihood ratios, as far as validation can bear them out."""

import math

from v2t_models.arrays import Floats
from v2t_models.spotting.contest import Term
from v2t_models.validation.rung import Spotting

MOST_RATIO = 10_000
"""A validation holds about this many pairs of a keyword and a spoken word, so it can show no more."""


def log_ratios(spotting: Spotting, term: Term, leads: Floats) -> Floats:
    return (spotting.enrolled if term.enrolled else spotting.spelled)(leads[:, None])


def stated_ratio(log_ratio: float, trusted: float = 1.0) -> float:
    """To three figures. Evidence that is only partly `trusted` is drawn towards 1."""
    limit = math.log(MOST_RATIO)
    return float(f"{math.exp(trusted * min(max(log_ratio, -limit), limit)):.3g}")
