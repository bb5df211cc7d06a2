"""What validation says of one reading: its error rate, and how to turn its evidence into confidences."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from v2t_models.arrays import Floats
from v2t_models.confidence.calibration import Logistic, confidences, mixed
from v2t_models.confidence.fit import trust
from v2t_models.confidence.hypothesis import MOST_FILLER_LEAD, Hypothesis
from v2t_models.confidence.words import with_confidence
from v2t_models.language.text import some_of
from v2t_models.limits import MIN_WORDS
from v2t_models.lip_model import LipModel
from v2t_models.networks import Language
from v2t_models.results import Basis, Word
from v2t_models.validation.footing import Footing, unvalidated
from v2t_models.validation.word_trial import UNMEASURED_WORDS, WordTrial, trial_under

UNTRIED = 0.7
"""The most confidence in a word of a kind, or of a grammar, that validation never tried."""
_FEWEST_NEW_WORDS = 20

_OTHER_GRAMMAR = (
    f"The grammar allows fewer than {MIN_WORDS} of the known words that were held out. Enrol or score "
    "footage in which its sentences are said."
)
_OTHER_WORDS = (
    "Many of these words are not in the enrolment, and too few such words could be tried. Enrol or score "
    "footage in which they are said."
)


@dataclass(frozen=True)
class Assessment:
    words: tuple[Word, ...]
    error_rate: float | None
    basis: Basis


def assessed(model: LipModel, reading: Hypothesis, footing: Footing, language: Language) -> Assessment:
    tried = [
        (share, trial) for share, rung in footing.shares if (trial := trial_under(model, rung, language))
    ]
    if not tried or len(tried) < len(footing.shares):
        words = _words(reading, UNMEASURED_WORDS, np.full(len(reading.words), min(footing.ceiling, UNTRIED)))
        return Assessment(words, None, unvalidated(footing.doubt or _OTHER_GRAMMAR))
    untried = _untried(model, reading.words, tried[0][1])
    ceilings = np.minimum(footing.ceiling, np.where(untried, UNTRIED, 1))
    words = _words(reading, mixed((share, trial.calibration) for share, trial in tried), ceilings)
    if footing.doubt or 3 * sum(untried) > len(untried):
        return Assessment(words, None, unvalidated(footing.doubt or _OTHER_WORDS))
    figures = np.sum(
        [share * np.array([trial.score.error_rate, *trial.score.interval]) for share, trial in tried], 0
    )
    rate, low, high = figures.clip(0, 1).round(4).tolist()
    basis = footing.basis(min(trial.score.total for _, trial in tried), (low, high))
    if new := sorted(language.words.vocabulary - model.word_counts.keys()):
        warning = (
            f"The enrolment lacks {some_of(new, 5)}: where said, they are often read as a word that it has."
        )
        basis = replace(basis, detail=f"{basis.detail} {warning}")
    return Assessment(words, rate, basis)


def word_confidences(calibration: Logistic, evidence: Floats, misfits: Floats) -> tuple[Floats, Floats]:
    """Each word's confidence, and the share that is left to it and its rivals by the doubts that it fits.

    Validation holds only speech that fits, so it cannot measure those doubts.
    """
    fitting = np.array([trust(each) for each in misfits]) * expit(MOST_FILLER_LEAD - evidence[:, 1])
    return fitting * confidences(calibration(evidence)), fitting


def _words(reading: Hypothesis, calibration: Logistic, ceilings: Floats) -> tuple[Word, ...]:
    sure, fitting = ceilings * word_confidences(calibration, reading.evidence, reading.misfits)
    return tuple(map(with_confidence, reading.words, sure.tolist(), fitting.tolist()))


def _untried(model: LipModel, words: Sequence[Word], trial: WordTrial) -> list[bool]:
    """Words outside the enrolment, unless the trial read enough of them. Those said once were held out."""
    new = sum(model.word_counts[word] <= 1 for found in trial.found for word in found)
    return [new < _FEWEST_NEW_WORDS and not model.word_counts[word.word] for word in words]
