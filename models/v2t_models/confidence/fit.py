"""Whether the lips bear out the words at all.

A posterior compares a word only with its rivals, so a grammar that lacks the truth still yields a winner with
a posterior near 1. Misfit compares it with the best state of every frame, which no grammar constrains.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from v2t_models.arrays import Floats
from v2t_models.features.timeline import Timeline
from v2t_models.results import Alternative, Arc, Gap, Word

_ORDINARY, _UNBEARABLE = 0.09, 0.2
"""Misfits, in scaled log likelihood per frame. Held-out speech is mostly below the first; speech outside the
grammar, or played backwards, is mostly above the second."""
_LEAST_TRUST = 0.2
_NEIGHBOURHOOD = 1.5
"""Seconds."""
_ONE_WORD_ALLOWANCE = 2.2
"""A single word's misfit varies this much more than that of its neighbourhood."""


def misfits(arcs: Sequence[Arc], scores: Floats, timeline: Timeline, visual_scale: float) -> Floats:
    """For each word arc, in order of time: the worse of its own misfit and its neighbourhood's."""
    times = np.array([(arc.start, arc.end) for arc in arcs]).reshape(-1, 2)
    spans = np.searchsorted(timeline.centres, times)
    best = np.diff(_running(scores.max(axis=1))[spans])[:, 0]
    shortfalls, frames = visual_scale * (best - [arc.visual_score for arc in arcs]), np.diff(spans)[:, 0]
    middles = times.mean(axis=1)
    near = np.searchsorted(middles, np.add.outer(middles, [-_NEIGHBOURHOOD, _NEIGHBOURHOOD]))
    around = np.diff(_running(shortfalls)[near]) / np.diff(_running(frames)[near])
    worse: Floats = np.maximum(around[:, 0], shortfalls / frames / _ONE_WORD_ALLOWANCE)
    return worse


def borne_out(words: Sequence[Word], misfit: Floats) -> tuple[tuple[Word, ...], tuple[Gap, ...]]:
    """The words, with less confidence where they fit badly, and gaps for those that do not fit."""
    kept: list[Word] = []
    gaps: list[Gap] = []
    for word, value in zip(words, misfit.tolist(), strict=True):
        if value < _UNBEARABLE:
            kept.append(
                _discounted(word, float(np.interp(value, [_ORDINARY, _UNBEARABLE], [1, _LEAST_TRUST])))
            )
        else:
            start = gaps.pop().start if gaps and gaps[-1].end == word.start else word.start
            gaps.append(Gap(start, word.end, "unknown_speech"))
    return tuple(kept), tuple(gaps)


def _discounted(word: Word, trust: float) -> Word:
    rivals = tuple(Alternative(rival.word, round(trust * rival.confidence, 4)) for rival in word.alternatives)
    return replace(word, confidence=round(trust * word.confidence, 4), alternatives=rivals)


def _running(values: Floats) -> Floats:
    return np.append(0, np.cumsum(values, dtype=np.float64))
