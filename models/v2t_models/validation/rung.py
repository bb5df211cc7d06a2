"""Takes with known words in one set of conditions, kept as scores, and what was measured on them."""

from dataclasses import dataclass, field

import numpy as np

from v2t_models.arrays import Integers
from v2t_models.confidence.calibration import Logistic
from v2t_models.confidence.fit import UsualFit
from v2t_models.scored_clip import ScoredClip
from v2t_models.validation.sheet import Row


@dataclass(frozen=True, eq=False)
class KnownTake:
    words: tuple[str, ...]
    clip: ScoredClip
    """By a scorer that was not fitted to it."""
    fold: int
    """`KEPT` if it is no part of the enrolment."""


@dataclass(frozen=True)
class Spotting:
    """From a word's lead over the filler to the logarithm of its likelihood ratio."""

    enrolled: Logistic
    spelled: Logistic
    """For a word that has only its phones' units."""

    def of(self, enrolled: bool) -> Logistic:
        return self.enrolled if enrolled else self.spelled


UNMEASURED_SPOTTING = Spotting(Logistic((1.2, 0.0, 0.0, 0.2)), Logistic((1.8, -0.2, 0.7, 2.5)))


@dataclass(frozen=True, eq=False)
class Rung:
    row: Row
    takes: tuple[KnownTake, ...]
    usual: UsualFit
    spotting: Spotting
    word_at: Integers = field(default_factory=lambda: np.empty(0, int))
    """(frames,), through all the takes: by forced alignment, the place among their words, or -1."""
