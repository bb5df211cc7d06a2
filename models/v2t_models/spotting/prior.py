"""How likely a keyword is before the lips are seen."""

import math

from v2t_models.lip_model import LipModel

_RAREST = 1 / 500
"""Of the words spoken. A word that somebody has reason to search for is taken to be no rarer."""


def prior_log_odds(model: LipModel, word: str) -> float:
    """That a given spoken word is this one: as often as in the enrolment."""
    share = min(max(model.word_counts[word] / model.word_counts.total(), _RAREST), 0.5)
    return math.log(share / (1 - share))
