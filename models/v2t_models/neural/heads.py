"""The network's two outputs, and how they become a score for every HMM state.

One softmax is over all the states. The other is over the general ones only, phones and visemes, so that every
frame of a word also teaches its phones, and a word that was never enrolled has scores that can compete.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import log_softmax, softmax

from v2t_models.arrays import Floats, Integers
from v2t_models.neural.architecture import Array
from v2t_models.recognition.units import SILENCE_STATES, Units

_OWN_SHARE = 0.7
"""Of a word-specific state's score. The rest is its phone's."""
_LINEAR_SHARE, _LINEAR_HANDICAP = 0.55, 2.0
"""The second opinion's best state is put this far below the network's, so it never upsets a known word."""
_PRIOR_POWER = 0.7
_PRIOR_FLOOR = 0.1
"""Against a uniform prior, so that a class which was hardly seen does not win by being rare."""


@dataclass(frozen=True)
class Heads:
    units: Units

    @property
    def classes(self) -> int:
        return self.units.states + len(self._general_states)

    @cached_property
    def general_class(self) -> Integers:
        """(states,): each state's class in the second softmax."""
        general = np.where(self.units.word_of > 0, self.units.parents, np.arange(self.units.states))
        return np.searchsorted(self._general_states, general)

    def scores(self, logits: Floats, priors: Floats, linear: Floats) -> Floats:
        """(frames, classes) to (frames, states): posteriors over `priors`, which stand for likelihoods.

        `linear` is a second opinion on the general states, which are all that an unenrolled word has. Its
        best is 0 in each frame.
        """
        own_logits, general_logits = tied(logits, self.general_class)
        own = log_softmax(own_logits, axis=1) - _log_prior(priors)
        general_priors = np.bincount(self.general_class, priors) @ self.within
        general = np.log(softmax(general_logits, axis=1) @ self.within + 1e-30) - _log_prior(general_priors)
        share = np.where(self.units.word_of > 0, _OWN_SHARE, 0).astype(np.float32)
        scores: Floats = share * own + (1 - share) * general[:, self.general_class]
        spoken = np.s_[:, len(SILENCE_STATES) : len(self.within)]
        opinion = linear[spoken] + scores.max(axis=1, keepdims=True) - _LINEAR_HANDICAP
        scores[spoken] += _LINEAR_SHARE * (opinion - scores[spoken])
        return scores

    @cached_property
    def _general_states(self) -> Integers:
        return np.flatnonzero(self.units.word_of == 0)

    @cached_property
    def within(self) -> Floats:
        """(general, general): 1 where the row is the column, or is a phone of the column's viseme."""
        within = np.eye(len(self._general_states), dtype=np.float32)
        within[np.arange(len(within)), self.general_class[self.units.parents[self._general_states]]] = 1
        return within


def tied(logits: Array, general_class: Array) -> tuple[Array, Array]:
    """Each softmax's logits. A state's own are added to its phone's, so it has only a difference to learn."""
    own, general = logits[..., : len(general_class)], logits[..., len(general_class) :]
    return own + general[..., general_class], general


def _log_prior(priors: Floats) -> Floats:
    return np.asarray(_PRIOR_POWER * np.log(priors + _PRIOR_FLOOR / len(priors)), np.float32)
