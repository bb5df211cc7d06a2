"""Likelihood ratios, as far as validation can bear them out."""

import math
from collections.abc import Sequence

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.decoding.filler import WORD_COST
from v2t_models.spotting.contest import Term
from v2t_models.validation.rung import Spotting

MOST_RATIO = 10_000
"""A validation holds about this many pairs of a keyword and a spoken word, so it can show no more."""


def log_ratios(spotting: Spotting, phrase: Sequence[Term], leads: Floats) -> Floats:
    """(words, placings), from leads of that shape: for each word, against an average other word."""
    return np.array(
        [spotting.of(term.enrolled)(features(term, lead)) for term, lead in zip(phrase, leads, strict=True)]
    )


def features(term: Term, leads: Floats) -> Floats:
    """(placings, 3). What a lead means depends on how well the word is learned, and on its length."""
    return np.column_stack(
        [
            leads - WORD_COST,
            np.broadcast_to([term.prior - WORD_COST, min(term.phones, 6) - 3], (len(leads), 2)),
        ]
    )


def stated_ratio(log_ratio: float, trusted: float = 1.0) -> float:
    """To three figures. Evidence that is only partly `trusted` is drawn towards 1."""
    limit = math.log(MOST_RATIO)
    return float(f"{math.exp(trusted * min(max(log_ratio, -limit), limit)):.3g}")
