"""Where a phrase may be in a stretch, and each word's likelihood ratio there, by any of the methods."""

from collections.abc import Sequence

import numpy as np

from v2t_models.arrays import Floats, Integers
from v2t_models.boosting.scanner import Scanner
from v2t_models.lip_model import LipModel
from v2t_models.spotting.contest import Contest, Term
from v2t_models.spotting.methods import has_classifier
from v2t_models.spotting.peaks import local_best
from v2t_models.spotting.ratios import features, log_ratios
from v2t_models.spotting.results import Method
from v2t_models.spotting.stretch import Stretch


class Spotter:
    def __init__(self, model: LipModel, stretch: Stretch, method: Method) -> None:
        self._model, self._stretch, self._method = model, stretch, method
        self._contest = Contest(model, stretch.speech.clip.shortfalls)
        self._scanner = Scanner(model, stretch.speech.clip, stretch.speech.path.speaking)

    def edges(self, phrase: Sequence[Term]) -> Integers:
        """(words + 1, placings), of those that can be read. `combined` judges the HMM's placings."""
        placings = (self._scanner if self._method == "boosted" else self._contest).alone(phrase)
        edges = placings.edges[:, local_best(placings.lead)]
        return edges[:, self._stretch.readable(edges)]

    def log_ratios(self, phrase: Sequence[Term], ends: Integers) -> Floats:
        """(words, placings), for words that end at boundaries of that shape."""
        return np.array([self._word_ratios(term, at) for term, at in zip(phrase, ends, strict=True)])

    def _word_ratios(self, term: Term, ends: Integers) -> Floats:
        calibration = self._stretch.boosting
        if calibration and self._method == "boosted":
            return calibration(features(term, self._scanner.margins(term, ends)))
        leads = self._contest.word_leads([term], ends[None])
        ratios: Floats = log_ratios(self._stretch.footing.spotting, [term], leads)[0]
        if calibration and has_classifier(self._model, term.said):
            return calibration(np.column_stack([ratios, self._scanner.margins(term, ends)]))
        return ratios
