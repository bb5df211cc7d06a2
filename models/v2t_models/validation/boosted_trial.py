"""The keyword trial for the methods that use classifiers. It is run when a search first needs it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from v2t_models.arrays import Flags, Floats
from v2t_models.boosting.scanner import Scanner
from v2t_models.confidence.calibration import Logistic, fitted
from v2t_models.language.lexicon import lexicon_for
from v2t_models.lip_model import LipModel
from v2t_models.memo import per_model
from v2t_models.parallel import mapped
from v2t_models.scored_clip import joined_clip
from v2t_models.spotting.contest import Contest, term_of
from v2t_models.spotting.methods import has_classifier
from v2t_models.spotting.ratios import features, log_ratios
from v2t_models.spotting.results import Method
from v2t_models.validation.folds import KEPT
from v2t_models.validation.keyword_trial import searched, spread_of
from v2t_models.validation.rung import Rung

UNMEASURED = {"boosted": Logistic((0.36, -0.9, -0.2, -1.0)), "combined": Logistic((0.88, 0.05, 0.1))}
"""From a margin's `features`, or from the HMM's log likelihood ratio and the margin, to such a ratio."""
FEWEST_SAYINGS = 25
"""Of the words that are tried, for the trial to count."""
_MOST_CLASSIFIERS = 48
"""Over all the folds. The rungs share them."""


@dataclass(frozen=True)
class MethodTrial:
    calibration: Logistic
    miss_rate: float
    """At a confidence of a half."""


class _Tried(NamedTuple):
    """One keyword's detections in one fold."""

    evidence: Floats
    right: Flags
    priors: Floats
    sayings: int


@per_model(32)
def boosted_trial(model: LipModel, rung: Rung, method: Method) -> MethodTrial | None:
    """Each take is judged by classifiers that have not seen it. None if too few of its words have one."""
    folds = sorted({take.fold for take in rung.takes})
    parts = mapped(lambda fold: list(_tried(model, rung, method, fold, len(folds))), folds)
    tried = [each for part in parts for each in part]
    if (sayings := sum(each.sayings for each in tried)) < FEWEST_SAYINGS:
        return None
    evidence, right, priors = map(np.concatenate, zip(*(each[:3] for each in tried), strict=True))
    calibration = fitted(UNMEASURED[method], evidence, right, priors)
    found = np.count_nonzero(right & (calibration(evidence) + priors > 0))
    return MethodTrial(calibration, 1 - int(found) / sayings)


def _tried(model: LipModel, rung: Rung, method: Method, fold: int, folds: int) -> Iterator[_Tried]:
    takes, said = rung.takes, np.concatenate([take.words for take in rung.takes])
    in_fold = np.array([take.fold == fold for take in takes])
    own_words = said[in_fold.repeat([len(take.words) for take in takes])]
    word_at = rung.word_at[in_fold.repeat([len(take.clip.peaks) for take in takes])]
    clip = joined_clip([take.clip for take in takes if take.fold == fold])
    contest, scanner = Contest(model, clip.shortfalls), Scanner(model, clip, word_at >= 0, fold)
    for word in spread_of(_candidates(model, rung, fold), _MOST_CLASSIFIERS // folds):
        term = term_of(model, word, lexicon_for([word], model.provenance.pronunciations)[word])
        found = searched(scanner if method == "boosted" else contest, term, said == word, word_at)
        margins = scanner.margins(term, found.ends)
        if method == "boosted":
            evidence = features(term, margins)
        else:
            evidence = np.column_stack([log_ratios(rung.spotting, [term], found.leads[None])[0], margins])
        yield _Tried(evidence, found.right, np.full(len(margins), term.prior), int(sum(own_words == word)))


def _candidates(model: LipModel, rung: Rung, fold: int) -> list[str]:
    """Every saying of a word that has a classifier. A simulated rung may lack takes that the first has."""
    takes = (rung if fold == KEPT else model.rungs[0]).takes
    said = [word for take in takes if take.fold == fold for word in take.words if word in model.word_counts]
    lexicon = lexicon_for(said, model.provenance.pronunciations)
    return [word for word in said if has_classifier(model, frozenset(lexicon[word]), fold)]
