"""Each word with its rivals, from the lattice's posteriors (after Wessel et al. 2001).

The best path is the pivot of a confusion network: a word's slot holds whatever crosses its middle.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from v2t_models.confidence.timed_lattices import PAUSE, UNSEEN
from v2t_models.decoding.network import UNKNOWN
from v2t_models.results import Alternative, Arc, TimedLattice, Word

_LEAST_ALTERNATIVE = 0.005


def words_of_arcs(arcs: Iterable[Arc], lattice: TimedLattice) -> list[Word]:
    """A word's confidence is the posterior of that word at its middle, whatever its timing."""
    starts, ends = np.array([(arc.start, arc.end) for arc in lattice.arcs]).T
    words = []
    for arc in arcs:
        middle = (arc.start + arc.end) / 2
        crossing = np.flatnonzero((starts <= middle) & (middle < ends))
        words.append(_word(arc, [lattice.arcs[index] for index in crossing.tolist()]))
    return words


def with_confidence(word: Word, confidence: float, ceiling: float) -> Word:
    """The rivals share what the word leaves of `ceiling`, in their own proportions, but at most double."""
    gain = min((ceiling - confidence) / max(1 - word.confidence, 1e-3), 2)
    rivals = tuple(Alternative(rival.word, round(gain * rival.confidence, 4)) for rival in word.alternatives)
    return replace(word, confidence=round(confidence, 4), alternatives=rivals)


def _is_word(arc: Arc) -> bool:
    return arc.label not in (PAUSE, UNSEEN, UNKNOWN[0])


def _word(arc: Arc, crossing: list[Arc]) -> Word:
    shares: dict[str, float] = defaultdict(float)
    for rival in filter(_is_word, crossing):
        shares[rival.label] += rival.posterior
    confidence = min(shares.pop(arc.label), 1)
    ranked = sorted(shares.items(), key=lambda item: -item[1])
    rivals = tuple(
        Alternative(word, round(share, 4)) for word, share in ranked if share >= _LEAST_ALTERNATIVE
    )
    return Word(arc.label, arc.start, arc.end, confidence, rivals)
