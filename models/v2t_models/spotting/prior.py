"""How likely a keyword is before the lips are seen."""

import math
from collections.abc import Sequence

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.lip_model import LipModel

_RAREST = 1 / 500
"""Of the words spoken. A word that somebody has reason to search for is taken to be no rarer."""
_IN_ITS_PHRASE = math.log(1 / 10)
"""The odds of a word, given the rest of a phrase that somebody searches for."""


def prior_log_odds(model: LipModel, word: str) -> float:
    """That a given spoken word is this one: as often as in the enrolment."""
    share = min(max(model.word_counts[word] / model.word_counts.total(), _RAREST), 0.5)
    return math.log(share / (1 - share))


def phrase_log_odds(log_ratios: Floats, priors: Sequence[float]) -> Floats:
    """From (words, placings) log likelihood ratios: against speech that differs in one word, or in all."""
    following = np.maximum(priors, _IN_ITS_PHRASE)
    all_differ = log_ratios.sum(axis=0) + following.sum() - np.max(following - priors)
    odds: Floats = np.minimum((log_ratios + following[:, None]).min(axis=0), all_differ)
    return odds
