"""Sliding each word's classifier along a clip, and joining the words of a phrase."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np

from v2t_models.arrays import Flags, Floats, Integers
from v2t_models.boosting.classifier import SHORTEST, Said, classifier_of
from v2t_models.features.timeline import PICTURE_STRIDE, RATE
from v2t_models.features.windows import nearest
from v2t_models.lip_model import LipModel
from v2t_models.scored_clip import ScoredClip
from v2t_models.spotting.contest import LONGEST_PAUSE, Placings, Term
from v2t_models.spotting.peaks import best_near
from v2t_models.validation.folds import KEPT

_SLIP = SHORTEST - 2
"""Frames by which a window may miss its word's edge. Less than any window, so that words stay in order."""


class Scanner:
    """Places words as a `Contest` does, with a classifier's margin for a lead."""

    def __init__(self, model: LipModel, clip: ScoredClip, speaking: Flags, without: int = KEPT) -> None:
        """`speaking` is (frames,). The classifiers have not seen the fold `without`."""
        self._spoken = np.append(0, np.cumsum(speaking))
        self._scanned = lru_cache(maxsize=16)(partial(_scan, model, clip, without))

    def alone(self, phrase: Sequence[Term]) -> Placings:
        """A phrase's lead is the mean of its words' margins."""
        first, *rest = (self._scanned(term.said) for term in phrase)
        total, edges = np.where(first.edges[1] >= SHORTEST, first.lead, -np.inf), first.edges
        for word in rest:
            before, best = self._best_before(total, word.edges[0])
            total, edges = best + word.lead, np.vstack([edges[:, before], word.edges[1]])
        return Placings(total / len(phrase), edges)

    def margins(self, term: Term, ends: Integers) -> Floats:
        """Of the word's best window that ends at about each of the boundaries."""
        return best_near(self._scanned(term.said).lead, ends, _SLIP)

    def _best_before(self, scores: Floats, starts: Integers) -> tuple[Integers, Floats]:
        """For each start, the best boundary that at most a pause parts from it, and its score."""
        ends = (starts[:, None] - np.arange(-_SLIP, LONGEST_PAUSE + 1)).clip(0, len(scores) - 1)
        paused = self._spoken[starts, None] - self._spoken[ends] <= _SLIP
        allowed = np.where(paused, scores[ends], -np.inf)
        return ends[np.arange(len(ends)), allowed.argmax(axis=1)], allowed.max(axis=1)


def _scan(model: LipModel, clip: ScoredClip, without: int, said: Said) -> Placings:
    """Windows end at the same times on the clip's clock, however it has been cut."""
    classifier, boundaries = classifier_of(model, said, without), np.arange(len(clip.timeline.edges))
    ends = np.flatnonzero((np.rint(clip.timeline.edges * RATE) % PICTURE_STRIDE == 0) | (boundaries == 0))
    spans = np.vstack([np.column_stack([ends - duration, ends]) for duration in classifier.durations])
    held = nearest(ends.astype(float), boundaries.astype(float))
    margins = classifier.margins(clip.track, spans).reshape(-1, len(ends)).take(held, axis=1)
    starts = boundaries - classifier.durations[margins.argmax(axis=0)]
    return Placings(margins.max(axis=0), np.array([starts.clip(0), boundaries]))
